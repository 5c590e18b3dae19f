"""Bootstrap intervals and a paired test for F1, by resampling sentences (Koehn 2004).

F1 depends only on summed counts, so entities are matched once and a resample is a matrix product.
"""

from typing import NamedTuple

import numpy as np

from xling.evaluation.scores import Labelling, label_pairs

RESAMPLES = 2000
_CHUNK_CELLS = 2_000_000


class Difference(NamedTuple):
    """A system's F1 minus the baseline's, its 95% interval and the two-sided p-value."""

    f1: float
    low: float
    high: float
    p_value: float


def count_matrix(gold: Labelling, predicted: Labelling, typed: bool = True) -> np.ndarray:
    """Shape (sentences, 3): each sentence's gold, found and correct entities."""
    rows = [
        (len(wanted), len(found), sum(a == b or not typed for a, b in label_pairs(wanted, found)))
        for wanted, found in zip(gold, predicted, strict=True)
    ]
    return np.array(rows, np.int64).reshape(-1, 3)


def _f1(totals: np.ndarray) -> np.ndarray:
    return 200 * totals[..., 2] / np.maximum(totals[..., 0] + totals[..., 1], 1)


def _resampled_totals(counts: np.ndarray, resamples: int, seed: int) -> np.ndarray:
    """Column sums of each resample. Equal rows are drawn together, so cost does not grow with sentences."""
    if not len(counts):
        return np.zeros((resamples, counts.shape[1]))
    rows, repeats = np.unique(counts, axis=0, return_counts=True)
    random = np.random.default_rng(seed)
    step = max(_CHUNK_CELLS // len(rows), 1)
    sizes = [min(step, resamples - done) for done in range(0, resamples, step)]
    return np.vstack([random.multinomial(len(counts), repeats / len(counts), size) @ rows for size in sizes])


def confidence_interval(counts: np.ndarray, resamples: int = RESAMPLES, seed: int = 0) -> tuple[float, float]:
    """The 95% percentile interval of F1, from a `count_matrix`."""
    low, high = np.percentile(_f1(_resampled_totals(counts, resamples, seed)), [2.5, 97.5])
    return float(low), float(high)


def paired_test(
    baseline: np.ndarray, system: np.ndarray, resamples: int = RESAMPLES, seed: int = 0
) -> Difference:
    """Compare two count matrices of the same sentences, drawing the same sentences for both.

    The p-value is the share of resampled differences that lie as far from the observed one as zero does.
    """
    totals = _resampled_totals(np.hstack([baseline, system]), resamples, seed)
    differences = _f1(totals[:, 3:]) - _f1(totals[:, :3])
    observed = float(_f1(system.sum(0)) - _f1(baseline.sum(0)))
    extreme = int(np.count_nonzero(abs(differences - observed) >= abs(observed)))
    low, high = np.percentile(differences, [2.5, 97.5])
    return Difference(observed, float(low), float(high), (extreme + 1) / (resamples + 1))
