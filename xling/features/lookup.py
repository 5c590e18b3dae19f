"""Looks words up in a model's lexicons, and spreads what they say into value ids."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from xling.compiled import compiled
from xling.features.layout import DIMENSION, EDGE, MISSING, Kind
from xling.representations.lexicon import VECTOR_LENGTH, Lexicon

EDGE_ROW, MISSING_ROW = -2, -1
_CAPITAL_HANDICAP = 2.5  # ordinary words also take capitals, in titles and to open sentences


class Lookup:
    """The lexicons of some kinds, for text in the language `code`. `ids` numbers the values of a kind."""

    def __init__(
        self,
        lexicons: Sequence[tuple[Kind, Lexicon]],
        code: str,
        ids: Callable[[Kind, list[str]], Iterable[int]],
    ) -> None:
        self.lexicons, self._code = [lexicon for _, lexicon in lexicons], code
        self._keys = list(map(_index_key, self.lexicons))
        self._indexes = dict(zip(self._keys, self.lexicons, strict=True))
        # All lexicons end to end. Each has rows for the edge and for a missing word before its own.
        starts, values, dimension_ids = (
            [np.zeros(1, np.int64)],
            [np.zeros(0, np.int32)],
            [np.zeros(0, np.int32)],
        )
        vectors, places = [np.zeros(0, np.int8)], []
        for kind, lexicon in lexicons:
            names = np.fromiter(ids(kind, [EDGE, MISSING, *lexicon.values]), np.int32)
            dense = np.zeros((0, 0), np.int8) if lexicon.vectors is None else lexicon.vectors
            sizes = np.diff(lexicon.value_starts)
            sizes = np.concatenate([[1, 1], sizes, np.zeros(max(len(dense) - len(sizes), 0), np.int64)])
            before = sum(map(len, starts)) + 1, sum(map(len, vectors)), sum(map(len, dimension_ids))
            places.append([*before, dense.shape[1]])
            starts.append(starts[-1][-1] + np.cumsum(sizes))
            values.append(np.concatenate([names[:2], names[2:][lexicon.value_ids]]))
            dimensions = [f"{DIMENSION}{d}" for d in range(dense.shape[1])]
            dimension_ids.append(np.fromiter(ids(kind, dimensions), np.int32))
            vectors.append(dense.ravel())
        self._tables = (
            np.array(places, np.int64).reshape(-1, 4),
            np.concatenate(starts),
            np.concatenate(values),
            vectors[1] if len(vectors) > 1 and not any(map(len, vectors[2:])) else np.concatenate(vectors),
            np.concatenate(dimension_ids),
            np.array([kind.setting.scale / VECTOR_LENGTH for kind, _ in lexicons], np.float32),
        )

    def rows(self, written: list[str], readings: list[str]) -> list[list[int]]:
        """For each lexicon, the row of each word."""
        found = {key: self._rows(lexicon, written, readings) for key, lexicon in self._indexes.items()}
        return [found[key] for key in self._keys]

    def expand(
        self, table: np.ndarray, joint_kinds: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """From rows of value ids, then lexicon rows, then traits, to the arrays of `Described`."""
        return _expand(table, joint_kinds, *self._tables)

    def usual_case(self, word: str) -> str:
        """The commonest way to write a lower-cased word, by its rank among the word vectors."""
        lexicon = next((lexicon for lexicon in self.lexicons if lexicon.vectors is not None), None)
        if lexicon is None:
            return word
        forms = [word.capitalize(), word, word.upper(), word.title()]
        for rows in [lexicon.rows] if lexicon.language == self._code else [lexicon.aliases, lexicon.rows]:
            if ranks := {f: rows[f] * (1 if f == word else _CAPITAL_HANDICAP) for f in forms if f in rows}:
                return min(ranks, key=ranks.__getitem__)
        return forms[0]

    def _rows(self, lexicon: Lexicon, written: list[str], readings: list[str]) -> list[int]:
        """A word that the lexicon lacks is tried in its other language, and then with fewer capitals."""
        rows, aliases = lexicon.rows.get, lexicon.aliases.get
        words = written if lexicon.language == self._code else readings
        found = list(map(rows, words))
        if lexicon.aliases and lexicon.language == self._code:
            found = [
                aliases(reading) if row is None else row for row, reading in zip(found, readings, strict=True)
            ]
        elif lexicon.aliases:
            found = list(map(aliases, readings, found))
        return [
            row
            if row is not None
            else MISSING_ROW
            if word.islower()
            else rows(word.title() if word.isupper() else word.lower(), MISSING_ROW)
            for row, word in zip(found, words, strict=True)
        ]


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
