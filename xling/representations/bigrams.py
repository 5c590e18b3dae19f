"""Counts of adjacent words: all that Brown clustering needs of a text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy import sparse

_BATCH = 2_000_000
OUTSIDE = 2
"""The number of rows after the words: one for all rare words, and one for the sentence boundary."""


@dataclass
class Bigrams:
    """The vocabulary, commonest first, and how often each word precedes each other."""

    words: list[str]
    pairs: sparse.csr_array
    """Square, with `OUTSIDE` more rows than words. A word's row and column both sum to its count."""

    @property
    def counts(self) -> np.ndarray:
        """The count of each word, then of rare words and of sentences."""
        return np.asarray(self.pairs.sum(axis=1))

    def between(self, classes: np.ndarray, size: int) -> np.ndarray:
        """The dense counts between `size` classes of words, followed by the `OUTSIDE` rows."""
        members = np.concatenate([classes, size + np.arange(OUTSIDE)])
        return _grouped(self.pairs, members, size + OUTSIDE).toarray()

    def mutual_information(self, classes: np.ndarray) -> float:
        """The average mutual information, in bits, between the classes of adjacent words."""
        joint = self.between(classes, int(classes.max()) + 1) / self.pairs.sum()
        left, right = joint.nonzero()
        seen = joint[left, right]
        return float(seen @ np.log2(seen / (joint.sum(1)[left] * joint.sum(0)[right])))


def count_bigrams(
    sentences: Iterable[list[str]], min_count: int = 1, max_words: int | None = None
) -> Bigrams:
    """Count a stream of sentences, in memory that grows with the distinct pairs alone."""
    ids: defaultdict[str, int] = defaultdict(count(1).__next__)  # 0 is the boundary
    pairs = sparse.csr_array((1, 1), dtype=np.int64)
    remaining = iter(sentences)
    while len(stream := _next_batch(remaining, ids, max(_BATCH, pairs.nnz))) > 1:
        pairs.resize(len(ids) + 1, len(ids) + 1)
        pairs += sparse.csr_array(
            (np.ones(len(stream) - 1, np.int64), (stream[:-1], stream[1:])), pairs.shape
        )
    counts = pairs.sum(axis=1)[1:]
    kept = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= min_count)][:max_words]
    rows = np.full(len(ids) + 1, len(kept))
    rows[kept + 1] = np.arange(len(kept))
    rows[0] = len(kept) + 1
    words = list(ids)
    return Bigrams([words[i] for i in kept], _grouped(pairs, rows, len(kept) + OUTSIDE))


def _next_batch(sentences: Iterator[list[str]], ids: dict[str, int], size: int) -> np.ndarray:
    stream = [0]
    for sentence in filter(None, sentences):
        stream += map(ids.__getitem__, sentence)
        stream.append(0)
        if len(stream) > size:
            break
    return np.array(stream, np.int32)


def _grouped(pairs: sparse.csr_array, groups: np.ndarray, size: int) -> sparse.csr_array:
    cells = pairs.tocoo()
    return sparse.csr_array((cells.data, (groups[cells.row], groups[cells.col])), (size, size))
