"""Numbers each distinct token, so that all later work is done once per word type."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from xling.compiled import compiled
from xling.hashing import empty_table, find_cell, first_cell, grown
from xling.simd import prefetch
from xling.text.strings import span_key

_AHEAD = 16  # a power of two


class Spans(Protocol):
    """Tokens as offsets into one text."""

    @property
    def text(self) -> str: ...
    @property
    def codes(self) -> np.ndarray: ...
    @property
    def starts(self) -> np.ndarray: ...
    @property
    def ends(self) -> np.ndarray: ...


class WordTypes:
    """Ids in order of first appearance. Tokens are told apart by a 64-bit hash."""

    def __init__(self, first_id: int = 0) -> None:
        self.count = first_id
        self._table = empty_table(1 << 10)

    def add(self, tokens: Spans) -> tuple[np.ndarray, np.ndarray]:
        """The id of every token, and the first token of each type that is new."""
        ids, known = np.empty(len(tokens.starts), np.int32), self.count
        firsts, done = np.empty(len(ids), np.int32), 0
        while True:
            arrays = tokens.codes, tokens.starts, tokens.ends, self._table, ids, firsts
            done, self.count = _number(*arrays, done, known, self.count)
            if done == len(ids):
                return ids, firsts[: self.count - known]
            self._table = grown(self._table)


def word_types(tokens: Spans, key: Callable[[str], str]) -> tuple[np.ndarray, list[str]]:
    """The type of each token of one batch, and each type's look-up `key`."""
    ids, firsts = WordTypes().add(tokens)
    text, starts, ends = tokens.text, tokens.starts[firsts].tolist(), tokens.ends[firsts].tolist()
    return ids, [key(text[start:end]) for start, end in zip(starts, ends, strict=True)]


@compiled
def _number(
    codes: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    table: np.ndarray,
    ids: np.ndarray,
    firsts: np.ndarray,
    done: int,
    known: int,
    count: int,
) -> tuple[int, int]:
    """Fill `ids` from `done` until the table is half full. Return how far it got, and the new `count`."""
    keys = np.empty(_AHEAD, np.int64)  # of the next tokens, whose cells are on their way from memory
    for i in range(done, min(done + _AHEAD, len(ids))):
        keys[i & (_AHEAD - 1)] = span_key(codes, starts[i], ends[i])
    while done < len(ids):
        key, later = keys[done & (_AHEAD - 1)], min(done + _AHEAD, len(ids) - 1)
        keys[done & (_AHEAD - 1)] = coming = span_key(codes, starts[later], ends[later])
        prefetch(table, 2 * np.int64(first_cell(table, coming)))
        cell = find_cell(table, key)
        if table[cell, 1] < 0:
            if 2 * count >= len(table):
                break
            table[cell, 0], table[cell, 1], firsts[count - known] = key, count, done
            count += 1
        ids[done] = table[cell, 1]
        done += 1
    return done, count
