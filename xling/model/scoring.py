"""Tag scores through a table per word type.

    table[type, slot] = sum over the type's values of strength * weights[row of (value, slot)]
    scores[token]     = sum over slots of table[type at that slot, slot] + the rows of the token's joints

Rows are padded to a multiple of `LANES`. `table` and `weights` end in zeros, which stand for what is absent.
"""

from typing import Any

import numpy as np

from xling.compiled import compiled, inlined
from xling.simd import (
    LANES,
    WIDE,
    add_from,
    aligned,
    load,
    load_wide,
    multiply_add,
    prefetch,
    splat,
    splat_wide,
    store,
)

_GROUP = 4  # tokens that are summed together
_AHEAD = 8  # tokens whose rows are on their way from memory
_BLOCK = 128  # tokens, few enough for the places of their rows to stay in the fastest cache


def new_table(types: int, slots: int, width: int) -> np.ndarray:
    """A table to fill for this many types."""
    table = aligned(types + 1, slots, width)
    table[-1] = 0
    return table


@inlined
def _add_scaled(target: np.ndarray, to: int, source: np.ndarray, at: int, size: int, scale: float) -> None:
    factor = splat(scale)
    for k in range(0, size, LANES):
        store(target, to + k, multiply_add(factor, load(source, at + k), load(target, to + k)))


@inlined
def _add_product(
    target: np.ndarray, to: int, vector: np.ndarray, matrix: np.ndarray, at: int, size: int
) -> None:
    """Add `vector` times a matrix with rows of `size`. Five wide sums at a time stay in registers."""
    done = size - size % (5 * WIDE)
    for k in range(0, done, 5 * WIDE):
        a = b = c = d = e = splat_wide(0)
        for n in range(len(vector)):
            factor, row = splat_wide(vector[n]), at + n * size + k
            a = multiply_add(factor, load_wide(matrix, row), a)
            b = multiply_add(factor, load_wide(matrix, row + WIDE), b)
            c = multiply_add(factor, load_wide(matrix, row + 2 * WIDE), c)
            d = multiply_add(factor, load_wide(matrix, row + 3 * WIDE), d)
            e = multiply_add(factor, load_wide(matrix, row + 4 * WIDE), e)
        for n, total in enumerate((a, b, c, d, e)):
            store(target, to + k + n * WIDE, add_from(total, target, to + k + n * WIDE))
    for n in range(len(vector) if done < size else 0):
        _add_scaled(target, to + done, matrix, at + n * size + done, size - done, vector[n])


@compiled
def fill_table(
    starts: np.ndarray,
    values: np.ndarray,
    strengths: np.ndarray,
    row_starts: np.ndarray,
    row_slots: np.ndarray,
    weights: np.ndarray,
    table: np.ndarray,
) -> None:
    """Fill `table` from `weights`."""
    _, slots, width = table.shape
    for t in range(len(starts) - 1):
        for i in range(starts[t + 1], starts[min(t + 2, len(starts) - 1)]):
            if strengths[i] == 1:  # not a vector's dimension, whose rows every type shares
                prefetch(weights, row_starts[values[i]] * width)
                prefetch(row_slots, row_starts[values[i]])
        for k in range(0, slots * width, LANES):
            store(table, t * slots * width + k, splat(0))
        following = starts[t]
        while (i := following) < starts[t + 1]:
            row, end, following = row_starts[values[i]], row_starts[values[i] + 1], i + 1
            if row == end:
                continue
            if end - row == slots and strengths[i] != 1:
                # A vector that is used at every slot: the rows of its dimensions form one matrix.
                while following < starts[t + 1]:
                    value = np.uint32(values[np.uint64(following)])
                    if row_starts[value] != end or row_starts[value + np.uint32(1)] != end + slots:
                        break
                    following, end = following + 1, end + slots
                _add_product(
                    table, t * slots * width, strengths[i:following], weights, row * width, slots * width
                )
                continue
            # Rows for neighbouring slots are added in one sweep.
            step = end - row if row_slots[end - 1] - row_slots[row] == end - 1 - row else 1
            while row < end:
                cell = (t * slots + row_slots[row]) * width
                _add_scaled(table, cell, weights, row * width, step * width, strengths[i])
                row += step


@inlined
def _place_rows(rows: np.ndarray, step: int, start: int, zeros: int, places: np.ndarray) -> None:
    """Write where each of some rows begins. Row -1 is taken for row `zeros`."""
    for i in range(len(rows)):
        places[i] = np.uint64(min(np.uint32(rows[i]), np.uint32(zeros))) * np.uint32(step) + np.uint32(start)


@inlined
def _add_rows(sums: Any, source: np.ndarray, places: np.ndarray, i: int, k: int) -> Any:
    """Add to the sums of four tokens from the i-th their rows of `source`, one for each line of `places`."""
    a, b, c, d = sums
    for line in range(len(places)):
        at = places[line, np.uint64(i) :]
        a, b = add_from(a, source, at[0] + k), add_from(b, source, at[1] + k)
        c, d = add_from(c, source, at[2] + k), add_from(d, source, at[3] + k)
        for coming in range(_AHEAD, _AHEAD + _GROUP):
            prefetch(source, at[coming] + k)
    return a, b, c, d


@inlined
def _write_sums(
    zero: Any,
    table: np.ndarray,
    cells: np.ndarray,
    weights: np.ndarray,
    joints: np.ndarray,
    i: int,
    k: int,
    scores: np.ndarray,
    to: int,
) -> None:
    """Score four tokens in as many lanes from the k-th as `zero` has."""
    sums = _add_rows(_add_rows((zero, zero, zero, zero), table, cells, i, k), weights, joints, i, k)
    for n in range(_GROUP):
        store(scores, to + n * scores.shape[1] + k, sums[n])


@compiled
def token_scores(
    table: np.ndarray, located: np.ndarray, weights: np.ndarray, joint_rows: np.ndarray, skipped: int
) -> np.ndarray:
    """Shape (tokens, padded tags). The first `skipped` tags are not in the table, and score 0."""
    (_, slots, width), tokens = table.shape, located.shape[1]
    stride, room = width + LANES * (skipped > 0), min(tokens, _BLOCK) + _GROUP + _AHEAD
    scores = np.zeros((tokens + _GROUP, stride), np.float32)
    cells, joints = np.zeros((slots, room), np.int64), np.zeros((len(joint_rows), room), np.int64)
    for first in range(0, tokens, _BLOCK):
        for s in range(slots):
            _place_rows(located[s, first : first + room], slots * width, s * width, len(table) - 1, cells[s])
        for j in range(len(joints)):
            _place_rows(joint_rows[j, first : first + room], width, 0, len(weights) - 1, joints[j])
        for i in range(0, min(tokens - first, _BLOCK), _GROUP):
            to = (first + i) * stride + skipped
            for k in range(0, width - LANES, WIDE):
                _write_sums(splat_wide(0), table, cells, weights, joints, i, k, scores, to)
            if width % WIDE:
                _write_sums(splat(0), table, cells, weights, joints, i, width - LANES, scores, to)
    return scores[:tokens]
