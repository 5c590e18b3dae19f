"""The words of labelled source data that a dictionary should have a row for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from xling.corpus.sentence import Sentence
from xling.dictionary.entries import Entry
from xling.text.keys import lookup_key


@dataclass
class Vocabulary:
    """Headwords with their counts, commonest first: lower case, or as written if mostly capitalised."""

    counts: dict[str, int]
    people: set[str]
    """The headwords that are mostly people's names, and so are not translated."""

    def without_needless_capitals(self, entries: list[Entry]) -> list[Entry]:
        """Drop the capitalised rows that the lower-case rows imply, or that would hide a far commoner word.

        Estado → Estat stays, as estat is read as sido. Camela → La goes, as La must be read as la.
        """
        lower = {entry.source: entry.target for entry in reversed(entries) if entry.source.islower()}
        readings = {lower[source]: source for source in reversed(self.counts) if source in lower}

        def needed(entry: Entry) -> bool:
            reading = readings.get(entry.target.lower())
            if entry.source.islower() or entry.source in self.people or reading is None:
                return True
            if reading == entry.source.lower():
                return False
            own = lower.get(entry.source.lower())
            hides_little = self.counts[reading] < 10 * self.counts[entry.source]
            return hides_little or own not in (None, entry.target.lower())

        return list(filter(needed, entries))


def is_word(token: str) -> bool:
    """Whether a token can have a translation: it has a letter, and no digit or space."""
    return token.isalpha() or (
        any(map(str.isalpha, token)) and all(c.isalpha() or c in "'-·." for c in token)
    )


def count_vocabulary(sentences: Iterable[Sentence]) -> Vocabulary:
    """Count headwords. A capital counts only inside a sentence or an entity, where it says something."""
    lower: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    in_person: Counter[str] = Counter()
    for sentence in sentences:
        is_person = {at: span.is_person for span in sentence.spans for at in range(span.start, span.end)}
        opening = True
        for at, word in enumerate(map(lookup_key, sentence.tokens)):
            if not is_word(word):
                opening = opening or word in ':"«¿¡'
                continue
            if word[0].isupper() and (at in is_person or not opening):
                capitalised[word] += 1
                in_person[word] += is_person.get(at, False)
            else:
                lower[word.lower()] += 1
            opening = False
    people = {word for word, count in capitalised.items() if 2 * in_person[word] > count}
    people -= {word for word in people if lower[word.lower()] > 50 * capitalised[word]}
    counts = lower.copy()
    for word, count in capitalised.items():
        if word in people or count > lower[word.lower()]:
            counts[word] = count
        if word not in people and 30 * lower[word.lower()] > count:  # not parís for París
            counts[word.lower()] += count
    kept = [(word, n) for word, n in counts.items() if word[-1] != "." or counts[word[:-1]] < n]  # not hoy.
    return Vocabulary(dict(sorted(kept, key=lambda item: (-item[1], item[0]))), people)
