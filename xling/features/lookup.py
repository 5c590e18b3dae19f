"""Looks words up in a model's lexicons, and spreads what they say into value ids."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from xling.compiled import compiled
from xling.features.layout import DIMENSION, EDGE, MISSING, Kind
from xling.features.values import Numbering
from xling.hashing import find_all
from xling.representations.lexicon import VECTOR_LENGTH, Lexicon
from xling.text.string_keys import string_keys

EDGE_ROW = -2
"""The row of a word that is missing is -1."""
_CAPITAL_HANDICAP = 2.5  # ordinary words also take capitals, in titles and to open sentences


class Lookup:
    """The lexicons of some kinds, for text in the language `code`. `ids` numbers the values of a kind."""

    def __init__(self, lexicons: Sequence[tuple[Kind, Lexicon]], code: str, ids: Numbering) -> None:
        self.lexicons, self._code = [lexicon for _, lexicon in lexicons], code
        self._searches = []
        for _, group in groupby(enumerate(self.lexicons), lambda pair: _index_key(pair[1])):
            (first, lexicon), *same = group
            tables = lexicon.rows.table, lexicon.aliases.table
            self._searches.append((first, first + 1 + len(same), *tables, lexicon.language == code))
        # All lexicons end to end. Each has rows for the edge and for a missing word before its own.
        starts, values, places = [np.zeros(1, np.int64)], [np.zeros(0, np.int32)], []
        vectors, dimension_ids = [np.zeros(0, np.int8)], [np.zeros(0, np.int32)]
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

    def fill(self, written: list[str], readings: list[str], rows: np.ndarray) -> None:
        """Write the row of each word in each lexicon."""
        if not self.lexicons:
            return
        words = written + readings
        keys = string_keys(words + [word.title() if word.isupper() else word.lower() for word in words])
        for first, last, *search in self._searches:
            _search(*search, keys, rows[first:last])

    def expand(
        self, table: np.ndarray, joint_kinds: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """From rows of value ids, then lexicon rows, to the arrays of `Described`."""
        return _expand(table, joint_kinds, *self._tables)

    def usual_case(self, words: list[str]) -> list[str]:
        """The commonest way to write each lower-cased word, by its rank among the word vectors."""
        lexicon = next((lexicon for lexicon in self.lexicons if lexicon.vectors is not None), None)
        if lexicon is None:
            return words
        forms = [*map(str.capitalize, words), *words, *map(str.upper, words), *map(str.title, words)]
        preferred = lexicon.rows if lexicon.language == self._code else lexicon.aliases
        chosen = _commonest(preferred.table, lexicon.rows.table, string_keys(forms))
        return [forms[i] for i in chosen.tolist()]


def _index_key(lexicon: Lexicon) -> tuple[int, int, str | None]:
    """The same for lexicons that share their words, as vectors and their clusters do."""
    return id(lexicon.rows), id(lexicon.aliases) if lexicon.aliases else 0, lexicon.language


@compiled
def _search(words: np.ndarray, aliases: np.ndarray, own: bool, keys: np.ndarray, rows: np.ndarray) -> None:
    """Fill every line of `rows` alike. `keys` has the words as written, as read, and both recased.

    A word that the lexicon lacks is tried in its other language, and then with fewer capitals.
    """
    count = rows.shape[1]
    found = np.empty((3, count), np.int32)
    for n, form in enumerate((0, 1, 2) if own else (1, 1, 3)):
        find_all(aliases if n == int(own) else words, keys[form * count : (form + 1) * count], found[n])
    for i in range(count):
        row = found[0, i] if found[0, i] >= 0 else found[1, i] if found[1, i] >= 0 else found[2, i]
        for line in range(len(rows)):
            rows[line, i] = row


@compiled
def _commonest(preferred: np.ndarray, words: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Where each word's best form stands in `keys`. That has four forms of each, the second in lower case."""
    count = len(keys) // 4
    chosen, ranks = np.arange(count), np.empty(len(keys), np.int32)
    for table in (words, preferred):
        find_all(table, keys, ranks)
        for word in range(count):
            best = np.inf
            for i in range(word, len(keys), count):
                rank = ranks[i] * (1.0 if keys[i] == keys[count + word] else _CAPITAL_HANDICAP)
                if 0 <= rank < best:
                    best, chosen[word] = rank, i
    return chosen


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
    types, single = table.shape[1], len(table) - len(places)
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
