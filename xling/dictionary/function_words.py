"""Pair the very commonest words, whose spelling says little (y, e), by where their many tokens can go."""

import numpy as np
from scipy import sparse

from xling.dictionary.contexts import neighbour_counts
from xling.dictionary.profiles import Profile

COMPARED = 400
LEAST_SHARE = 0.005
"""Of all tokens, for a word to be paired in this way."""
_TEMPERATURE, _SCORE_WEIGHT = 0.02, 0.7
_LOWEST, _PLAUSIBLE, _SETTLED = -8.0, -4.0, 2.0
"""Scores of pairs."""


def settle_function_words(
    source: Profile, target: Profile, anchors: np.ndarray, pairs: np.ndarray, scores: np.ndarray
) -> np.ndarray:
    """`scores`, raised for the plausible pairs along which most tokens of a very common source word travel.

    Sinkhorn's algorithm moves the source tokens onto the target tokens, at a cost that falls with the overlap
    of their neighbours. Since que fills Galician que, Galician e is left for y.
    """
    first, second = (_usual_neighbours(counts) for counts in neighbour_counts(source, target, anchors))
    position = np.full((len(first), len(second)), -1)
    near = np.flatnonzero((pairs < position.shape).all(axis=1))
    position[tuple(pairs[near].T)] = near
    prior = np.where(position < 0, _LOWEST, np.clip(scores[position], _LOWEST, -_PLAUSIBLE))
    kernel = np.exp((first @ second.T - 1) / _TEMPERATURE + _SCORE_WEIGHT * prior)
    supply, demand = ((np.exp(side.log_shares) * side.translatable)[:COMPARED] for side in (source, target))
    pull = np.ones(len(demand))
    for _ in range(200):  # the exponent lets the two texts differ a little in their frequencies
        pull = (demand / ((supply / (kernel @ pull)) ** 0.97 @ kernel)) ** 0.97
    words = np.flatnonzero(supply > LEAST_SHARE)
    partners = (kernel * pull)[words].argmax(axis=1)
    raised = scores.copy()
    for word, partner in zip(words, partners, strict=True):
        if prior[word, partner] > _PLAUSIBLE:
            at, rival = position[word, partner], scores[pairs[:, 1] == partner].max()
            raised[at] = max(scores[at], rival - 0.5, _SETTLED)
    return raised


def _usual_neighbours(counts: list[sparse.csr_array]) -> np.ndarray:
    """Unit rows: the square roots of the shares of each word's neighbours just to the left and right."""
    sides = [side[:COMPARED].toarray().astype(float) for side in counts[1:3]]
    return np.sqrt(np.hstack([side / np.maximum(side.sum(axis=1, keepdims=True), 1) for side in sides]) / 2)
