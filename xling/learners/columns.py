"""A corpus's features by *column*: a slot or a joint. Each feature belongs to just one."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from xling.features.encoding import Encoded
from xling.learners.threads import Threads


class Column(NamedTuple):
    """The yes-or-no features of one column."""

    units: np.ndarray
    """Each token's word type at the slot, or its feature of the joint, or -1."""
    features: sparse.csr_array
    """Shape (units, rows of the index)."""
    counts: np.ndarray
    """How many tokens have each unit."""

    @classmethod
    def of(cls, units: np.ndarray, features: sparse.csr_array) -> "Column":
        return cls(units, features, np.bincount(units + 1, minlength=features.shape[0] + 1)[1:])


class Columns:
    """`slots` and `joints` have the yes-or-no features.

    `vectors` has a row for each word type. Its dimension d is the feature `vector_rows[d, slot]`, or -1.
    """

    def __init__(self, encoded: Encoded, threads: Threads) -> None:
        index, (starts, values, strengths) = encoded.index, encoded.types[:3]
        self._threads, self.size, slots = threads, len(index), index.layout.table_slots
        by_type = sparse.csr_array((strengths, values, starts), (len(starts) - 1, index.value_count))
        row_of = np.full((index.value_count, slots), -1, np.int32)
        row_of[index.row_values, index.row_slots] = np.arange(len(index.row_slots))
        dense = np.unique(index.row_values[encoded.dense_rows()])
        self.vectors, self.vector_rows = by_type[:, dense].toarray(), row_of[dense]
        row_of[dense] = -1
        used = np.flatnonzero((row_of >= 0).any(1))
        by_type = by_type[:, used]
        self.slots = threads.map(
            lambda slot: Column.of(encoded.located[slot], by_type @ one_hot(row_of[used, slot], self.size)),
            range(slots),
        )
        itself = one_hot(np.arange(self.size), self.size)
        self.joints = threads.map(lambda units: Column.of(units, itself), list(encoded.joint_rows))

    def occurrences(self) -> np.ndarray:
        """How many tokens have each yes-or-no feature."""
        by_slot = sum(counts.astype(np.float32) @ features for _, features, counts in self.slots)
        return np.asarray(by_slot + sum(joint.counts for joint in self.joints))

    def totals(self, by_token: np.ndarray) -> np.ndarray:
        """For each feature, the sum of the rows of `by_token` where it occurs, times its strength squared."""
        joints = np.column_stack(
            [np.empty((len(by_token), 0), np.int32), *(own.units for own in self.joints)]
        )
        totals: np.ndarray = one_hot(joints, self.size).T @ by_token
        squares = self.vectors**2

        def add_slot(slot: int) -> None:
            (units, features, _), dense = self.slots[slot], self.vector_rows[:, slot]
            by_type, own = (
                one_hot(units, len(squares)).T @ by_token,
                np.flatnonzero(np.bincount(features.indices)),
            )
            totals[own] = features[:, own].T @ by_type
            totals[dense[dense >= 0]] = (squares.T @ by_type)[dense >= 0]

        self._threads.map(add_slot, range(len(self.slots)))
        return totals


def one_hot(numbers: np.ndarray, width: int) -> sparse.csr_array:
    """A matrix whose row i has ones at `numbers[i]`, which is one number or several. -1 stands for none."""
    present = numbers >= 0
    starts = np.append(0, np.cumsum(present.sum(1) if numbers.ndim > 1 else present))
    ones = np.ones(starts[-1], np.float32)
    return sparse.csr_array((ones, numbers[present], starts.astype(np.int32)), (len(numbers), width))
