"""Describes word types: the only place where features are strings."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from xling.compiled import compiled
from xling.corpus.sentence import Sentence
from xling.errors import XlingError
from xling.features.language import FALSE_FRIEND, Language
from xling.features.layout import EDGE, Kind, Layout
from xling.features.slots import CAPITAL, CONNECTOR, FOREIGN, NATIVE, QUOTE, SOME_LOWER, SOME_UPPER
from xling.features.templates import QUOTES, find_template
from xling.representations.lexicon import VECTOR_LENGTH, Lexicon
from xling.text.keys import lookup_key
from xling.text.rules import Rules

Vocabulary = dict[str, dict[str, int]]
"""Kind, then value, to an id. Ids run from 0 across all kinds."""

COLUMN_SEPARATOR = "\x1f"
MISSING = "<missing>"
DIMENSION = "dimension "
_CAPITAL_HANDICAP = 2.5  # ordinary words also take capitals, in titles and to open sentences


class Described(NamedTuple):
    """Word types as a sparse matrix: type t has `values[starts[t]:starts[t + 1]]`, with `strengths`."""

    starts: np.ndarray
    values: np.ndarray
    strengths: np.ndarray
    parts: np.ndarray
    """Shape (types, joint kinds): the values that joint features combine."""
    traits: np.ndarray
    """The flags of `slots.py`."""


def type_keys(sentence: Sentence, columns: int) -> Sequence[str]:
    """What identifies each token's type: its word, and any columns that the features use."""
    if not columns:
        return sentence.tokens
    if len(sentence.columns) < columns:
        raise XlingError(f"These features need {columns} column(s), such as POS, between token and tag.")
    return [
        COLUMN_SEPARATOR.join(row) for row in zip(sentence.tokens, *sentence.columns[:columns], strict=True)
    ]


