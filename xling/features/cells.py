"""Features as yes-or-no tests, listed per *cell*: a word type at a slot."""

import numpy as np

from xling.compiled import compiled
from xling.features.describer import Described
from xling.features.index import FeatureIndex


def cell_rows(types: Described, index: FeatureIndex) -> tuple[np.ndarray, np.ndarray]:
    """Cell c = type * table slots + slot passes the tests `rows[starts[c]:starts[c + 1]]`.

    A dimension of a word vector is a test of whether it is positive.
    """
    lists: tuple[np.ndarray, np.ndarray] = _list_rows(
        *types[:3], index.row_starts, index.row_slots, index.layout.table_slots
    )
    return lists


@compiled
def _list_rows(
    type_starts: np.ndarray,
    values: np.ndarray,
    strengths: np.ndarray,
    row_starts: np.ndarray,
    row_slots: np.ndarray,
    slots: int,
) -> tuple[np.ndarray, np.ndarray]:
    starts = np.zeros((len(type_starts) - 1) * slots + 2, np.int64)
    rows = np.empty(0, np.int32)
    for filling in range(2):  # first count, one place further on, so that filling leaves the starts
        for t in range(len(type_starts) - 1):
            for i in range(type_starts[t], type_starts[t + 1]):
                for row in range(row_starts[values[i]], row_starts[values[i] + 1] if strengths[i] > 0 else 0):
                    at = t * slots + row_slots[row] + 2 - filling
                    if filling:
                        rows[starts[at]] = row
                    starts[at] += 1
        if not filling:
            for at in range(1, len(starts)):
                starts[at] += starts[at - 1]
            rows = np.empty(starts[-1], np.int32)
    return starts[:-1], rows
