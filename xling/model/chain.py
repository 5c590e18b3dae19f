"""Viterbi and forward-backward on a linear chain, for batches of sentences.

`scores[t, j]` is the score of tag j at token t, and `links[i, j]` that of tag j after tag i. `links` has
two more rows: the scores of starting and of ending with each tag. Illegal moves score minus infinity.
"""

from typing import NamedTuple

import numpy as np

from xling.compiled import compiled, inlined
from xling.model.tags import TagSet
from xling.simd import LANES, add, lane_max, lane_sum, load, maximum, multiply, padded, splat, store

FLOOR = np.float32(-30.0)  # of a score below its token's best, so that no sum of probabilities is zero


def chain_links(tags: TagSet, transitions: np.ndarray | None = None, constrained: bool = True) -> np.ndarray:
    """The `links` for a matrix of transition weights. Without one, every legal move scores 0."""
    links = np.zeros((len(tags) + 2, len(tags)))
    links[:-2] = 0 if transitions is None else transitions
    if constrained:
        links[~np.vstack([tags.legal, tags.can_start, tags.can_end])] = -np.inf
    return padded(links, -np.inf)


@compiled
def viterbi(scores: np.ndarray, bounds: np.ndarray, links: np.ndarray) -> np.ndarray:
    """The best tag for each token."""
    count, width = len(links) - 2, links.shape[1]
    into = np.full((count + 1, width), -np.inf, np.float32)  # into[j, i] = links[i, j]; last: into the end
    for i in range(count):
        for j in range(count):
            into[j, i] = links[i, j]
        into[count, i] = links[count + 1, i]
    tags = np.empty(len(scores), np.int32)
    best = np.empty((min(len(scores), 256), width), np.float32)
    for s in range(len(bounds) - 1):
        start, length = bounds[s], bounds[s + 1] - bounds[s]
        if length > len(best):
            best = np.empty((length, width), np.float32)
        for k in range(0, width if length else 0, LANES):
            store(best, k, add(load(scores, start * width + k), load(links, count * width + k)))
        # best[t, j] = scores[t, j] + max over i of (best[t - 1, i] + links[i, j])
        for t in range(1, length):
            for k in range(0, width, LANES):
                top = add(splat(best[t - 1, 0]), load(links, k))
                for i in range(1, count):
                    top = maximum(add(splat(best[t - 1, np.uint64(i)]), load(links, i * width + k)), top)
                store(best, t * width + k, add(top, load(scores, (start + t) * width + k)))
        tag = count
        for t in range(length - 1, -1, -1):
            top = splat(-np.inf)
            for k in range(0, width, LANES):
                top = maximum(add(load(best, t * width + k), load(into, tag * width + k)), top)
            highest, previous = lane_max(top), 0
            while previous < count - 1 and best[t, previous] + into[tag, previous] < highest:
                previous += 1
            tags[start + t] = tag = previous
    return tags


class Posterior(NamedTuple):
    """Forward-backward's results, in the scaled form in which `alpha * beta` are the marginals."""

    log_totals: np.ndarray
    """Per sentence, the logarithm of the sum of exp(score) over all paths."""
    alpha: np.ndarray
    beta: np.ndarray
    steps: np.ndarray
    """exp(scores), divided by whatever makes each row of `alpha` sum to 1."""
    moves: np.ndarray
    """exp(links)."""

    @property
    def marginals(self) -> np.ndarray:
        """The probability of each tag at each token."""
        marginals: np.ndarray = self.alpha * self.beta
        return marginals


def forward_backward(scores: np.ndarray, bounds: np.ndarray, links: np.ndarray) -> Posterior:
    """The distribution over the paths of each sentence."""
    steps, offsets = _below_best(scores, links)
    moves = np.exp(links)
    log_totals, alpha, beta = _sweep(np.exp(steps, out=steps), offsets, bounds, moves)
    return Posterior(log_totals, alpha, beta, steps, moves)


