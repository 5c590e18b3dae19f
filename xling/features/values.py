"""Numbers the values of features: applies templates to words, and finds the results in a vocabulary."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from operator import itemgetter

import numpy as np

from xling.compiled import compiled
from xling.features.layout import Kind
from xling.features.templates import Describe, find_template
from xling.hashing import find_all, mix, table_of
from xling.text.rules import Rules
from xling.text.string_keys import end_to_end, span_key

Vocabulary = dict[str, dict[str, int]]
"""Kind, then value, to an id. Ids run from 0 across all kinds."""

_LOWER = "lower "


class Numbering:
    """The ids of values, or -1. With `grow`, new values join the vocabulary."""

    def __init__(self, vocabulary: Vocabulary, grow: bool) -> None:
        self.vocabulary, self.grow = vocabulary, grow

    def __call__(self, kind: Kind, values: Iterable[str | None]) -> Iterable[int]:
        ids: dict = self.vocabulary[kind.name]
        if self.grow:
            values = list(values)
            new = [value for value in dict.fromkeys(values) if value is not None and value not in ids]
            size = sum(map(len, self.vocabulary.values()))
            ids.update(zip(new, range(size, size + len(new)), strict=True))
        return map(ids.get, values, repeat(-1))


class TemplateValues:
    """Applies the kinds that are templates or columns. Those that only cut a word run in compiled code."""

    def __init__(self, kinds: Sequence[Kind], rules: Rules, ids: Numbering) -> None:
        self.kinds, self._ids = kinds, ids
        self._steps = [(kind, *_source_of(kind, rules)) for kind in kinds]
        self._lowered = {form for _, form, _ in self._steps if form.startswith(_LOWER)}
        numbered = list(enumerate(self._steps))
        self._calls = [(kind, form, how) for kind, form, how in self._steps if not isinstance(how, slice)]
        self._called = np.array([n for n, (_, _, how) in numbered if not isinstance(how, slice)], np.int64)
        cuts = [(n, form, how) for n, (_, form, how) in numbered if isinstance(how, slice)]
        self._cut_forms = list(dict.fromkeys(form for _, form, _ in cuts))
        self._cuts = np.array(
            [(n, self._cut_forms.index(form), *_limits(cut)) for n, form, cut in cuts], np.int64
        ).reshape(-1, 4)
        self._table = self._cut_values()

    def fill(self, given: Mapping[str, Sequence], ids: np.ndarray) -> None:
        """Write the id of each kind (rows) for each token, from its forms: see `_source_of`."""
        forms = {**given}
        for form in self._lowered:
            forms[form] = list(map(str.lower, given[form.removeprefix(_LOWER)]))
        if self._ids.grow:
            for kind, form, how in self._steps:
                self._ids(kind, map(itemgetter(how) if isinstance(how, slice) else how, forms[form]))
            self._table = self._cut_values()
        called = chain(*[self._ids(kind, map(function, forms[form])) for kind, form, function in self._calls])
        shape = len(self._calls), ids.shape[1]
        ids[self._called] = np.fromiter(called, np.int32, shape[0] * shape[1]).reshape(shape)
        words = [*chain(*[forms[form] for form in self._cut_forms])]
        _find_cuts(*end_to_end(words), self._cuts, self._table, ids)

    def _cut_values(self) -> np.ndarray:
        """The hash table of the values of the kinds that are cuts."""
        keys, ids = [np.zeros(0, np.int64)], [np.zeros(0, np.int32)]
        for n in self._cuts[:, 0].tolist():
            values = self._ids.vocabulary[self.kinds[n].name]
            keys.append(_cut_keys(*end_to_end(values), n, *_limits(slice(None))))
            ids.append(np.fromiter(values.values(), np.int32, len(values)))
        return table_of(np.concatenate(keys), np.concatenate(ids))


def _source_of(kind: Kind, rules: Rules) -> tuple[str, Describe | slice]:
    """Which form of a token a kind describes, and how.

    `written` is as in the text, `word` as the model reads it, and `spelling` that without the mark of a
    false friend.
    """
    if kind.template is None:
        return "columns", itemgetter(kind.setting.column)
    template = find_template(kind.template)
    form = "written" if kind.setting.as_written else "word" if template.is_word else "spelling"
    return _LOWER * template.lower + form, template.make(rules, kind.length)


def _limits(cut: slice) -> tuple[int, int]:
    return cut.start or 0, cut.stop or sys.maxsize


@compiled
def _cut_keys(codes: np.ndarray, lengths: np.ndarray, kind: int, start: int, stop: int) -> np.ndarray:
    """For each word, a key for `word[start:stop]` as a value of this kind. `start` is 0 or negative."""
    keys, at = np.empty(len(lengths), np.int64), 0
    for i, length in enumerate(lengths):
        first = max(length + start, 0) if start else 0
        keys[i] = mix(span_key(codes, at + first, at + min(length, stop)), kind)
        at += length
    return keys


@compiled
def _find_cuts(
    codes: np.ndarray, lengths: np.ndarray, cuts: np.ndarray, table: np.ndarray, ids: np.ndarray
) -> None:
    """Each of `cuts` is (kind, form, start, stop). The words are all tokens in one form, then the next."""
    count = ids.shape[1]
    for n in range(len(cuts)):
        kind, first, at = cuts[n, 0], cuts[n, 1] * count, 0
        for i in range(first):
            at += lengths[i]
        keys = _cut_keys(codes[at:], lengths[first : first + count], kind, cuts[n, 2], cuts[n, 3])
        find_all(table, keys, ids[kind])
