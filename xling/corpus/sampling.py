"""A random sample of distinct sentences, from a stream of any length, without those that are held out."""

import hashlib
import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from xling.corpus.sentence import LETTERS_AND_DIGITS, Sentence, fingerprint
from xling.errors import XlingError
from xling.text.keys import lookup_key

FEWEST_WORDS, MOST_TOKENS = 4, 150
"""Shorter and longer stretches are headings, lists and tables more often than sentences."""
_SHARED_WORDS = 8


def nothing_to_draw(paths: Sequence[Path]) -> XlingError:
    """The error for text from which `draw` got nothing."""
    wanted = f"of {FEWEST_WORDS} to {MOST_TOKENS} words that is not in the labelled data"
    return XlingError(f"{', '.join(map(str, paths))}: there is no sentence {wanted}.")


def draw(
    sentences: Iterable[list[str]], count: int, exclude: Iterable[Sentence] = (), seed: int = 0
) -> list[list[str]]:
    """Up to `count` distinct sentences in random order, each as likely as any other, holding only those.

    They are the ones of lowest seeded hash, so a larger sample starts with the smaller one. A sentence
    that shares eight words in a row with `exclude` is left out, however it is cut or cased.
    """
    overlaps = overlap_test(exclude)
    heap: list[int] = []
    kept: dict[int, list[str]] = {}
    for tokens in sentences:
        digest = hashlib.blake2b(b"%d %d" % (seed, fingerprint(tokens)), digest_size=8).digest()
        rank = -int.from_bytes(digest)
        if (len(heap) == count and rank < heap[0]) or rank in kept or len(tokens) > MOST_TOKENS:
            continue
        if overlaps(tokens):
            continue
        kept[rank] = tokens
        heapq.heappush(heap, rank)
        if len(heap) > count:
            del kept[heapq.heappop(heap)]
    return [kept[rank] for rank in sorted(kept, reverse=True)]


def overlap_test(exclude: Iterable[Sentence]) -> Callable[[list[str]], bool]:
    """Tests if a sentence is too short, or shares eight words in a row (or all it has) with `exclude`."""
    held_out = {run for sentence in exclude for run in _runs(map(lookup_key, sentence.tokens))}

    def overlaps(tokens: list[str]) -> bool:
        shared = bytes(run in held_out for run in _runs(tokens))
        return all(shared) or b"\1" * (_SHARED_WORDS - FEWEST_WORDS + 1) in shared

    return overlaps


def _runs(tokens: Iterable[str]) -> Iterator[int]:
    """A hash of every `FEWEST_WORDS` words in a row. A shorter sentence has none."""
    words = LETTERS_AND_DIGITS.findall(" ".join(tokens).lower())
    return map(hash, zip(*(words[i:] for i in range(FEWEST_WORDS)), strict=False))
