"""Induce a dictionary from two unrelated texts in related languages, with no translation system.

Words spelt the same are the first anchors. Each round aligns word vectors on the anchors, learns which
spelling changes are regular, scores every candidate pair, and takes the likely pairs as the next anchors.
"""

from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist
from scipy import sparse
from scipy.special import expit

from xling.dictionary.candidates import (
    among,
    as_rows,
    distinct_words,
    inflections,
    spelt_alike,
    with_neighbours,
)
from xling.dictionary.contexts import nearest, shared_vectors
from xling.dictionary.function_words import settle_function_words
from xling.dictionary.profiles import Profile
from xling.dictionary.sounds import Correspondences, by_endings, similar_pairs
from xling.dictionary.spelling import unaccented
from xling.errors import XlingError
from xling.progress import Progress, silent

ROUNDS = 4
BY_SPELLING = 8
BY_CONTEXT = 4
"""Candidates for each word."""
COMMON = 4000
"""Only this many words of each language are frequent enough to be paired by context alone."""
FEWEST_ANCHORS = 20

# Logistic regressions fitted on Spanish and Catalan text, with the curated dictionary as the truth.
# Each clue has a weight, and a change of that weight with how well attested the rarer word is.
WEIGHTS = {
    "bias": (-3.27, 3.27),
    "attested": (0.0, -1.57),
    "likeness": (6.7, -0.39),
    "identical": (0.0, 1.19),
    "same_start": (0.39, 0.0),
    "short": (-1.73, 0.0),
    "regularity": (0.81, -0.5),
    "context": (1.04, 12.37),
    "frequency_gap": (-0.79, 0.0),
    "common_word_gap": (-0.2, 0.0),
    "capitals_gap": (-1.2, 0.0),
    "changed_name": (-0.58, 0.0),
}
RIVALRY = -0.49, 0.43, 0.5, 0.25
"""The bias, and the weights of a pair's score and of its margins over its two words' other pairs."""
LISTED, INFLECTED, PARALLEL = 20.0, 4.0, 14.0
"""What a pair's score gains from a word list, from inflecting a listed pair, and from parallel text."""


class Candidates(NamedTuple):
    """Rows of (source, target) word numbers with their scores."""

    pairs: np.ndarray
    scores: np.ndarray

    def margins(self, side: int) -> np.ndarray:
        """Each score's lead over the best other of its source (0) or target (1) word, from -6 to 3."""
        words = self.pairs[:, side]
        best, second = np.full((2, words.max() + 1), -np.inf)
        np.maximum.at(best, words, self.scores)
        wins = self.scores == best[words]
        np.maximum.at(second, words[~wins], self.scores[~wins])
        return np.clip(self.scores - np.where(wins, second[words], best[words]), -6, 3)

    def confidence(self, further: bool = False) -> np.ndarray:
        """The probability that each pair is right. A `further` translation may share its source word."""
        by_source = np.maximum(self.margins(0), 0) if further else self.margins(0)
        return expit(RIVALRY[0] + np.dot(RIVALRY[1:], [self.scores, by_source, self.margins(1)]))


