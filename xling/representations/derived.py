"""Discrete features made from word vectors, after Guo et al. (EMNLP 2014)."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import log

import numpy as np

from xling.corpus.schemes import tags_from_spans
from xling.corpus.sentence import Sentence
from xling.progress import Progress, silent
from xling.representations.lexicon import Lexicon

_FITTED_ROWS = 50_000
"""Centres are fitted to the commonest words, whose vectors are the most reliable."""
_BLOCK = 10_000


def kmeans(source: Lexicon, sizes: Sequence[int], seed: int = 0, progress: Progress = silent) -> Lexicon:
    """Each word's cluster at each k in `sizes`, named `k:cluster`."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    vectors = unit_vectors(source)
    fitted = vectors[:_FITTED_ROWS]
    names: list[str] = []
    ids = np.empty((len(vectors), len(sizes)), np.int32)
    for column, size in enumerate(sizes):
        progress("Clustering word vectors", sum(sizes[:column]), sum(sizes))
        found = min(size, len(fitted))
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # equal vectors
            model = KMeans(found, init="random", n_init=1, max_iter=15, random_state=seed).fit(fitted)
        ids[:, column] = model.predict(vectors) + len(names)
        names += [f"{size}:{cluster}" for cluster in range(found)]
    progress("Clustering word vectors", sum(sizes), sum(sizes))
    starts = np.arange(len(ids) + 1, dtype=np.int32) * len(sizes)
    return replace(source, values=names, value_starts=starts, value_ids=ids.ravel(), vectors=None)


def binarised(source: Lexicon) -> Lexicon:
    """Per dimension, `U+` at or above the mean of its positive values, and `B-` likewise below zero."""
    vectors = unit_vectors(source)
    upper = vectors.clip(min=0).sum(0) / (vectors > 0).sum(0).clip(min=1)
    lower = vectors.clip(max=0).sum(0) / (vectors < 0).sum(0).clip(min=1)
    names = [f"{dimension}:{sign}" for sign in ("U+", "B-") for dimension in range(vectors.shape[1])]
    marks = np.hstack([(vectors >= upper) & (vectors > 0), (vectors <= lower) & (vectors < 0)])
    return _from_marks(source, names, [marks])


def top_prototypes(
    sentences: Iterable[Sentence], count: int, lower_case: bool = False
) -> dict[str, list[str]]:
    """For each BIO tag, the `count` words of highest normalised pointwise mutual information with it."""
    pairs: Counter[tuple[str, str]] = Counter()
    for sentence in sentences:
        tokens = map(str.lower, sentence.tokens) if lower_case else sentence.tokens
        pairs.update(zip(tags_from_spans(sentence.spans, len(sentence.tokens)), tokens, strict=True))
    tags: Counter[str] = Counter()
    words: Counter[str] = Counter()
    for (tag, word), n in pairs.items():
        tags[tag] += n
        words[word] += n
    total = pairs.total()

    def npmi(pair: tuple[str, str]) -> float:
        n = pairs[pair]
        return log(n * total / (tags[pair[0]] * words[pair[1]])) / -log(n / total) if n < total else 1.0

    best: dict[str, list[str]] = {tag: [] for tag in sorted(tags, key=lambda tag: (tag[2:], tag))}
    for tag, word in sorted(pairs, key=npmi, reverse=True):
        if len(best[tag]) < count:
            best[tag].append(word)
    return best


def near_prototypes(source: Lexicon, prototypes: Iterable[str], threshold: float) -> Lexicon:
    """Each word's values are the prototypes whose cosine with it passes `threshold`."""
    rows = {
        word: row
        for word in prototypes
        if (row := source.aliases.get(word, source.rows.get(word))) is not None
    }
    vectors = unit_vectors(source)
    centres = vectors[list(rows.values())].T
    marks = (
        vectors[start : start + _BLOCK] @ centres > threshold for start in range(0, len(vectors), _BLOCK)
    )
    return _from_marks(source, list(rows), marks)


def unit_vectors(source: Lexicon) -> np.ndarray:
    """A dense lexicon's vectors as float32, of length 1."""
    assert source.vectors is not None
    vectors = source.vectors.astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(min=1)


def _from_marks(source: Lexicon, names: list[str], blocks: Iterable[np.ndarray]) -> Lexicon:
    """A lexicon over the words of `source`, from blocks of a Boolean matrix of shape (rows, names)."""
    sizes, ids = zip(*((block.sum(1), block.nonzero()[1].astype(np.int32)) for block in blocks), strict=True)
    starts = np.concatenate([[0], *sizes]).cumsum(dtype=np.int32)
    return replace(source, values=names, value_starts=starts, value_ids=np.concatenate(ids), vectors=None)