class Describer:
    """Turns words of one language into value ids. With `grow`, new values join the vocabulary."""

    def __init__(
        self,
        layout: Layout,
        vocabulary: Vocabulary,
        lexicons: Mapping[str, Lexicon],
        source_rules: Rules,
        code: str,
        language: Language,
        caseless: bool = False,
        grow: bool = False,
    ) -> None:
        self._layout, self._vocabulary, self._grow = layout, vocabulary, grow
        self.code, self._language, self._caseless = code, language, caseless
        for kind in layout.kinds:
            vocabulary.setdefault(kind.name, {})
        self._single = [kind for kind in layout.kinds if not kind.setting.lexicon]
        self._functions = {
            kind.name: (template, template.make(source_rules, kind.length))
            for kind in self._single
            if kind.template
            for template in [find_template(kind.template)]
        }
        self._lexicons = [
            (kind, lexicons[kind.setting.lexicon]) for kind in layout.kinds if kind.setting.lexicon
        ]
        self._indexes = {_index_key(lexicon): lexicon for _, lexicon in self._lexicons}
        self._traits = dict.fromkeys(source_rules.connectors, CONNECTOR) | dict.fromkeys(QUOTES, QUOTE)
        self._functional = frozenset(source_rules.function_words)
        self._joint_kinds = np.array(layout.joint_kinds, np.int64)
        self._tables = self._lexicon_tables()

    def describe(self, tokens: Sequence[str], with_edge: bool = False) -> Described:
        """One row per token, after a row for the edge of the sentence if asked."""
        columns = [token.split(COLUMN_SEPARATOR) for token in tokens] if self._layout.columns else []
        written, readings = self.read([row[0] for row in columns] if columns else tokens)
        spellings = [reading.rstrip(FALSE_FRIEND) for reading in readings]
        forms = {"written": written, "word": readings, "spelling": spellings}
        cells: list[Iterable[int]] = []
        for kind in self._single:
            if kind.setting.column:
                cells.append(self._ids(kind, [row[kind.setting.column] for row in columns]))
                continue
            template, function = self._functions[kind.name]
            form = "written" if kind.setting.as_written else "word" if template.is_word else "spelling"
            if template.lower:
                form, cased = f"lower {form}", forms[form]
                if form not in forms:
                    forms[form] = list(map(str.lower, cased))
            cells.append(self._ids(kind, map(function, forms[form])))
        rows = {key: self._rows(lexicon, written, readings) for key, lexicon in self._indexes.items()}
        cells += [rows[_index_key(lexicon)] for _, lexicon in self._lexicons]
        traits = map(self._traits_of, written, readings)
        kinds = len(cells)
        table = np.fromiter(chain(*cells, traits), np.int32, (kinds + 1) * len(tokens)).reshape(kinds + 1, -1)
        if with_edge:
            edge = [
                *chain(*(self._ids(kind, [EDGE]) for kind in self._single)),
                *[-2] * len(self._lexicons),
                0,
            ]
            table = np.column_stack([np.array(edge, np.int32), table])
        return Described(*_expand(table, self._joint_kinds, *self._tables), table[-1].astype(np.uint8))

    def read(self, tokens: Sequence[str]) -> tuple[list[str], list[str]]:
        """Each token's look-up key, and the source word that the model reads it as."""
        written = [t if t.isalnum() and t.isascii() else self._key(t) for t in tokens]
        if self._caseless:
            written = [self._usual_case(word.lower()) for word in written]
        return written, list(map(self._language.read, written)) if self._language.readings else written

    def _traits_of(self, word: str, reading: str) -> int:
        if word.islower():
            if reading == word:
                return SOME_LOWER | self._traits.get(word, 0)
            if reading.endswith(FALSE_FRIEND):
                return SOME_LOWER | FOREIGN | self._traits.get(word, 0)
            return SOME_LOWER | (0 if word in self._functional else NATIVE) | self._traits.get(reading, 0)
        if word.isupper():
            return SOME_UPPER | CAPITAL * word[0].isupper()
        if word[:1].isalpha():
            return SOME_LOWER | SOME_UPPER | CAPITAL * word[0].isupper()
        return self._traits.get(word, 0)

    def _key(self, token: str) -> str:
        key = lookup_key(token)
        if key == "'":  # alone, it is a quotation mark
            return '"'
        if "\n" in token or "\r" in token:  # `Vila-/seca` was cut at a hyphen of its own
            hyphenated = lookup_key("".join(token.split()))
            known = [self._language.readings, *(lexicon.rows for _, lexicon in self._lexicons)]
            if any(hyphenated in words for words in known) and not any(key in words for words in known):
                return hyphenated
        return key

    def _usual_case(self, word: str) -> str:
        """The commonest way to write a lower-cased word, by its rank among the word vectors."""
        for _, lexicon in self._lexicons:
            if lexicon.vectors is not None:
                rows = lexicon.rows if lexicon.language == self.code else lexicon.aliases or lexicon.rows
                forms = [word.capitalize(), word, word.upper(), word.title()]
                ranks = {f: rows[f] for f in forms if f in rows} or {
                    f: lexicon.rows[f] for f in forms if f in lexicon.rows
                }
                return min(
                    ranks, key=lambda f: ranks[f] * (1 if f == word else _CAPITAL_HANDICAP), default=forms[0]
                )
        return word

    def _rows(self, lexicon: Lexicon, written: list[str], readings: list[str]) -> list[int]:
        """Each word's row in a lexicon, or -1. A word that it lacks is tried with fewer capitals."""
        rows, aliases = lexicon.rows.get, lexicon.aliases.get
        words = written if lexicon.language == self.code else readings
        if not lexicon.aliases:
            found = map(rows, words)
        elif lexicon.language == self.code:
            found = map(rows, words, map(aliases, readings))
        else:
            found = map(aliases, readings, map(rows, words))
        return [
            row
            if row is not None
            else -1
            if word.islower()
            else rows(word.title() if word.isupper() else word.lower(), -1)
            for row, word in zip(found, words, strict=True)
        ]

    def _ids(self, kind: Kind, values: Iterable[str | None]) -> Iterable[int]:
        ids: dict = self._vocabulary[kind.name]
        if self._grow:
            values = list(values)
            new = [value for value in dict.fromkeys(values) if value is not None and value not in ids]
            size = sum(map(len, self._vocabulary.values()))
            ids.update(zip(new, range(size, size + len(new)), strict=True))
        return map(ids.get, values, repeat(-1))

    def _lexicon_tables(self) -> tuple[np.ndarray, ...]:
        """All lexicons end to end, for `_expand`. Each has rows for the edge and for a missing word first."""
        starts, ids, dimension_ids = [np.zeros(1, np.int64)], [np.zeros(0, np.int32)], [np.zeros(0, np.int32)]
        vectors, scales, places = [np.zeros(0, np.int8)], [], []
        for kind, lexicon in self._lexicons:
            names = np.fromiter(self._ids(kind, [EDGE, MISSING, *lexicon.values]), np.int32)
            dense = np.zeros((0, 0), np.int8) if lexicon.vectors is None else lexicon.vectors
            sizes = np.diff(lexicon.value_starts)
            sizes = np.concatenate([[1, 1], sizes, np.zeros(max(len(dense) - len(sizes), 0), np.int64)])
            before = sum(map(len, starts)) + 1, sum(map(len, vectors)), sum(map(len, dimension_ids))
            places.append([*before, dense.shape[1]])
            starts.append(starts[-1][-1] + np.cumsum(sizes))
            ids.append(np.concatenate([names[:2], names[2:][lexicon.value_ids]]))
            dimensions = [f"{DIMENSION}{d}" for d in range(dense.shape[1])]
            dimension_ids.append(np.fromiter(self._ids(kind, dimensions), np.int32))
            vectors.append(dense.ravel())
            scales.append(kind.setting.scale / VECTOR_LENGTH)
        joined = map(np.concatenate, (starts, ids, vectors, dimension_ids))
        return np.array(places, np.int64).reshape(-1, 4), *joined, np.array(scales, np.float32)


