"""A *head* is one set of weights over a model's features: a CRF's, or AdaBoost's trees."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np

from xling.features.index import FeatureIndex, FeaturePart
from xling.model.tags import TagSet
from xling.model.trees import Trees, explain_trees
from xling.simd import LANES, aligned, padded, padded_width

_BLOCK_ROWS = 4096
_EVERY_FLOAT16 = np.arange(1 << 16, dtype=np.uint16).view(np.float16).astype(np.float32)


def _widened(weights: np.ndarray) -> np.ndarray:
    """float16 weights as float32, several times quicker than `astype`."""
    return _EVERY_FLOAT16.take(weights.view(np.uint16)) if weights.dtype == np.float16 else weights


class TokenFeatures(NamedTuple):
    """The rows of the features that are on at a token."""

    rows: np.ndarray
    strengths: np.ndarray


class Term(NamedTuple):
    """One term of the score of a tagging: a feature at a token, or else what `name` says."""

    token: int
    feature: list[FeaturePart]
    weight: float
    name: str = ""


@dataclass
class Head:
    """A CRF's weights. A model has a head for ordinary text, and may have one for text without case."""

    index: FeatureIndex
    tags: TagSet
    weights: np.ndarray
    """Shape (features, tags)."""
    transitions: np.ndarray
    """Shape (previous tag, tag)."""

    @cached_property
    def table_weights(self) -> tuple[np.ndarray, int]:
        """The padded weights that decoders fold, then a row of zeros; and how many tags they leave out.

        Only differences between tags matter to a CRF, so O is left out where that saves a group of lanes.
        """
        rows, tags = self.weights.shape
        skipped = int(tags % LANES == 1)
        result = aligned(rows + 1, padded_width(tags - skipped))
        result[-1] = 0
        for first in range(0, rows, _BLOCK_ROWS):  # in blocks, as fresh memory is slow
            own = _widened(self.weights[first : first + _BLOCK_ROWS])
            result[first : first + len(own)] = own[:, 1:] - own[:, :1] if skipped else padded(own)
        return result, skipped

    @cached_property
    def _named_rows(self) -> np.ndarray:
        """The row that names each row's term: its own, or the first of its word vector's."""
        named = np.arange(len(self.index))
        for rows in self.index.vectors:
            named[rows] = rows[0]
        return named

    def credits(self) -> np.ndarray:
        """Shape (features, tags): what each feature says for each tag."""
        return self.weights.astype(np.float32)

    def terms(self, features: Mapping[int, TokenFeatures], tags: list[int], tokens: range) -> Iterator[Term]:
        """What `tokens` add to the score of a sentence's `tags`. A word vector is one term at a slot."""
        for token in tokens:
            rows, strengths = features[token]
            named, term = np.unique(self._named_rows[rows], return_inverse=True)
            weights = np.bincount(term, strengths.astype(float) * self.weights[rows, tags[token]])
            yield from map(Term, repeat(token), map(self.index.parts, named.tolist()), weights.tolist())
        moves = pairwise(tags[max(tokens.start - 1, 0) : tokens.stop + 1])
        yield Term(tokens.start, [], sum(float(self.transitions[move]) for move in moves), "transitions")


@dataclass
class TreeHead(Head):
    """AdaBoost's trees. `weights` hold what the stumps say of each feature, and `transitions` are zero."""

    trees: Trees

    @cached_property
    def table_weights(self) -> tuple[np.ndarray, int]:
        return padded(np.pad(self.weights, [(0, 1), (0, 0)])), 0

    def credits(self) -> np.ndarray:
        """What passing each feature's tests changes, wherever in a tree they stand."""
        tests, credits = self.trees.tests, np.zeros(self.weights.shape, np.float32)
        own = (tests >= 0) & (tests < len(credits))
        np.add.at(credits, (tests[own], self.trees.tags[own]), self.trees.changes()[own])
        return credits

    def terms(self, features: Mapping[int, TokenFeatures], tags: list[int], tokens: range) -> Iterator[Term]:
        for token in tokens:
            rows = set(features[token].rows[features[token].strengths > 0].tolist())
            leaves = explain_trees(self.trees, self.index, self.tags, rows, tags[:token], tags[token])
            for tests, weight in leaves:
                passed = [part for test in tests if test.passed for part in test.parts]
                yield Term(token, passed, weight, "trees with no test passed")
