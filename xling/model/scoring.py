"""Tag scores through a table per word type.

    table[type, slot] = sum over the type's values of strength * weights[row of (value, slot)]
    scores[token]     = sum over slots of table[type at that slot, slot] + the rows of the token's joints

Rows are padded to a multiple of `LANES`.
"""

import numpy as np

from xling.compiled import compiled, inlined
from xling.simd import LANES, WIDE, add, load, load_wide, multiply_add, prefetch, splat, splat_wide, store

_AHEAD = 8  # tokens whose table rows are on their way from memory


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
        done = starts[t]
        for i in range(starts[t], starts[t + 1]):
            row, end = row_starts[values[i]], row_starts[values[i] + 1]
            if row == end or i < done:
                continue
            if end - row == slots and strengths[i] != 1:
                # A vector that is used at every slot: the rows of its dimensions form one matrix.
                done = i + 1
                while done < starts[t + 1] and row_starts[values[done]] == end:
                    if row_starts[values[done] + 1] != end + slots:
                        break
                    done, end = done + 1, end + slots
                _add_product(table, t * slots * width, strengths[i:done], weights, row * width, slots * width)
                continue
            # Rows for neighbouring slots are added in one sweep.
            step = end - row if row_slots[end - 1] - row_slots[row] == end - 1 - row else 1
            while row < end:
                cell = (t * slots + row_slots[row]) * width
                _add_scaled(table, cell, weights, row * width, step * width, strengths[i])
                row += step


@compiled
def token_scores(
    table: np.ndarray, located: np.ndarray, weights: np.ndarray, joint_rows: np.ndarray, skipped: int
) -> np.ndarray:
    """Shape (tokens, padded tags). The first `skipped` tags are not in the table, and score 0."""
    _, slots, width = table.shape
    stride = width + LANES * (skipped > 0)
    scores = np.zeros((located.shape[1], stride), np.float32)
    for k in range(0, width, 2 * LANES):  # two groups of lanes at a time
        second = min(LANES, width - LANES - k)
        for i in range(located.shape[1]):
            coming, low, high = np.uint64(min(i + _AHEAD, located.shape[1] - 1)), splat(0), splat(0)
            for slot in range(slots):
                if located[slot, i] >= 0:
                    at = (located[slot, i] * slots + slot) * width + k
                    low, high = add(low, load(table, at)), add(high, load(table, at + second))
                    prefetch(table, (max(located[slot, coming], 0) * slots + slot) * width + k)
            for j in range(len(joint_rows) if len(weights) else 0):
                row = joint_rows[j, i]  # if absent, it is multiplied by 0: a branch could not be predicted
                at, present = max(row, 0) * width + k, splat(1 + (row >> 31))
                low = multiply_add(load(weights, at), present, low)
                high = multiply_add(load(weights, at + second), present, high)
                prefetch(weights, max(joint_rows[j, coming], 0) * width + k)
            store(scores, i * stride + skipped + k, low)
            store(scores, i * stride + skipped + k + second, high)
    return scores
