"""A user's list of known names, which wins over the model wherever one of them stands whole."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np

from xling.model.decoder import Found
from xling.text.keys import lookup_key
from xling.text.tokeniser import Tokeniser, Tokens


class KnownNames:
    """Matches names as listed or in capitals, longest first. `labels` gains the list's new labels."""

    def __init__(self, names: Mapping[str, str], tokeniser: Tokeniser, labels: list[str]) -> None:
        labels += sorted(set(names.values()) - set(labels))
        self._labels: dict[tuple[str, ...], int] = {}
        self._longest: dict[str, int] = {}
        for name, label in names.items():
            tokens = tokeniser.scan(name, [len(name)])
            words = _keys(tokens)
            for form in (tuple(words), tuple(word.upper() for word in words)) if words else ():
                self._labels.setdefault(form, labels.index(label))
                self._longest[form[0]] = max(self._longest.get(form[0], 0), len(form))

    def apply(self, tokens: Tokens, found: Found) -> Found:
        """Add the matches. A longer predicted name that contains one (`Ajuntament de Reus`) stays."""
        owner = np.full(len(tokens.starts), -1)
        for n, (start, end, _) in enumerate(found.spans.tolist()):
            owner[start:end] = n
        keep, added = np.ones(len(found.spans) + 1, bool), []
        for start, end, label in self._matches(tokens):
            n = owner[start]
            if n < 0 or n != owner[end - 1] or found.spans[n, 1] - found.spans[n, 0] == end - start:
                keep[owner[start:end]] = False
                added.append((start, end, label))
        spans = np.vstack([found.spans[keep[:-1]], np.array(added, np.int32).reshape(-1, 3)])
        order = np.argsort(spans[:, 0])
        if found.confidences is None:
            return Found(spans[order], None)
        return Found(spans[order], np.append(found.confidences[keep[:-1]], np.ones(len(added)))[order])

    def _matches(self, tokens: Tokens) -> Iterator[tuple[int, int, int]]:
        words = _keys(tokens)
        for start, limit in pairwise(tokens.bounds.tolist()):
            while start < limit:
                for end in range(min(start + self._longest.get(words[start], 0), limit), start, -1):
                    if (label := self._labels.get(tuple(words[start:end]))) is not None:
                        yield start, end, label
                        start = end - 1
                        break
                start += 1


def _keys(tokens: Tokens) -> list[str]:
    return [
        lookup_key(tokens.text[a:b])
        for a, b in zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True)
    ]