def _index_key(lexicon: Lexicon) -> tuple[int, int, str | None]:
    """The same for lexicons that share their words, as vectors and their clusters do."""
    return id(lexicon.rows), id(lexicon.aliases) if lexicon.aliases else 0, lexicon.language


@compiled
def _expand(
    table: np.ndarray,
    joint_kinds: np.ndarray,
    places: np.ndarray,
    row_starts: np.ndarray,
    row_values: np.ndarray,
    vectors: np.ndarray,
    dimension_ids: np.ndarray,
    scales: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """From value ids and lexicon rows, shape (kinds + 1, types), to the arrays of `Described`."""
    types, single = table.shape[1], len(table) - 1 - len(places)
    room = single * types
    for n in range(len(places)):
        for t in range(types):
            row = places[n, 0] + table[single + n, t]
            room += row_starts[row + 1] - row_starts[row] + places[n, 3]
    starts, parts = np.zeros(types + 1, np.int64), np.empty((types, len(joint_kinds)), np.int32)
    values, strengths = np.empty(room, np.int32), np.ones(room, np.float32)
    size = 0
    for t in range(types):
        for k in range(single):
            values[size] = table[k, t]
            size += table[k, t] >= 0
        for n in range(len(places)):
            row, dimensions = table[single + n, t], places[n, 3]
            for i in range(row_starts[places[n, 0] + row], row_starts[places[n, 0] + row + 1]):
                values[size] = row_values[i]
                size += row_values[i] >= 0
            for d in range(dimensions if row >= 0 else 0):
                if dimension_ids[places[n, 2] + d] >= 0:
                    values[size] = dimension_ids[places[n, 2] + d]
                    strengths[size] = vectors[places[n, 1] + row * dimensions + d] * scales[n]
                    size += 1
        starts[t + 1] = size
        for j, k in enumerate(joint_kinds):
            parts[t, j] = table[k, t]
            if k >= single:  # a lexicon takes part with its first value
                row = places[k - single, 0] + table[k, t]
                parts[t, j] = row_values[row_starts[row]] if row_starts[row + 1] > row_starts[row] else -1
    return starts, values[:size], strengths[:size], parts
