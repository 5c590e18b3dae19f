"""The word types that a tagger has met, so that each is described only once."""

import numpy as np

from xling.features.describer import Describer, Words
from xling.features.slots import EDGE_TYPE
from xling.text.strings import gathered, packed
from xling.text.tokeniser import Tokens
from xling.text.word_types import WordTypes

_BLOCK_TYPES = 1 << 9  # few enough for their descriptions to stay in the processor's cache


class TypeTable:
    """Numbers word types and keeps their `traits`. It forgets them all when it has `capacity` of them.

    Whoever keeps more about each type catches up with `take_new`.
    """

    def __init__(self, describer: Describer, capacity: int) -> None:
        self._describer, self._capacity = describer, capacity
        self._new: list[tuple[int, Words]] = []
        self._forget(0)

    def add(self, tokens: Tokens) -> np.ndarray:
        """The number of each token's type. The numbers hold until the next call."""
        types, new = self._numbers.add(tokens)
        if self._numbers.count > len(self.traits):
            self._forget(len(types))
            types, new = self._numbers.add(tokens)
        first = self._numbers.count - len(new)
        for at in range(0, len(new), _BLOCK_TYPES):
            block = new[at : at + _BLOCK_TYPES]
            starts, ends = tokens.starts[block].astype(np.int64), tokens.ends[block].astype(np.int64)
            words = self._describer.read(gathered(tokens.codes, starts, ends))
            self.traits[first + at : first + at + len(words.traits)] = words.traits
            self._new.append((first + at, words))
        return types

    def take_new(self) -> list[tuple[int, Words]]:
        """The types added since the last call, in blocks with their first numbers.

        A block at `EDGE_TYPE` is empty. It stands for the sentence's edge, and starts the table afresh.
        """
        new, self._new = self._new, []
        return new

    def _forget(self, room: int) -> None:
        self._numbers = WordTypes(first_id=EDGE_TYPE + 1)
        self.traits = np.zeros(max(self._capacity, room + 1), np.uint8)
        self._new = [(EDGE_TYPE, self._describer.read(packed([])))]
