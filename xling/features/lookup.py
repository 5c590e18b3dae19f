"""Looks words up in a model's lexicons, and spreads what they say into value ids."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from xling.compiled import compiled
from xling.features.layout import DIMENSION, EDGE, MISSING, Kind
from xling.features.values import Numbering
from xling.hashing import find, find_all
from xling.representations.lexicon import VECTOR_LENGTH, Lexicon
from xling.text.characters import FORMS, LOWERED
from xling.text.strings import (
    CAPITALISED,
    LOWER_CASE,
    TITLE_CASE,
    UPPER_CASE,
    Strings,
    case_flags,
    is_upper,
    keys_of,
    recase,
    recased_key,
)

EDGE_ROW = -2
"""The row of a word that is missing is -1."""
_CAPITAL_HANDICAP = 2.5  # ordinary words also take capitals, in titles and to open sentences


class Lookup:
    """The lexicons of some kinds. `ids` numbers the values of a kind."""

    def __init__(self, lexicons: Sequence[tuple[Kind, Lexicon]], ids: Numbering) -> None:
        self.lexicons = [lexicon for _, lexicon in lexicons]
        self._searches = []
        for _, group in groupby(enumerate(self.lexicons), lambda pair: _index_key(pair[1])):
            (first, lexicon), *same = group
            tables = lexicon.rows.table, lexicon.aliases.table
            self._searches.append((first, first + 1 + len(same), *tables, lexicon.language))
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
        dense = vectors[1] if len(vectors) > 1 and not any(map(len, vectors[2:])) else np.concatenate(vectors)
        dense.flags.writeable = False  # as those of a stored model are, so that `_expand` is compiled once
        self._tables = (
            np.array(places, np.int64).reshape(-1, 4),
            np.concatenate(starts),
            np.concatenate(values),
            dense,
            np.concatenate(dimension_ids),
            np.array([kind.setting.scale / VECTOR_LENGTH for kind, _ in lexicons], np.float32),
        )

    def fill(self, written: Strings, read: Strings, code: str, rows: np.ndarray) -> None:
        """Write the row of each word in each lexicon, for text in the language `code`."""
        for first, last, words, aliases, language in self._searches:
            _search(words, aliases, written, read, language == code, FORMS, rows[first:last])

    def expand(
        self, table: np.ndarray, joint_kinds: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """From rows of value ids, then lexicon rows, to the arrays of `Described`."""
        return _expand(table, joint_kinds, *self._tables)

    def usual_case(self, words: Strings, code: str) -> Strings:
        """The commonest way to write each word, by its rank among the word vectors. With none, lower case."""
        lexicon = next((lexicon for lexicon in self.lexicons if lexicon.vectors is not None), None)
        if lexicon is None:
            return FORMS[words[0], LOWERED], words[1]
        preferred = lexicon.rows if lexicon.language == code else lexicon.aliases
        return _usual_case(words, preferred.table, lexicon.rows.table, FORMS), words[1]


def _index_key(lexicon: Lexicon) -> tuple[int, int, str | None]:
    """The same for lexicons that share their words, as vectors and their clusters do."""
    return id(lexicon.rows), id(lexicon.aliases) if lexicon.aliases else 0, lexicon.language


@compiled
def _search(
    words: np.ndarray,
    aliases: np.ndarray,
    written: Strings,
    read: Strings,
    own: bool,
    forms: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Fill every line of `rows` alike. A lexicon is in the text's `own` language, or else in the source's.

    A word that it lacks is tried in its other language, and then with fewer capitals.
    """
    codes, offsets = asked = written if own else read
    keys, scratch = keys_of(asked), np.empty_like(codes)
    direct, translated, recased = np.empty((3, len(keys)), np.int32)
    find_all(words, keys, direct)
    find_all(aliases, keys_of(read) if own else keys, translated)
    first, second = (direct, translated) if own else (translated, direct)
    for n in range(len(keys)):
        if first[n] < 0 and second[n] < 0:
            in_capitals = is_upper(case_flags(codes, offsets[n], offsets[n + 1], forms))
            case = TITLE_CASE if in_capitals else LOWER_CASE
            keys[n] = recased_key(codes, offsets[n], offsets[n + 1], case, forms, scratch)
    find_all(words, keys, recased)
    for n in range(len(keys)):
        for line in range(len(rows)):
            rows[line, n] = first[n] if first[n] >= 0 else second[n] if second[n] >= 0 else recased[n]


@compiled
def _usual_case(strings: Strings, preferred: np.ndarray, words: np.ndarray, forms: np.ndarray) -> np.ndarray:
    """The code points of each string in its commonest case among the `preferred` words, or else the rest."""
    codes, offsets = strings
    out, scratch = np.zeros_like(codes), np.empty_like(codes)
    for n in range(len(offsets) - 1):
        start, end, chosen = offsets[n], offsets[n + 1], CAPITALISED
        for table in (words, preferred):
            best = np.inf
            for case in (CAPITALISED, LOWER_CASE, UPPER_CASE, TITLE_CASE):
                row = find(table, recased_key(codes, start, end, case, forms, scratch))
                rank = row * (1.0 if case == LOWER_CASE else _CAPITAL_HANDICAP)
                if 0 <= rank < best:
                    best, chosen = rank, case
        recase(codes, start, end, chosen, forms, out, start)
    return out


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
            ids, vector = dimension_ids[places[n, 2] :], vectors[places[n, 1] + max(row, 0) * dimensions :]
            for d in range(dimensions if row >= 0 else 0):
                if ids[d] >= 0:
                    values[np.uint64(size)], strengths[np.uint64(size)] = ids[d], vector[d] * scales[n]
                    size += 1
        starts[t + 1] = size
        for j, k in enumerate(joint_kinds):
            parts[t, j] = table[k, t]
            if k >= single:  # a lexicon takes part with its first value
                row = places[k - single, 0] + table[k, t]
                parts[t, j] = row_values[row_starts[row]] if row_starts[row + 1] > row_starts[row] else -1
    return starts, values[:size], strengths[:size], parts
