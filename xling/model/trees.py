"""Boosted decision trees as flat arrays, and the leaves that a token reaches."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from xling.features.index import FeatureIndex, FeaturePart
from xling.features.layout import EDGE
from xling.model.tags import TagSet

MAX_DEPTH = 6
MAX_LEAVES = 1 << MAX_DEPTH
NO_TEST = -1


class Trees(NamedTuple):
    """Every tree's leaves, end to end, in the order in which they were split off.

    A tree's first leaf starts with all tokens. Each later leaf takes from its parent the tokens that pass
    its test. A test below `len(index)` is that row of the index; the rest are `history_test`s.
    """

    tests: np.ndarray
    """`NO_TEST` starts a tree."""
    parents: np.ndarray
    """Counted from the tree's first leaf."""
    values: np.ndarray
    """What a token that ends in the leaf adds to the score of its tree's tag."""
    tags: np.ndarray
    rounds: np.ndarray
    """Counted from 1."""
    offsets: np.ndarray
    """Where the trees look at tags already predicted."""

    def select(self, keep: np.ndarray) -> "Trees":
        """The leaves where `keep` is true, which must be whole trees."""
        return Trees._make([*(array[keep] for array in self[:-1]), self.offsets])

    def owners(self) -> np.ndarray:
        """For each leaf, the position of its tree's first."""
        firsts: np.ndarray = np.maximum.accumulate(
            np.where(self.tests == NO_TEST, np.arange(len(self.tests)), 0)
        )
        return firsts

    def changes(self) -> np.ndarray:
        """Each leaf's value minus its parent's. A token's score is the sum over the leaves it ever enters."""
        changes: np.ndarray = (
            self.values - (self.tests != NO_TEST) * self.values[self.owners() + self.parents]
        )
        return changes


def history_test(rows: int, tags: int, place: int, tag: int | np.ndarray) -> int | np.ndarray:
    """The test for `tag` at `offsets[place]`. The tag `tags` lies before the sentence."""
    return rows + place * (tags + 1) + tag


def fold_stumps(trees: Trees, index: FeatureIndex, tags: int) -> tuple[np.ndarray, np.ndarray, Trees]:
    """Turn the trees of one test into weights, shape (tests, tags). Also return a bias, and the other trees.

    The sign of a vector's dimension is not linear in it, so such a stump stays a tree.
    """
    owners, changes, is_first = trees.owners(), trees.changes(), trees.tests == NO_TEST
    nonlinear = np.zeros(len(index) + len(trees.offsets) * (tags + 1) + 1, bool)
    for rows in index.vectors:
        nonlinear[rows] = True
    stays = np.bincount(owners, 1 + nonlinear[trees.tests], len(owners))[owners] > 2
    weights = np.zeros((len(nonlinear) - 1, tags), np.float32)
    folded = ~stays & ~is_first
    np.add.at(weights, (trees.tests[folded], trees.tags[folded]), changes[folded])
    return weights, np.bincount(trees.tags, changes * is_first, tags), trees.select(stays)


class Test(NamedTuple):
    """A feature, as the parts of `FeatureIndex.parts`, and whether the token has it."""

    parts: list[FeaturePart]
    passed: bool


def explain_trees(
    trees: Trees, index: FeatureIndex, tags: TagSet, rows: Container[int], left: Sequence[int], tag: int
) -> Iterator[tuple[list[Test], float]]:
    """The tests on the way to each leaf that a token reaches, and its weight. The sum is `tag`'s score.

    `rows` are the token's features, and `left` the tags of all tokens before it in the sentence.
    """
    names, history = [*tags.names, EDGE], trees.offsets.tolist()
    before = [left[offset] if -offset <= len(left) else len(tags) for offset in history]

    def asked(test: int) -> Test:
        if test < len(index):
            return Test(index.parts(test), test in rows)
        place, wanted = divmod(test - len(index), len(names))
        return Test([("tag", history[place], names[wanted])], before[place] == wanted)

    own = trees.select(trees.tags == tag)
    tests, parents = own.tests.tolist(), own.parents.tolist()
    for first, end in pairwise([*np.flatnonzero(own.tests == NO_TEST).tolist(), len(tests)]):
        leaf, path = first, []
        for other in range(first + 1, end):
            if first + parents[other] == leaf:
                path.append(asked(tests[other]))
                leaf = other if path[-1].passed else leaf
        yield path, float(own.values[leaf])
