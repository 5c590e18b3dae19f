"""What a dictionary covers, and which of its rows may do harm."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise

from xling.dictionary.entries import Dictionary, Entry
from xling.dictionary.vocabulary import is_word


@dataclass
class Coverage:
    """How many of a text's tokens have a row. Only lower-case words count, since names need none."""

    covered: int
    tokens: int
    missing: list[tuple[str, int]]
    """The commonest words with no row, and their counts."""

    @property
    def percent(self) -> float:
        return 100 * self.covered / max(self.tokens, 1)


@dataclass
class Check:
    """The findings on a dictionary, commonest word first in each."""

    dictionary: Dictionary
    identical: int
    """Source words whose main translation is spelt the same."""
    collisions: dict[str, list[Entry]]
    """Target words that are the main translation of several source words."""
    false_friends: list[tuple[Entry, Entry]]
    """A spelling that means different things in the two languages: its row as a source, then as a target."""
    scattered: list[Entry]
    """Rows far from the first row of their source word. If meant as corrections, they have no effect."""


def _coverage(counts: Counter[str], has_row: Callable[[str], object]) -> Coverage:
    words = Counter({word: n for word, n in counts.items() if word.islower() and is_word(word)})
    missing = Counter({word: n for word, n in words.items() if not has_row(word)})
    return Coverage(words.total() - missing.total(), words.total(), missing.most_common(20))


def source_coverage(dictionary: Dictionary, counts: Counter[str]) -> Coverage:
    """How much of a source-language text, given as word counts, the dictionary translates."""
    return _coverage(counts, dictionary.find)


def target_coverage(dictionary: Dictionary, counts: Counter[str]) -> Coverage:
    """How much of a target-language text, given as word counts, some row reaches."""
    return _coverage(counts, {entry.target.lower() for entry in dictionary.entries}.__contains__)


def count_words(sentences: Iterable[list[str]]) -> Counter[str]:
    """How often each token occurs."""
    return Counter(word for sentence in sentences for word in sentence)


def check_dictionary(dictionary: Dictionary) -> Check:
    """Find the collisions, false friends and scattered rows of a dictionary."""
    main = dictionary.main
    sources: dict[str, list[Entry]] = defaultdict(list)
    for entry in main.values():
        sources[entry.target].append(entry)
    false_friends = [
        (entry, sources[word][0]) for word, entry in main.items() if entry.target != word and word in sources
    ]
    scattered = [
        entry
        for before, entry in pairwise(dictionary.entries)
        if entry.source != before.source and entry is not main[entry.source]
    ]
    return Check(
        dictionary,
        identical=sum(entry.source == entry.target for entry in main.values()),
        collisions={target: rows for target, rows in sources.items() if len(rows) > 1},
        false_friends=false_friends,
        scattered=scattered,
    )