def score_candidates(
    source: Profile,
    target: Profile,
    listed: list[tuple[str, str]],
    association: sparse.csr_array | None = None,
    progress: Progress = silent,
) -> Candidates:
    """Find and score possible translations, helped by `listed` pairs and `association` in parallel text."""
    stage = "Inducing the dictionary"
    progress(stage, 0, ROUNDS + 1)
    given = as_rows(
        (source.index[s], target.index[t]) for s, t in listed if s in source.index and t in target.index
    )
    inflected = as_rows(inflections(listed, source, target))
    alike = spelt_alike(source, target)
    marks = alike[~source.translatable[alike[:, 0]]]
    # A word that one text only quotes from the other language is far rarer there.
    believed = np.concatenate([alike[_frequency_gap(source, target, alike) < 2], given])
    if len(believed) < FEWEST_ANCHORS:
        raise XlingError(
            "The two texts share almost no words, so no dictionary can be induced. "
            "Give more text or a word list, and check that the languages are related and use one alphabet."
        )
    found = [
        alike,
        given,
        inflected,
        similar_pairs(source.words, target.words, BY_SPELLING, 0.66),
        similar_pairs(source.words[:COMMON], target.words[: 2 * COMMON], BY_SPELLING, 0.5),
        *([] if association is None else [np.column_stack((association > 0.25).nonzero())]),
    ]
    for done in range(ROUNDS):
        progress(stage, done + 1, ROUNDS + 1)
        anchors = np.concatenate([marks, believed])
        vectors = shared_vectors(source, target, anchors)
        forward, source_density = nearest(vectors[0], vectors[1][:COMMON], BY_CONTEXT)
        backward, target_density = nearest(vectors[1], vectors[0][:COMMON], BY_CONTEXT)
        if done % 2 == 0:  # describing the candidates is the slow part, and they change little
            found.append(as_rows(by_endings(believed, source.words, target.words)))
            by_context = with_neighbours(forward[:COMMON]), with_neighbours(backward[:COMMON])[:, ::-1]
            pairs = distinct_words([*found, *by_context], source, target)
            spelt = [(source.words[s], target.words[t]) for s, t in pairs.tolist()]
            correspondences, clues = Correspondences(spelt), _fixed_clues(source, target, pairs, spelt)
            belief = among(pairs, believed).astype(float)
            bonus = LISTED * among(pairs, given) + INFLECTED * among(pairs, inflected)
            if association is not None:
                bonus += PARALLEL * association[pairs[:, 0], pairs[:, 1]] ** 2
        # Cosines are taken relative to each word's neighbourhood, so that hubs do not win (CSLS).
        density = (source_density[pairs[:, 0]] + target_density[pairs[:, 1]]) / 2
        clues["context"] = _cosines(*vectors, pairs) - density
        clues["regularity"] = correspondences.regularity(belief) if done else 25 * (clues["likeness"] - 1)
        scores = settle_function_words(source, target, anchors, pairs, _weighed(clues) + bonus)
        candidates = Candidates(pairs, scores)
        belief = candidates.confidence()
        believed = pairs[(belief > 0.5) & (candidates.margins(1) > 0)]
    progress(stage, ROUNDS + 1, ROUNDS + 1)
    return candidates


def _weighed(clues: dict[str, np.ndarray]) -> np.ndarray:
    return np.sum(
        [(w + change * clues["attested"]) * clues[name] for name, (w, change) in WEIGHTS.items()], axis=0
    )


def _frequency_gap(source: Profile, target: Profile, pairs: np.ndarray) -> np.ndarray:
    return np.abs(source.log_shares[pairs[:, 0]] - target.log_shares[pairs[:, 1]])


def _fixed_clues(
    source: Profile, target: Profile, pairs: np.ndarray, spelt: list[tuple[str, str]]
) -> dict[str, np.ndarray]:
    """The clues that do not depend on what is believed so far."""
    s, t = pairs.T
    plain = [np.array([*map(unaccented, side.words)], object)[at] for side, at in ((source, s), (target, t))]
    identical = np.array([first == second for first, second in spelt])
    gap = _frequency_gap(source, target, pairs)
    commonness = np.maximum(np.maximum(source.log_shares[s], target.log_shares[t]) + 12, 0)
    return {
        "bias": np.ones(len(pairs)),
        "attested": np.log(np.minimum(np.minimum(source.counts[s], target.counts[t]), 3000)) / np.log(300),
        "likeness": cpdist(*plain, scorer=Indel.normalized_similarity),
        "identical": identical,
        "same_start": np.array([first[0] == second[0] for first, second in spelt]),
        "short": 1 / np.array([*map(len, source.words)])[s],
        "frequency_gap": gap,
        "common_word_gap": gap**2 * commonness / 10,
        "capitals_gap": np.abs(source.capitals[s] - target.capitals[t]),
        "changed_name": source.capitals[s] * ~identical,
    }


def _cosines(first: np.ndarray, second: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    blocks = np.array_split(pairs, len(pairs) // 20_000 + 1)
    return np.concatenate([np.einsum("ij,ij->i", first[b[:, 0]], second[b[:, 1]]) for b in blocks])
