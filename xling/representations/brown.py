"""Brown clusters: flat classes by the exchange algorithm, then a tree over them by greedy merging."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from xling.errors import XlingError
from xling.progress import Progress, silent
from xling.representations.embeddings import Positive
from xling.settings import Settings

_SETTLED = 0.005
"""Passes stop once a smaller share of the words moves."""


class BrownSettings(Settings, frozen=True):
    """How to induce Brown clusters. Time grows with the cube of `clusters`, and memory with its square."""

    clusters: Annotated[int, Meta(ge=2, le=4000)] = 1000
    min_count: Positive = 3
    max_words: Positive | None = None
    passes: Positive = 12


@dataclass
class BrownClusters:
    """Each word's bit string and count, commonest word first."""

    paths: dict[str, str]
    counts: list[int]
    mutual_information: float
    """In bits. Rare words count as one more class, and the sentence boundary as another."""


def brown_clusters(
    sentences: Iterable[list[str]], settings: BrownSettings, progress: Progress = silent
) -> BrownClusters:
    """Cluster the words of a stream of sentences. The same text always gives the same clusters."""
    from xling.representations.bigrams import OUTSIDE, count_bigrams
    from xling.representations.brown_loops import XLOGX, exchange, merge

    bigrams = count_bigrams(sentences, settings.min_count, settings.max_words)
    words, size = len(bigrams.words), settings.clusters
    if words < size:
        raise XlingError(
            f"{size:,} clusters need as many words, but only {words:,} are kept at a minimum count of "
            f"{settings.min_count}. Give more text, fewer clusters or a lower minimum count."
        )
    sides = tuple(
        (side.indptr.astype(np.int64), side.indices.astype(np.int32), side.data)
        for side in (bigrams.pairs, bigrams.pairs.T.tocsr())
    )

    def refine(classes: np.ndarray, size: int, passes: int, stage: str) -> np.ndarray:
        between = bigrams.between(classes, size)
        extended = np.concatenate([classes, size + np.arange(OUTSIDE)])
        for done in range(passes):
            progress(stage, done, passes)
            if exchange(sides, extended, between, size, XLOGX) <= _SETTLED * words:
                break
        progress(stage, passes, passes)
        return extended[:words]

    # The commonest words found the classes, and the others start among the rare words. An exchange cannot
    # join two classes that are alike, so there are spare ones at first, which merging then removes.
    spare = min(words, size * 3 // 2)
    classes = refine(np.arange(words).clip(max=spare), spare, 2, "Placing words")
    survivors = np.arange(spare)
    for kept, absorbed in merge(bigrams.between(classes, spare), spare, size, XLOGX)[::-1]:
        survivors[absorbed] = survivors[kept]
    classes = np.unique(survivors, return_inverse=True)[1][classes]
    classes = refine(classes, size, settings.passes, "Exchanging words")
    progress("Building the tree", 0, 1)
    paths = [""] * size
    for kept, absorbed in merge(bigrams.between(classes, size), size, 1, XLOGX)[::-1]:
        paths[kept], paths[absorbed] = paths[kept] + "0", paths[kept] + "1"
    progress("Building the tree", 1, 1)
    return BrownClusters(
        {word: paths[own] for word, own in zip(bigrams.words, classes.tolist(), strict=True)},
        bigrams.counts[:words].tolist(),
        bigrams.mutual_information(classes),
    )
