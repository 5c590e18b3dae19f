"""Tag scores through a table per word type.

    table[type, slot] = sum over the type's values of strength * weights[row of (value, slot)]
    scores[token]     = sum over slots of table[type at that slot, slot] + the rows of the token's joints

Rows are padded to a multiple of `LANES`. `table` and `weights` end in zeros, which stand for what is absent.
"""

from typing import Any

import numpy as np

from xling.compiled import compiled, helper, inlined
from xling.simd import (
    LANES,
    WIDE,
    add,
    aligned,
    halves,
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
            store(target, to + k + n * WIDE, add(total, load_wide(target, to + k + n * WIDE)))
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


@helper
def _place_rows(rows: np.ndarray, first: int, size: int, step: int, zeros: int, places: np.ndarray) -> None:
    """Write where the rows of the tokens from `first` begin, and `step` further on with each line."""
    for line in range(len(places)):
        for i in range(min(places.shape[1], rows.shape[1] - first)):
            row = min(np.uint32(rows[line, np.uint64(first + i)]), np.uint32(zeros))  # -1 becomes the largest
            places[line, i] = np.int64(row) * np.uint32(size) + line * step


@inlined
def _add_rows(sums: Any, source: np.ndarray, places: np.ndarray, i: int, k: int) -> Any:
    """Add to the sums of four tokens from the i-th their rows of `source`, one for each line of `places`."""
    a, b, c, d = sums
    for line in range(len(places)):
        a = add(a, load_wide(source, places[line, np.uint64(i)] + k))
        b = add(b, load_wide(source, places[line, np.uint64(i + 1)] + k))
        c = add(c, load_wide(source, places[line, np.uint64(i + 2)] + k))
        d = add(d, load_wide(source, places[line, np.uint64(i + 3)] + k))
        for coming in range(_AHEAD, _AHEAD + _GROUP):
            prefetch(source, places[line, np.uint64(i + coming)] + k)
    return a, b, c, d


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
        _place_rows(located, first, slots * width, width, len(table) - 1, cells)
        _place_rows(joint_rows, first, width, 0, len(weights) - 1, joints)
        for i in range(0, min(tokens - first, _BLOCK), _GROUP):
            for k in range(0, width, WIDE):
                zero = splat_wide(0)
                sums = _add_rows((zero, zero, zero, zero), table, cells, i, k)
                sums = _add_rows(sums, weights, joints, i, k)
                for n in range(_GROUP):
                    to, (low, high) = (first + i + n) * stride + skipped + k, halves(sums[n])
                    store(scores, to, low)
                    if k + LANES < width:  # or else the lanes ran on into the next row
                        store(scores, to + LANES, high)
    return scores[:tokens]
