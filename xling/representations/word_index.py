"""A lexicon's words, in a form that loads and is searched without a Python object for each word."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from xling.errors import XlingError
from xling.hashing import find_all, table_of
from xling.text.characters import code_points
from xling.text.strings import keys_of, packed

END = "\0"


def terminated(strings: Collection[str]) -> str:
    """The strings in one, each followed by `END`."""
    text = END.join([*strings, ""])
    if text.count(END) != len(strings):
        raise XlingError("A word of a lexicon holds a NUL character.")
    return text


class WordIndex(Mapping[str, int]):
    """Maps the `terminated` words of `text` to `rows`. Tagging uses `table`, and never builds the dict."""

    def __init__(self, text: str, rows: np.ndarray) -> None:
        if text.count(END) != len(rows):
            raise ValueError("the words and their rows differ in number")
        self.text, self.rows = text, rows

    @classmethod
    def of(cls, rows: Mapping[str, int] = {}) -> "WordIndex":
        """The index of a plain mapping."""
        return cls(terminated(rows), np.fromiter(rows.values(), np.int32, len(rows)))

    @cached_property
    def table(self) -> np.ndarray:
        """The hash table from each word's key to its row."""
        codes = code_points(self.text)[: len(self.text)]
        ends = np.flatnonzero(codes == ord(END))
        offsets = np.append(0, ends - np.arange(len(ends)))
        return table_of(keys_of((codes[codes != ord(END)], offsets)), self.rows)

    def find(self, words: Collection[str]) -> np.ndarray:
        """The row of each word, or -1."""
        rows = np.empty(len(words), np.int32)
        find_all(self.table, keys_of(packed(words)), rows)
        return rows

    def first(self, count: int) -> list[str]:
        """Up to `count` words, in order."""
        return self.text.split(END, count)[:-1]

    @cached_property
    def _dict(self) -> dict[str, int]:
        return dict(zip(self.text.split(END), self.rows.tolist(), strict=False))

    def __getitem__(self, word: str) -> int:
        return self._dict[word]

    def __iter__(self) -> Iterator[str]:
        return iter(self._dict)

    def __len__(self) -> int:
        return len(self.rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return WordIndex, (self.text, self.rows)
