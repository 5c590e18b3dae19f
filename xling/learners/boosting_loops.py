"""The compiled loops of AdaBoost for one binary classifier (Schapire and Singer, 1999).

With W+ and W- the weights of a leaf's positive and negative examples, and e the smoothing:

    a tree's splits minimise   Z = sum over leaves of sqrt((W+ + e) * (W- + e))
    a leaf's value is          c = 1/2 * ln((W+ + e) / (W- + e))
    an example's weight becomes    w * exp(-y * c), normalised

Splits are chosen on a sample that holds every heavy example. Values and weights use all examples.
A sparse matrix is a pair (starts, items), in which row r is `items[starts[r]:starts[r + 1]]`.
"""

import numpy as np

from xling.compiled import compiled, vectorised

Lists = tuple[np.ndarray, np.ndarray]

_LEAST_WEIGHT = np.float32(1e-30)  # well above the subnormal numbers, which are slow
_LEAST_GAIN = 1e-6


@compiled
def draw(weights: np.ndarray, threshold: float, offset: float) -> tuple[np.ndarray, np.ndarray]:
    """Each example with chance min(1, weight / threshold), and the inverse, which keeps sums unbiased."""
    chosen, factors = np.empty(len(weights), np.uint32), np.empty(len(weights), np.float32)
    size, credit = 0, offset * threshold
    for i in range(len(weights)):
        credit += weights[i] if weights[i] < threshold else 0
        if weights[i] > 0 and (weights[i] >= threshold or credit >= threshold):
            credit -= threshold if weights[i] < threshold else 0
            chosen[size], factors[size] = i, max(threshold / weights[i], 1)
            size += 1
    return chosen[:size], factors[:size]


@compiled
def gather(chosen: np.ndarray, cells: Lists, tests: Lists, test_count: int) -> tuple[Lists, np.ndarray]:
    """The tests that each chosen example passes, numbered from 0 as they appear, and what each number is."""
    (cell_starts, cell_items), (test_starts, test_items) = cells, tests
    starts = np.zeros(len(chosen) + 1, np.uint64)
    size = 0
    for j in range(len(chosen)):
        for at in range(cell_starts[chosen[j]], cell_starts[chosen[j] + 1]):
            size += test_starts[cell_items[at] + 1] - test_starts[cell_items[at]]
    items, numbers = np.empty(size, np.uint32), np.full(test_count, -1, np.int32)
    names = np.empty(test_count, np.int32)
    size = known = 0
    for j, i in enumerate(chosen):
        for at in range(cell_starts[i], cell_starts[i + 1]):
            for k in range(test_starts[cell_items[at]], test_starts[cell_items[at] + 1]):
                test = np.uint32(test_items[np.uint64(k)])
                if numbers[test] < 0:
                    numbers[test], names[known] = known, test
                    known += 1
                items[np.uint64(size)] = numbers[test]
                size += 1
        starts[j + 1] = size
    return (starts, items), names[:known]


@compiled
def _tally(
    sums: np.ndarray, members: np.ndarray, sample: Lists, weights: np.ndarray, labels: np.ndarray
) -> None:
    """`sums[label, test]` = the weight of the members that pass. The last column is that of all members."""
    starts, items = sample
    sums[:] = 0
    negative = positive = 0.0
    for j in members:
        weight, label = weights[j], labels[j]
        for at in range(starts[j], starts[j + 1]):
            sums[label, items[at]] += weight
        negative, positive = negative + weight * (1 - label), positive + weight * label
    sums[0, -1], sums[1, -1] = negative, positive


@vectorised
def _best_test(sums: np.ndarray, losses: np.ndarray, smoothing: np.float32) -> int:
    """The test that lowers Z most, or -1."""
    zero, negative, positive = np.float32(0), sums[0, -1], sums[1, -1]
    for t in range(len(losses)):
        passing = (max(sums[0, t], zero) + smoothing) * (max(sums[1, t], zero) + smoothing)
        failing = (max(negative - sums[0, t], zero) + smoothing) * (
            max(positive - sums[1, t], zero) + smoothing
        )
        losses[t] = np.sqrt(passing) + np.sqrt(failing)
    best, least = -1, losses[-1] - np.float32(_LEAST_GAIN)  # all members pass the last: that is no split
    for t in range(len(losses)):
        if losses[t] < least:
            best, least = t, losses[t]
    return best


