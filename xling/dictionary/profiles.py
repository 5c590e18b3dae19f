"""What raw text says about each word of a language: how often it occurs, in what case, and beside what."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from scipy import sparse

from xling.dictionary.vocabulary import is_word

_BREAK, _NUMBER, _NAME = "\n", "0", "Name"
OFFSETS = {-2: 0.6, -1: 1.0, 1: 1.0, 2: 0.6}
"""The neighbours that describe a word, and the weight of each."""
LONGEST_WORD = 40


@dataclass
class Profile:
    """The commonest tokens of a text, in lower case and commonest first. Arrays follow `words`."""

    words: list[str]
    counts: np.ndarray
    capitals: np.ndarray
    """The share of each word's uses, other than at the start of a sentence, that have a capital."""
    neighbours: list[sparse.csr_array]
    """For each of `OFFSETS`, how often word i has word j there."""

    def __post_init__(self) -> None:
        self.index = {word: at for at, word in enumerate(self.words)}
        self.translatable = np.array([is_word(word) and word != _NAME for word in self.words])
        self.log_shares = np.log(self.counts / self.counts.sum())


def _folded(token: str) -> str:
    return _NUMBER if token[0].isdigit() else token.lower()[:LONGEST_WORD]


def profile_text(sentences: Iterable[list[str]], max_words: int) -> Profile:
    """Count a text. It takes some 30 bytes a token."""
    forms: dict[str, int] = defaultdict(count().__next__)
    stream = chain.from_iterable((_BREAK, *sentence) for sentence in sentences)
    tokens = np.fromiter(map(forms.__getitem__, chain(stream, _BREAK)), np.int32)
    types, type_of_form = np.unique(np.array([*map(_folded, forms)], object), return_inverse=True)
    counts = np.bincount(type_of_form, np.bincount(tokens))
    kept = np.argsort(-counts, kind="stable")[:max_words]
    size = len(kept) + 1
    rank = np.full(len(types), size, np.int32)
    rank[kept] = np.arange(len(kept))
    ids = rank[type_of_form][tokens]

    inside = np.roll(tokens, 1) != forms[_BREAK]
    capital = np.array([form[0].isupper() for form in forms])[tokens] & inside
    capitals = np.bincount(ids[capital], minlength=size + 1) / (
        np.bincount(ids[inside], minlength=size + 1) + 0.01
    )
    # As a neighbour, a name says only that it is one: the two languages' texts name different people.
    as_neighbour = np.where(capital & (capitals[ids] > 0.9), size - 1, ids)
    neighbours = []
    for offset in OFFSETS:
        pairs = np.ones(len(ids), np.float32), (ids, np.roll(as_neighbour, -offset))
        neighbours.append(sparse.csr_array(pairs, shape=(size + 1, size + 1))[:size, :size])
    names = max(int(np.count_nonzero(as_neighbour == size - 1)), 1)
    return Profile([*types[kept], _NAME], np.append(counts[kept], names), capitals[:size], neighbours)
