"""The compiled loops of Brown clustering.

With f(x) = x log x, N[a, b] the count of class a before class b, and n[a] that of class a, the average
mutual information rises and falls with

    F = sum f(N[a, b]) - 2 sum f(n[a])

Classes from `size` on (rare words, the sentence boundary) are context only: nothing joins them.
"""

import numpy as np

from xling.compiled import compiled, inlined

Array = np.ndarray
Sparse = tuple[Array, Array, Array]
"""The `indptr`, `indices` and `data` of a matrix in CSR form."""

XLOGX = np.arange(1 << 18) * np.log(np.arange(1 << 18).clip(min=1))
"""f for small counts, given to each loop as `table`."""


@inlined
def _f(table: Array, x: int) -> float:
    return table[np.uint64(x)] if x < len(table) else x * np.log(x)


@inlined
def _pooled(table: Array, x: int, y: int) -> float:
    """What F gains when two counts become one."""
    return _f(table, x + y) - _f(table, x) - _f(table, y)


@compiled
def exchange(sides: tuple[Sparse, Sparse], classes: Array, between: Array, size: int, table: Array) -> int:
    """Move each word in turn to the class that raises F most, and return how many moved.

    `sides` holds each word's followers and predecessors. A word alone in its class stays, since pooling
    never raises F. Words outside the first `size` classes must move. (Martin, Liermann and Ney, 1998.)
    """
    width = len(between)
    totals = between.sum(axis=1)
    # counts[0, c, k] is N[k, c] and counts[1, c, k] is N[c, k], so that every scan over k runs along a row.
    counts = np.stack((between.T, between))
    # Most words meet most of their contexts once, and then a whole row of gains is ready in `steps`.
    steps = np.empty(counts.shape, np.float32)
    for cell, n in enumerate(counts.ravel()):
        steps.ravel()[cell] = _pooled(table, n, 1)
    near = np.zeros((2, width), np.int64)
    seen = np.empty((2, width), np.int64)
    lengths = np.zeros(2, np.int64)
    gains, single_gains = np.empty(size), np.empty(size, np.float32)
    moved = 0
    for word in range(len(classes) - (width - size)):
        repeats = _gather(sides, classes, word, near, seen, lengths)
        own, old = near[0].sum() + repeats, classes[word]
        if old < size and totals[old] == own:
            continue
        _shift(counts, steps, near, seen, lengths, repeats, old, -1, table)
        totals[old] -= own
        gains[:] = single_gains[:] = 0
        for side in range(2):
            for context in seen[side, : lengths[side]]:
                n = near[side, context]
                if n == 1:
                    for k in range(size):
                        single_gains[k] += steps[side, context, k]
                else:
                    for k in range(size):
                        before = counts[side, context, k]
                        gains[k] += _f(table, before + n) - _f(table, before)
        for k in range(size):
            gains[k] += single_gains[k] - 2 * (_f(table, totals[k] + own) - _f(table, totals[k]))
            after, before, inside = near[0, k], near[1, k], counts[0, k, k]
            if repeats or (after and before):  # N[k, k] grows from both sides at once
                gains[k] += _f(table, inside + after + before + repeats) + _f(table, inside)
                gains[k] -= _f(table, inside + after) + _f(table, inside + before)
        new = gains.argmax()
        if old < size and gains[new] < gains[old] + 1e-3:
            new = old
        _shift(counts, steps, near, seen, lengths, repeats, new, 1, table)
        totals[new] += own
        classes[word] = new
        moved += new != old
    between[:] = counts[1]
    return moved


@compiled
def _gather(
    sides: tuple[Sparse, Sparse], classes: Array, word: int, near: Array, seen: Array, lengths: Array
) -> int:
    """Count the classes on each side of `word` into `near`, list them in `seen`, and return N[word, word]."""
    near[:] = lengths[:] = 0
    repeats = 0
    for side in range(2):
        starts, neighbours, weights = sides[side]
        for i in range(starts[word], starts[word + 1]):
            if neighbours[i] == word:
                repeats = weights[i]
                continue
            context = classes[neighbours[i]]
            if not near[side, context]:
                seen[side, lengths[side]] = context
                lengths[side] += 1
            near[side, context] += weights[i]
    return repeats


@compiled
def _shift(
    counts: Array,
    steps: Array,
    near: Array,
    seen: Array,
    lengths: Array,
    repeats: int,
    k: int,
    sign: int,
    table: Array,
) -> None:
    """Add a word's counts to class `k`, or take them away."""
    counts[:, k, k] += sign * repeats
    steps[:, k, k] = _pooled(table, counts[0, k, k], 1)
    for side in range(2):
        for context in seen[side, : lengths[side]]:
            n = counts[side, context, k] + sign * near[side, context]
            counts[side, context, k] = counts[1 - side, k, context] = n
            steps[side, context, k] = steps[1 - side, k, context] = _pooled(table, n, 1)


@compiled
def merge(between: Array, size: int, remaining: int, table: Array) -> Array:
    """Merge the two classes that lower F least until `remaining` are left, in O(size³) (Brown et al., 1992).

    Returns the steps in order, each as (kept class, absorbed class).
    """
    counts = np.stack((between, between.T))
    totals = between.sum(axis=1)
    alive: Array = np.arange(size)
    gains = np.empty((size, size))  # for i < j
    for i in range(size):
        _score_pairs(counts, totals, i, alive[i + 1 :], gains, table)
    merges = np.empty((size - remaining, 2), np.int64)
    for step in range(len(merges)):
        best, a, b = -np.inf, 0, 0
        for place, i in enumerate(alive):
            for j in alive[place + 1 :]:
                if gains[i, j] > best:
                    best, a, b = gains[i, j], i, j
        merges[step] = a, b
        alive = alive[alive != b]
        others = alive[alive != a]
        for side in range(2):
            _pool_contexts(counts[side, a], counts[side, b], others, gains, table)
        counts[:, a] += counts[:, b]
        counts[:, :, a] += counts[:, :, b]
        counts[:, b] = counts[:, :, b] = 0
        totals[a] += totals[b]
        _score_pairs(counts, totals, a, others, gains, table)
    return merges


@compiled
def _score_pairs(counts: Array, totals: Array, i: int, others: Array, gains: Array, table: Array) -> None:
    """Set the change in F from merging class `i` with each of `others`."""
    sums = np.zeros(len(others))
    for side in range(2):
        for context in counts[side, i].nonzero()[0]:
            n = counts[side, i, context]
            alone = _f(table, n)
            for place, j in enumerate(others):
                other = counts[1 - side, context, j]
                sums[place] += _f(table, other + n) - _f(table, other) - alone
    for place, j in enumerate(others):
        ii, ij, ji, jj = counts[0, i, i], counts[0, i, j], counts[0, j, i], counts[0, j, j]
        # The sums pooled these four cells by rows and by columns; they really become one cell.
        corner = _pooled(table, ii + ij, ji + jj) - _pooled(table, ii, ji) - _pooled(table, ij, jj)
        gains[min(i, j), max(i, j)] = sums[place] + corner - 2 * _pooled(table, totals[i], totals[j])


@compiled
def _pool_contexts(first: Array, second: Array, others: Array, gains: Array, table: Array) -> None:
    """Update the gains of all other pairs, two of whose contexts have become one."""
    x, y = first[others], second[others]
    own = np.array([_pooled(table, x[p], y[p]) for p in range(len(others))])
    for p, i in enumerate(others):
        for q in range(p + 1, len(others)):
            gains[i, others[q]] += _pooled(table, x[p] + x[q], y[p] + y[q]) - own[p] - own[q]