@compiled
def grow(
    depth: int,
    smoothing: float,
    places: np.ndarray,
    weights: np.ndarray,
    chosen: np.ndarray,
    factors: np.ndarray,
    sample: Lists,
    names: np.ndarray,
    sums: np.ndarray,
    cells_of: Lists,
    examples_of: Lists,
) -> tuple[np.ndarray, np.ndarray]:
    """One tree's tests and parents, as in `Trees`. `places` becomes 2 * leaf + label for every example."""
    for i in range(len(places)):
        places[i] &= 1
    labels, own = np.empty(len(chosen), np.uint8), np.empty(len(chosen), np.float32)
    order, losses = np.empty(len(chosen), np.uint32), np.empty(sums.shape[2], np.float32)
    for j in range(len(chosen)):
        order[j], labels[j], own[j] = j, places[chosen[j]], weights[chosen[j]] * factors[j]
    tests, parents, firsts, ends, tallies = np.zeros((5, 1 << depth), np.int32)
    tests[0], ends[0], leaves = -1, len(chosen), 1
    _tally(sums[0], order, sample, own, labels)
    for level in range(depth):
        for leaf in range(leaves):
            best = (
                _best_test(sums[tallies[leaf]], losses, np.float32(smoothing)) if tallies[leaf] >= 0 else -1
            )
            if best < 0:
                tallies[leaf] = -1
                continue
            new, leaves = leaves, leaves + 1
            tests[new], parents[new] = names[best], leaf
            _move(places, leaf, new, names[best], cells_of, examples_of)
            if level == depth - 1:
                continue
            cut = firsts[leaf]
            for at in range(firsts[leaf], ends[leaf]):
                if places[chosen[order[at]]] >> 1 == leaf:
                    order[at], order[cut] = order[cut], order[at]
                    cut += 1
            firsts[new], ends[new], ends[leaf] = cut, ends[leaf], cut
            # Only the smaller side is tallied. The other is what it leaves of their parent's sums.
            small, large = (new, leaf) if ends[new] - cut <= cut - firsts[leaf] else (leaf, new)
            tallies[large], tallies[small] = tallies[leaf], new
            _tally(sums[new], order[firsts[small] : ends[small]], sample, own, labels)
            _subtract(sums[tallies[large]].ravel(), sums[new].ravel())
    return tests[:leaves], parents[:leaves]


@compiled
def _subtract(whole: np.ndarray, part: np.ndarray) -> None:
    for t in range(len(whole)):
        whole[t] -= part[t]


@compiled
def _move(places: np.ndarray, leaf: int, new: int, test: int, cells_of: Lists, examples_of: Lists) -> None:
    """Move the examples of `leaf` that pass `test` to `new`."""
    (cell_starts, cells), (example_starts, examples) = cells_of, examples_of
    step = np.uint8(2 * (new - leaf))
    for cell in cells[cell_starts[test] : cell_starts[test + 1]]:
        for at in range(np.uint64(example_starts[cell]), np.uint64(example_starts[cell + 1])):
            i = np.uint32(examples[at])
            places[i] += step * np.uint8(places[i] >> 1 == leaf)


@compiled
def reweigh(
    places: np.ndarray, weights: np.ndarray, leaves: int, smoothing: float, rate: float
) -> np.ndarray:
    """The values of a tree's leaves. The weights are updated, and sum to 1 again."""
    partial = np.zeros((8, 2 * leaves))  # so that neighbours in one leaf do not wait for each other's sum
    for i in range(len(places)):
        partial[i & 7, places[i]] += weights[i]
    for k in range(1, 8):
        for place in range(2 * leaves):
            partial[0, place] += partial[k, place]
    values, factors = np.empty(leaves, np.float32), np.empty(2 * leaves, np.float32)
    total = 0.0
    for leaf in range(leaves):
        negative, positive = partial[0, 2 * leaf], partial[0, 2 * leaf + 1]
        values[leaf] = rate * 0.5 * np.log((positive + smoothing) / (negative + smoothing))
        factors[2 * leaf], factors[2 * leaf + 1] = np.exp(values[leaf]), np.exp(-values[leaf])
        total += negative * factors[2 * leaf] + positive * factors[2 * leaf + 1]
    for place in range(2 * leaves):
        factors[place] /= total
    for i in range(len(places)):
        weights[i] = max(weights[i] * factors[places[i]], min(weights[i], _LEAST_WEIGHT))
    return values
