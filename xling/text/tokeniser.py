"""Tokens and sentences with exact offsets."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np

from xling.text import scanner
from xling.text.characters import TABLE, code_points
from xling.text.references import References, resolved
from xling.text.rules import Rules
from xling.text.units import unit_starts
from xling.text.word_lists import hashed_lists
from xling.text.word_types import word_types


class Tokens(NamedTuple):
    """A batch of sentences over one string."""

    text: str
    codes: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    bounds: np.ndarray
    """Sentence s is tokens `bounds[s]` to `bounds[s + 1]`."""

    @classmethod
    def given(cls, sentences: Sequence[Sequence[str]]) -> "Tokens":
        """A batch of sentences that are already tokenised."""
        words = list(chain.from_iterable(sentences))
        text = "".join(words)
        offsets = np.fromiter(accumulate(map(len, words), initial=0), np.int32, len(words) + 1)
        bounds = np.fromiter(accumulate(map(len, sentences), initial=0), np.int32, len(sentences) + 1)
        return cls(text, code_points(text), offsets[:-1], offsets[1:], bounds)

    def select(self, sentences: np.ndarray) -> tuple["Tokens", np.ndarray]:
        """A batch of some of the sentences, and the index here of each of its tokens."""
        firsts = self.bounds[sentences]
        lengths = self.bounds[sentences + 1] - firsts
        bounds = np.concatenate([[0], np.cumsum(lengths)]).astype(np.int32)
        at = np.repeat(firsts - bounds[:-1], lengths) + np.arange(bounds[-1])
        return Tokens(self.text, self.codes, self.starts[at], self.ends[at], bounds), at


def sentence_blocks(bounds: np.ndarray, tokens: int) -> Iterator[tuple[int, int]]:
    """Ranges of sentences that hold about this many tokens each."""
    cuts = np.flatnonzero(np.diff(bounds[:-1] // tokens)) + 1
    return pairwise([0, *cuts.tolist(), len(bounds) - 1])


class Tokeniser:
    """Splits text by one language's rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._known = hashed_lists(rules)

    def scan(self, text: str, unit_ends: Sequence[int]) -> Tokens:
        """Tokenise `text`, with a sentence break at each of `unit_ends`, the last being its length."""
        codes, cuts = code_points(text), np.array(unit_ends, np.int64)
        if "&" not in text or not (references := References(text)).count:
            return Tokens(text, codes, *scanner.scan(codes, cuts, TABLE, self._known))
        plain = code_points(resolved(text))
        starts, ends, bounds = scanner.scan(plain, references.to_resolved(cuts), TABLE, self._known)
        return Tokens(text, codes, references.to_source(starts), references.to_source(ends), bounds)

    def sentences(self, text: str) -> list[list[tuple[int, int]]]:
        """Each sentence as the start and end offsets of its tokens."""
        tokens = self.scan(text, [*unit_starts(text)[1:], len(text)])
        offsets = list(zip(tokens.starts.tolist(), tokens.ends.tolist(), strict=True))
        return [offsets[first:last] for first, last in pairwise(tokens.bounds.tolist())]

    def words(self, texts: Sequence[str]) -> list[list[str]]:
        """The sentences of all the units in `texts`, as look-up keys."""
        tokens = self.scan("\n".join(texts), [end - 1 for end in accumulate(len(text) + 1 for text in texts)])
        ids, keys = word_types(tokens, self.rules.key)
        words = np.array(keys, object)[ids].tolist()
        return [words[first:last] for first, last in pairwise(tokens.bounds.tolist())]
