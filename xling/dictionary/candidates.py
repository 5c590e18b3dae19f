"""The pairs of words worth scoring, as rows of (source, target) word numbers."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

import numpy as np

from xling.dictionary.profiles import Profile

_MOST_FORMS = 30


def as_rows(pairs: Iterable[tuple[int, int]]) -> np.ndarray:
    """Pairs as an array of two columns."""
    return np.array(list(pairs), np.intp).reshape(-1, 2)


def with_neighbours(neighbours: np.ndarray) -> np.ndarray:
    """Each word number paired with each number in its row of `neighbours`."""
    return np.column_stack([np.repeat(np.arange(len(neighbours)), neighbours.shape[1]), neighbours.ravel()])


def _keys(pairs: np.ndarray) -> np.ndarray:
    return pairs[:, 0].astype(np.int64) << 32 | pairs[:, 1]


def among(pairs: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Which of `pairs` are in `others`."""
    return np.isin(_keys(pairs), _keys(others))


def distinct_words(groups: list[np.ndarray], source: Profile, target: Profile) -> np.ndarray:
    """The pairs of all groups, once each, without those of numbers and punctuation."""
    pairs = np.column_stack(np.divmod(np.unique(_keys(np.concatenate(groups))), 1 << 32))
    return pairs[source.translatable[pairs[:, 0]] & target.translatable[pairs[:, 1]]]


def spelt_alike(source: Profile, target: Profile) -> np.ndarray:
    """Tokens that both texts have."""
    return as_rows((at, target.index[word]) for at, word in enumerate(source.words) if word in target.index)


def inflections(lemmas: list[tuple[str, str]], source: Profile, target: Profile) -> Iterator[tuple[int, int]]:
    """Forms of two paired lemmas that end in the same letter: perros, gossos from perro, gos."""
    source_words, target_words = sorted(source.words), sorted(target.words)
    for source_lemma, target_lemma in lemmas:
        others = _forms(target_lemma, target_words)
        for word in _forms(source_lemma, source_words):
            yield from (
                (source.index[word], target.index[other]) for other in others if other[-1] == word[-1]
            )


def _forms(lemma: str, ordered: list[str]) -> list[str]:
    """The words that add a short ending to the stem of `lemma`."""
    stem = lemma[:-2] if lemma.endswith(("r", "re")) and len(lemma) > 4 else lemma.rstrip("aeiou")
    if len(stem) < 3:
        return []
    start = bisect_left(ordered, stem)
    near = ordered[start : start + 4 * _MOST_FORMS]
    return [w for w in near if w.startswith(stem) and w != lemma and len(w) <= len(lemma) + 3][:_MOST_FORMS]
