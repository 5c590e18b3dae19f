"""Strings as 64-bit keys, so that compiled code can look many of them up at once."""

from collections.abc import Collection

import numpy as np

from xling.compiled import compiled, inlined
from xling.hashing import SEED, mix


def codes_of(text: str) -> np.ndarray:
    """The code points of a text."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)


def end_to_end(strings: Collection[str]) -> tuple[np.ndarray, np.ndarray]:
    """The code points of all the strings, and the length of each."""
    return codes_of("".join(strings)), np.fromiter(map(len, strings), np.int64, len(strings))


def string_keys(strings: Collection[str]) -> np.ndarray:
    """The key of each string."""
    keys: np.ndarray = keys_in_turn(*end_to_end(strings), 0)
    return keys


@inlined
def span_key(codes: np.ndarray, start: int, end: int) -> int:
    """The key of `codes[start:end]`."""
    key = SEED
    for i in range(np.uint32(start), np.uint32(end)):
        key = mix(key, codes[i])
    return key


@compiled
def keys_in_turn(codes: np.ndarray, lengths: np.ndarray, gap: int) -> np.ndarray:
    """The keys of strings that lie one after another, with `gap` characters between."""
    keys, start = np.empty(len(lengths), np.int64), 0
    for n in range(len(lengths)):
        keys[n] = span_key(codes, start, start + lengths[n])
        start += lengths[n] + gap
    return keys
