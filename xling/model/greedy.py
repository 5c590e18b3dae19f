"""Left-to-right decoding in compiled code: each token takes the best tag that is legal after the last.

`scores` holds what the score table knows of each token. Both loops add the rest, which depends on the tags
to the left, and leave in `scores` the totals, with minus infinity for illegal tags. `links` is as in
`chain.py`, and `history[place, tag]` is the row of scores for `tag` at `offsets[place]`.
"""

import numpy as np

from xling.compiled import compiled, inlined
from xling.model.trees import MAX_LEAVES
from xling.simd import LANES, add, lane_max, load, maximum, multiply, splat, store

_ABREAST = 64
_BITS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little").astype(np.float32)


@inlined
def _choose(
    scores: np.ndarray,
    tags: np.ndarray,
    i: int,
    start: int,
    end: int,
    links: np.ndarray,
    history: np.ndarray,
    offsets: np.ndarray,
) -> None:
    count, width = len(links) - 2, links.shape[1]
    previous = tags[i - 1] if i > start else count
    top = splat(-np.inf)
    for k in range(0, width, LANES):
        total = add(load(scores, i * width + k), load(links, previous * width + k))
        for place in range(len(offsets)):
            left = tags[i + offsets[place]] if i + offsets[place] >= start else count
            total = add(total, load(history, (place * (count + 1) + left) * width + k))
        if i == end - 1:
            total = add(total, load(links, (count + 1) * width + k))
        store(scores, i * width + k, total)
        top = maximum(total, top)
    highest, tag = lane_max(top), 0
    while tag < count - 1 and scores[i, tag] < highest:
        tag += 1
    tags[i] = tag


@compiled
def greedy(
    scores: np.ndarray, bounds: np.ndarray, links: np.ndarray, history: np.ndarray, offsets: np.ndarray
) -> np.ndarray:
    """The tags of a model that is all weights."""
    tags = np.empty(len(scores), np.int32)
    for s in range(len(bounds) - 1):
        for i in range(bounds[s], bounds[s + 1]):
            _choose(scores, tags, i, bounds[s], bounds[s + 1], links, history, offsets)
    return tags


@compiled
def greedy_with_trees(
    scores: np.ndarray,
    bounds: np.ndarray,
    links: np.ndarray,
    history: np.ndarray,
    offsets: np.ndarray,
    features: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, int, int],
    leaves: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray],
) -> np.ndarray:
    """The same with trees. 64 sentences advance abreast, so that one word of bits answers a test for all."""
    located, joint_rows, cell_starts, cell_rows, slots, rows = features
    count = len(links) - 2
    tags = np.empty(len(scores), np.int32)
    passing = np.empty(rows + len(offsets) * (count + 1), np.uint64)
    sums = np.empty((count, _ABREAST), np.float32)
    entered, changes = np.empty(len(leaves[0]), np.uint64), np.empty(len(leaves[0]), np.float32)
    tokens, starts, ends = np.zeros((3, _ABREAST), np.int64)
    waiting = 0
    while True:
        passing[:] = 0
        busy = np.uint64(0)
        for lane in range(_ABREAST):
            while tokens[lane] == ends[lane] and waiting < len(bounds) - 1:
                tokens[lane], starts[lane], ends[lane] = bounds[waiting], bounds[waiting], bounds[waiting + 1]
                waiting += 1
            i, bit = tokens[lane], np.uint64(1) << np.uint64(lane)
            if i == ends[lane]:
                continue
            busy |= bit
            for slot in range(slots):
                if located[slot, i] >= 0:
                    cell = located[slot, i] * slots + slot
                    for at in range(cell_starts[cell], cell_starts[cell + 1]):
                        passing[cell_rows[at]] |= bit
            for j in range(len(joint_rows)):
                if joint_rows[j, i] >= 0:
                    passing[joint_rows[j, i]] |= bit
            for place in range(len(offsets)):
                left = tags[i + offsets[place]] if i + offsets[place] >= starts[lane] else count
                passing[rows + place * (count + 1) + left] |= bit
        if not busy:
            return tags
        _sum_trees(leaves, passing, busy, entered, changes, sums)
        for lane in range(_ABREAST):
            if tokens[lane] < ends[lane]:
                for tag in range(count):
                    scores[tokens[lane], tag] += sums[tag, lane]
                _choose(scores, tags, tokens[lane], starts[lane], ends[lane], links, history, offsets)
                tokens[lane] += 1


@compiled
def _sum_trees(
    leaves: tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray],
    passing: np.ndarray,
    busy: np.uint64,
    entered: np.ndarray,
    entered_changes: np.ndarray,
    sums: np.ndarray,
) -> None:
    """`sums[tag, lane]` = the changes of all leaves that the lane's token enters."""
    tests, parents, numbers, changes, tag_starts = leaves
    bits = _BITS
    inside = np.zeros(MAX_LEAVES, np.uint64)
    for tag in range(len(sums)):
        found = np.uint64(0)
        for n in range(np.uint64(tag_starts[tag]), np.uint64(tag_starts[tag + 1])):
            if numbers[n] == 1:
                inside[0] = busy
            moved = inside[parents[n]] & passing[tests[n]]
            inside[parents[n]] ^= moved
            inside[numbers[n]] = entered[found] = moved
            entered_changes[found] = changes[n]
            found += np.uint64(moved != 0)
        for lane in range(0, _ABREAST, 2 * LANES):
            low = high = splat(0)
            for n in range(found if busy >> np.uint64(lane) else np.uint64(0)):
                word, change = np.int64(entered[n] >> np.uint64(lane)), splat(entered_changes[n])
                low = add(low, multiply(change, load(bits, (word & 255) * LANES)))
                high = add(high, multiply(change, load(bits, (word >> 8 & 255) * LANES)))
            store(sums, tag * _ABREAST + lane, low)
            store(sums, tag * _ABREAST + lane + LANES, high)


@compiled
def span_confidences(
    scores: np.ndarray,
    bounds: np.ndarray,
    tags: np.ndarray,
    spans: np.ndarray,
    can_start: np.ndarray,
    sharpness: float,
) -> np.ndarray:
    """For each span, the chance of its tags and of no continuation, by a softmax of each token's scores."""
    confidences = np.ones(len(spans))
    s = 0
    for n in range(len(spans)):
        while bounds[s + 1] <= spans[n, 0]:
            s += 1
        for i in range(spans[n, 0], min(spans[n, 1] + 1, bounds[s + 1])):
            wanted = total = 0.0
            for tag in range(len(can_start)):
                odds = np.exp(sharpness * (scores[i, tag] - scores[i, tags[i]]))
                wanted += odds * (tag == tags[i] if i < spans[n, 1] else can_start[tag])
                total += odds
            confidences[n] *= wanted / total
    return confidences
