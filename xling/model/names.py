"""A user's list of known names, which wins over the model wherever one of them stands whole."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np

from xling.errors import XlingError
from xling.model.decoder import Found
from xling.text.tokeniser import Tokeniser, Tokens
from xling.text.word_types import word_types

Names = Mapping[str, str | Sequence[str]]
"""Each name's label, or the labels among which the model is to choose."""
NOT_A_NAME = "O"

_OUTSIDE = -1
_DOUBT = 0.2  # a probability of O at which a token may well not be part of a name
_Words = tuple[str, ...]


class KnownNames:
    """Matches names in any case, longest first. `labels` gains the list's new labels.

    Among words with capitals, `ordinary` words in lower case (`la caixa`, for a listed `La Caixa`) match only
    if the model too sees a name there.
    """

    def __init__(
        self, names: Names, tokeniser: Tokeniser, labels: list[str], ordinary: Collection[str]
    ) -> None:
        listed = {name: _checked_labels(name, own) for name, own in names.items()}
        labels += sorted({label for own in listed.values() for label in own} - {*labels, NOT_A_NAME})
        numbers = {label: n for n, label in enumerate(labels)} | {NOT_A_NAME: _OUTSIDE}
        self._key, self._ordinary = tokeniser.rules.key, frozenset(ordinary)
        self._as_listed: dict[_Words, list[int]] = {}
        self._any_case: dict[_Words, list[int]] = {}
        self._longest: dict[str, int] = {}
        # Case can change how a name is split, as it does for `J. V. Foix`.
        spellings = (self._split([*map(recase, listed)], tokeniser) for recase in (str, str.lower, str.upper))
        for own, *forms in zip(listed.values(), *spellings, strict=True):
            folded = {tuple(map(str.casefold, form)) for form in forms if form}
            for table, words in [(self._as_listed, forms[0]), *((self._any_case, words) for words in folded)]:
                table[words] = [*dict.fromkeys([*table.get(words, ()), *map(numbers.__getitem__, own)])]
            for words in folded:
                self._longest[words[0]] = max(self._longest.get(words[0], 0), len(words))

    def apply(self, tokens: Tokens, found: Found, probabilities: Callable[[], np.ndarray]) -> Found:
        """Add the matches. A longer predicted name that contains one (`Ajuntament de Reus`) stays.

        Where no capitals show that name's extent, it stays only if the model is sure of the rest of it.
        `probabilities` gives that of each of the model's labels at each token, with O last.
        """
        predicted, owner = found.spans.tolist(), np.full(len(tokens.starts), -1)
        for n, (start, end, _) in enumerate(predicted):
            owner[start:end] = n
        keep, added = np.ones(len(predicted) + 1, bool), []
        for start, end, labels in self._matches(tokens, owner):
            n = owner[start]
            if n >= 0 and n == owner[end - 1]:
                first, last, label = predicted[n]
                if (first, last) == (start, end):
                    if labels[1:] and label in labels:
                        continue
                else:
                    text = tokens.text[tokens.starts[first] : tokens.ends[last - 1]]
                    rest = [*range(first, start), *range(end, last)]
                    if not (text.islower() or text.isupper()) or probabilities()[rest, -1].max() < _DOUBT:
                        continue
            keep[owner[start:end]] = False
            label, sure = _likeliest(labels, probabilities()[start:end]) if labels[1:] else (labels[0], 1.0)
            if label != _OUTSIDE:
                added.append((start, end, label, sure))
        new = np.array(added, float).reshape(-1, 4)
        spans = np.vstack([found.spans[keep[:-1]], new[:, :3].astype(np.int32)])
        order = np.argsort(spans[:, 0])
        if found.confidences is None:
            return Found(spans[order], None)
        return Found(spans[order], np.append(found.confidences[keep[:-1]], new[:, 3])[order])

    def _matches(self, tokens: Tokens, owner: np.ndarray) -> Iterator[tuple[int, int, list[int]]]:
        types, keys = word_types(tokens, self._key)
        folded = [key.casefold() for key in keys]
        longest = np.array([self._longest.get(key, 0) for key in folded], int)[types]
        numbers, bounds, done = types.tolist(), tokens.bounds.tolist(), 0
        capitals = np.append(0, np.cumsum(np.array([key != key.lower() for key in keys], int)[types]))
        for start in np.flatnonzero(longest).tolist():
            s = bisect_right(bounds, start)
            for end in range(min(start + longest[start], bounds[s]), start, -1) if start >= done else ():
                labels = self._any_case.get(tuple(folded[t] for t in numbers[start:end]))
                if not labels:
                    continue
                words = tuple(keys[t] for t in numbers[start:end])
                plain = (
                    words not in self._as_listed
                    and capitals[end] == capitals[start]
                    and capitals[bounds[s]] > capitals[bounds[s - 1]]
                    and self._ordinary.issuperset(words)
                )
                if not plain or owner[start:end].max() >= 0:
                    yield start, end, self._as_listed.get(words, labels)
                    done = end
                    break

    def _split(self, names: list[str], tokeniser: Tokeniser) -> list[_Words]:
        ends = [end - 1 for end in accumulate(len(name) + 1 for name in names)]
        tokens = tokeniser.scan("\n".join(names), ends)
        types, keys = word_types(tokens, self._key)
        words, cuts = [keys[t] for t in types.tolist()], np.searchsorted(tokens.starts, ends).tolist()
        return [tuple(words[first:last]) for first, last in pairwise([0, *cuts])]


def _checked_labels(name: object, given: object) -> list[str]:
    labels: list = list(given) if isinstance(given, list | tuple) else [given]
    if not isinstance(name, str) or not labels or not all(isinstance(one, str) and one for one in labels):
        raise XlingError(
            f"Known names map text to labels, as in {{'Reus': 'LOC'}}, not {name!r} to {given!r}."
        )
    return labels


def _likeliest(labels: list[int], probabilities: np.ndarray) -> tuple[int, float]:
    """One of `labels` for some tokens, and its share. One new to the model stands for all the types left."""
    *types, outside = probabilities.mean(0).tolist()
    rest = sum(chance for label, chance in enumerate(types) if label not in labels)
    chances = [outside if n == _OUTSIDE else types[n] if n < len(types) else rest for n in labels]
    best = chances.index(max(chances))
    return labels[best], chances[best] / sum(chances) if any(chances) else 1 / len(labels)
