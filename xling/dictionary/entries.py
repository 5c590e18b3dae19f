"""A bilingual dictionary in memory."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from msgspec import Struct


class Entry(Struct, frozen=True, gc=False):
    """One row: a source-language word and one translation. Only induced rows have a confidence."""

    source: str
    target: str
    line: int = 0
    confidence: float | None = None
    file: str = ""
    """The name of the file that `line` counts in: a dictionary may lie over another."""


@dataclass
class Dictionary:
    """Rows, commonest source first. A source's first row is its main translation."""

    entries: list[Entry]
    name: str = ""
    terms: str = ""
    languages: tuple[str, str] | None = None
    """The source and target languages, if the file states them."""
    method: str = ""
    problems: list[str] = field(default_factory=list)
    """Rows that were left out when reading, each with its line and the reason."""

    @cached_property
    def main(self) -> dict[str, Entry]:
        """The first row of each source word, in order."""
        rows: dict[str, Entry] = {}
        for entry in self.entries:
            rows.setdefault(entry.source, entry)
        return rows

    def find(self, word: str) -> Entry | None:
        """The main row of `word` as written, or (if all in capitals) as a name, or in lower case."""
        rows = self.main
        return rows.get(word) or (word.isupper() and rows.get(word.title())) or rows.get(word.lower())

    def translate(self, word: str) -> str:
        """The main translation, in the case of `word`. An unknown word stays as it is."""
        entry = self.find(word)
        if entry is None:
            return word
        return entry.target if entry.source == word else recase(entry.target, word)

    def over(self, base: "Dictionary") -> "Dictionary":
        """These rows, then those of `base` for the source words that they lack."""
        rest = [entry for entry in base.entries if entry.source not in self.main]
        return replace(
            self,
            entries=self.entries + rest,
            terms=self.terms or base.terms,
            languages=self.languages or base.languages,
            problems=self.problems + base.problems,
        )


def recase(word: str, model: str) -> str:
    """`word` with the capitals of `model`: all, the first or none added."""
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word
