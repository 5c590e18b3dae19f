"""Numbers the values of features: applies templates to words, and finds the results in a vocabulary."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import repeat
from operator import itemgetter

import numpy as np

from xling.compiled import compiled
from xling.features.language import FALSE_FRIEND, is_false_friend
from xling.features.layout import Kind
from xling.features.templates import Cut, Describe, find_template
from xling.features.traits import CONNECTOR, FUNCTION_WORD
from xling.hashing import find, find_all, mix, table_of
from xling.text.characters import FORMS
from xling.text.rules import Rules
from xling.text.strings import Strings, keys_of, packed, span_key, unpacked

Vocabulary = dict[str, dict[str, int]]
"""Kind, then value, to an id. Ids run from 0 across all kinds."""

_LONGEST_SQUEEZED = 40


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
    """Applies the kinds that are templates or columns. `listed` is `traits.listed_words` of the rules."""

    def __init__(self, kinds: Sequence[Kind], rules: Rules, listed: np.ndarray, ids: Numbering) -> None:
        self.kinds, self._listed, self._ids = kinds, listed, ids
        self._steps = [(n, kind, _step(kind, rules)) for n, kind in enumerate(kinds)]
        self._calls = [(n, kind, step) for n, kind, step in self._steps if not isinstance(step, Cut)]
        cuts = [(n, kind.setting.as_written, *step) for n, kind, step in self._steps if isinstance(step, Cut)]
        self._cuts = np.array(cuts, np.int64).reshape(-1, 2 + len(Cut._fields))

    def fill(self, written: Strings, read: Strings, columns: list[list[str]], ids: np.ndarray) -> None:
        """Write the id of each kind (rows) for each word."""
        spellings: dict[bool, list[str]] = {}
        for n, kind, step in self._steps if self._ids.grow else self._calls:
            words = written if kind.setting.as_written else read
            values: Iterable[str | None]
            if isinstance(step, Cut):
                values = unpacked(_cut(words, np.array(step, np.int64), self._listed, FORMS))
            elif isinstance(step, str):
                values = [step]
            elif kind.setting.column:
                values = map(step, columns)  # type: ignore[arg-type]
            else:
                if kind.setting.as_written not in spellings:
                    spellings[kind.setting.as_written] = [w.rstrip(FALSE_FRIEND) for w in unpacked(words)]
                values = map(step, spellings[kind.setting.as_written])
            ids[n] = [*self._ids(kind, values)]
        if not self._ids.grow:
            _find_cuts(written, read, self._cuts, self._listed, FORMS, self._table, ids)

    @cached_property
    def _table(self) -> np.ndarray:
        """The hash table of the values of the kinds that are cuts."""
        keys, ids = [np.zeros(0, np.int64)], [np.zeros(0, np.int32)]
        for n in self._cuts[:, 0].tolist():
            values = self._ids.vocabulary[self.kinds[n].name]
            keys.append(_value_keys(packed(values), n))
            ids.append(np.fromiter(values.values(), np.int32, len(values)))
        return table_of(np.concatenate(keys), np.concatenate(ids))


def _step(kind: Kind, rules: Rules) -> Cut | Describe | str:
    if kind.template is None:
        return itemgetter(kind.setting.column)
    return find_template(kind.template).make(rules, kind.length)


@compiled
def _cut(words: Strings, cut: np.ndarray, listed: np.ndarray, forms: np.ndarray) -> Strings:
    """The value of a `Cut` for each word."""
    form, first, last, squeeze, spare_listed, whole_word = cut[0], cut[1], cut[2], cut[3], cut[4], cut[5]
    codes, offsets = words
    out, places, size = np.empty(offsets[-1], np.int32), np.zeros(len(offsets), np.int64), 0
    for n in range(len(offsets) - 1):
        start, end = offsets[n], offsets[n + 1]
        end -= not whole_word and is_false_friend(codes, start, end)
        if spare_listed and max(find(listed, span_key(codes, start, end)), 0) & (CONNECTOR | FUNCTION_WORD):
            for i in range(start, end):
                out[size], size = codes[i], size + 1
        else:
            for i in range(
                max(start, end - last), min(end, start + (_LONGEST_SQUEEZED if squeeze else first))
            ):
                out[size] = forms[np.uint32(codes[i]), form]
                size += not (squeeze and size > places[n] and out[size] == out[size - 1])
            size = min(size, places[n] + first)
        places[n + 1] = size
    return out, places


@compiled
def _value_keys(values: Strings, kind: int) -> np.ndarray:
    keys = keys_of(values)
    for i in range(len(keys)):
        keys[i] = mix(keys[i], kind)
    return keys


@compiled
def _find_cuts(
    written: Strings,
    read: Strings,
    cuts: np.ndarray,
    listed: np.ndarray,
    forms: np.ndarray,
    table: np.ndarray,
    ids: np.ndarray,
) -> None:
    """Each row of `cuts` is a kind, whether it takes words as written, and a `Cut`."""
    for n in range(len(cuts)):
        values = _cut(written if cuts[n, 1] else read, cuts[n, 2:], listed, forms)
        find_all(table, _value_keys(values, cuts[n, 0]), ids[cuts[n, 0]])
