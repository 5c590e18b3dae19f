"""Sparse sums that run forwards for scores and backwards for gradients, on any number of threads."""

from collections.abc import Iterable

import numpy as np

from xling.compiled import compiled
from xling.simd import WIDE, add, load_wide, prefetch, store

_AHEAD = 24  # terms whose operands are on their way from memory


class Sums:
    """Terms `sums[to] += source[at]`, of numbers or of rows of whole `WIDE` lanes, in blocks and columns.

    No two blocks share a sum, and no two columns a source. So threads can divide the blocks going forwards
    and the columns going backwards, and every total is added up in the same order however they do.
    """

    def __init__(self, columns: Iterable[tuple[np.ndarray, np.ndarray, np.ndarray]]) -> None:
        """Each column is its terms' `to` and `at`, and where each block's terms start, then their end."""
        to, at, cuts = zip(*columns, strict=True)
        self._to, self._at = (
            np.concatenate([*own, np.zeros(_AHEAD, int)], dtype=np.uint32, casting="unsafe")
            for own in (to, at)
        )
        self.sizes = np.array([len(own) for own in to])
        starts = np.column_stack(cuts) + np.cumsum(self.sizes) - self.sizes
        self._ranges = np.stack([starts[:-1], starts[1:]], axis=2)

    def forwards(self, block: int, sums: np.ndarray, source: np.ndarray) -> None:
        """Add one block's terms to `sums`."""
        (_add_rows if sums.ndim > 1 else _add_numbers)(sums, self._to, source, self._at, self._ranges[block])

    def backwards(self, blocks: slice, columns: np.ndarray, sums: np.ndarray, source: np.ndarray) -> None:
        """`source[at] += sums[to]`, for some blocks and columns."""
        ranges = np.ascontiguousarray(self._ranges[blocks, columns].reshape(-1, 2))
        (_add_rows if sums.ndim > 1 else _add_numbers)(source, self._at, sums, self._to, ranges)


def shares(sizes: np.ndarray, count: int) -> list[np.ndarray]:
    """The columns in up to `count` groups of about equal total size."""
    groups: list[list[int]] = [[] for _ in range(min(count, len(sizes)))]
    for column in np.argsort(-sizes):
        min(groups, key=lambda group: sizes[group].sum()).append(column)
    return [np.sort(group) for group in groups if group]


@compiled
def _add_rows(
    target: np.ndarray, to: np.ndarray, source: np.ndarray, at: np.ndarray, ranges: np.ndarray
) -> None:
    width = target.shape[1]
    for n in range(len(ranges)):
        for k in range(0, width, WIDE):
            for i in range(np.uint64(ranges[n, 0]), np.uint64(ranges[n, 1])):
                prefetch(target, to[i + np.uint64(_AHEAD)] * width + k)
                prefetch(source, at[i + np.uint64(_AHEAD)] * width + k)
                place = to[i] * width + k
                store(target, place, add(load_wide(target, place), load_wide(source, at[i] * width + k)))


@compiled
def _add_numbers(
    target: np.ndarray, to: np.ndarray, source: np.ndarray, at: np.ndarray, ranges: np.ndarray
) -> None:
    for n in range(len(ranges)):
        for i in range(np.uint64(ranges[n, 0]), np.uint64(ranges[n, 1])):
            prefetch(target, to[i + np.uint64(_AHEAD)])
            prefetch(source, at[i + np.uint64(_AHEAD)])
            target[to[i]] += source[at[i]]