@compiled
def _below_best(scores: np.ndarray, links: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    width = scores.shape[1]
    padding = np.zeros(width, np.float32)
    for k in range(len(links) - 2, width):
        padding[k] = -np.inf
    lowered, offsets = np.empty_like(scores), np.empty(len(scores), np.float32)
    for t in range(len(scores)):
        top = splat(-np.inf)
        for k in range(0, width, LANES):
            top = maximum(add(load(scores, t * width + k), load(padding, k)), top)
        offsets[t] = lane_max(top)
        for k in range(0, width, LANES):
            below = add(add(load(scores, t * width + k), load(padding, k)), splat(-offsets[t]))
            store(lowered, t * width + k, maximum(below, splat(FLOOR)))
    return lowered, offsets


@inlined
def _combination(factors: np.ndarray, row: int, matrix: np.ndarray, count: int, k: int) -> object:
    """Lanes k onwards of the sum over i of factors[row, i] * matrix[i]."""
    total = splat(0)
    for i in range(count):
        total = add(total, multiply(splat(factors[row, np.uint64(i)]), load(matrix, i * matrix.shape[1] + k)))
    return total


@compiled
def _sweep(
    steps: np.ndarray, offsets: np.ndarray, bounds: np.ndarray, moves: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    count, width = len(moves) - 2, moves.shape[1]
    backwards = np.zeros((count, width), np.float32)
    for i in range(count):
        for j in range(count):
            backwards[j, i] = moves[i, j]
    alpha, beta, ahead = np.empty_like(steps), np.empty_like(steps), np.empty((1, width), np.float32)
    log_totals = np.zeros(len(bounds) - 1)
    for s in range(len(bounds) - 1):
        start, end = bounds[s], bounds[s + 1]
        product = 1.0
        # alpha[t, j] = steps[t, j] * sum over i of alpha[t - 1, i] * moves[i, j]
        for t in range(start, end):
            total = splat(0)
            for k in range(0, width, LANES):
                step = load(steps, t * width + k)
                if t == end - 1:
                    step = multiply(step, load(moves, (count + 1) * width + k))
                    store(steps, t * width + k, step)
                reach = (
                    load(moves, count * width + k)
                    if t == start
                    else _combination(alpha, t - 1, moves, count, k)
                )
                store(alpha, t * width + k, multiply(reach, step))
                total = add(total, multiply(reach, step))
            norm = lane_sum(total)
            for k in range(t * width, (t + 1) * width, LANES):
                store(alpha, k, multiply(load(alpha, k), splat(1 / norm)))
                store(steps, k, multiply(load(steps, k), splat(1 / norm)))
            log_totals[s] += offsets[t]
            product *= norm
            if t == end - 1 or not 1e-200 < product < 1e200:
                log_totals[s], product = log_totals[s] + np.log(product), 1.0
        # beta[t, i] = sum over j of moves[i, j] * steps[t + 1, j] * beta[t + 1, j]
        for t in range(end - 1, start - 1, -1):
            for k in range(0, width, LANES):
                store(
                    beta,
                    t * width + k,
                    splat(1) if t == end - 1 else _combination(ahead, 0, backwards, count, k),
                )
            for k in range(0, width, LANES):
                store(ahead, k, multiply(load(steps, t * width + k), load(beta, t * width + k)))
    return log_totals, alpha, beta


@compiled
def span_probabilities(
    posterior: Posterior, bounds: np.ndarray, tags: np.ndarray, spans: np.ndarray, can_start: np.ndarray
) -> np.ndarray:
    """For each span, the probability that exactly its tokens form an entity of its type."""
    _, alpha, beta, steps, moves = posterior
    probabilities = np.empty(len(spans))
    s = 0
    for n in range(len(spans)):
        start, end = spans[n, 0], spans[n, 1]
        while bounds[s + 1] <= start:
            s += 1
        probability = np.float64(alpha[start, tags[start]])
        for t in range(start + 1, end):
            probability *= moves[tags[t - 1], tags[t]] * steps[t, tags[t]]
        rest = 1.0 if end == bounds[s + 1] else 0.0
        for j in range(len(can_start) if end < bounds[s + 1] else 0):
            rest += can_start[j] * moves[tags[end - 1], j] * steps[end, j] * beta[end, j]
        probabilities[n] = min(probability * rest, 1.0)
    return probabilities
