"""Many strings in two arrays, and what compiled code can do with them: hash them and change their case.

A character always maps to one character, so `ß` has no upper case here, and a recased string keeps its place.
"""

from collections.abc import Collection
from itertools import accumulate

import numpy as np

from xling.compiled import compiled, inlined
from xling.hashing import SEED, mix
from xling.text.characters import CASE, IS_LOWER, IS_UPPER, LOWERED, UPPERED, code_points

Strings = tuple[np.ndarray, np.ndarray]
"""Code points and offsets: string n is `codes[offsets[n]:offsets[n + 1]]`."""

AS_IT_IS, LOWER_CASE, UPPER_CASE, FIRST_UPPER, CAPITALISED, TITLE_CASE = range(6)
"""Ways to recase. `FIRST_UPPER` leaves the other letters alone; the rest are those of `str`."""


def packed(strings: Collection[str]) -> Strings:
    """The strings as arrays."""
    offsets = np.fromiter(accumulate(map(len, strings), initial=0), np.int64, len(strings) + 1)
    return code_points("".join(strings)), offsets


def unpacked(strings: Strings, indices: np.ndarray | None = None) -> list[str]:
    """The inverse of `packed`, for all the strings or those at some `indices`."""
    codes, offsets = strings
    text = codes[: offsets[-1]].tobytes().decode("utf-32-le", "surrogatepass")
    cuts = offsets.tolist()
    return [
        text[cuts[n] : cuts[n + 1]] for n in (range(len(cuts) - 1) if indices is None else indices.tolist())
    ]


@compiled
def gathered(codes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> Strings:
    """The strings `codes[starts[n]:ends[n]]`."""
    offsets = np.zeros(len(starts) + 1, np.int64)
    for n in range(len(starts)):
        offsets[n + 1] = offsets[n] + ends[n] - starts[n]
    out = np.empty(offsets[-1], np.int32)
    for n in range(len(starts)):
        for i in range(ends[n] - starts[n]):
            out[offsets[n] + i] = codes[starts[n] + i]
    return out, offsets


def replaced(strings: Strings, indices: np.ndarray, others: Collection[str]) -> Strings:
    """With `others` in place of the strings at `indices`."""
    (codes, offsets), (other_codes, other_offsets) = strings, packed(others)
    starts, ends = offsets[:-1].copy(), offsets[1:].copy()
    starts[indices], ends[indices] = other_offsets[:-1] + len(codes), other_offsets[1:] + len(codes)
    spliced: Strings = gathered(np.concatenate([codes, other_codes]), starts, ends)
    return spliced


@inlined
def span_key(codes: np.ndarray, start: int, end: int) -> int:
    """A 64-bit hash of `codes[start:end]`."""
    key = SEED
    for i in range(np.uint32(start), np.uint32(end)):
        key = mix(key, codes[i])
    return key


@compiled
def keys_of(strings: Strings) -> np.ndarray:
    """The `span_key` of each string."""
    codes, offsets = strings
    keys = np.empty(len(offsets) - 1, np.int64)
    for n in range(len(keys)):
        keys[n] = span_key(codes, offsets[n], offsets[n + 1])
    return keys


@inlined
def case_flags(codes: np.ndarray, start: int, end: int, forms: np.ndarray) -> int:
    """The `CASE` flags of all the characters together."""
    flags = 0
    for i in range(np.uint32(start), np.uint32(end)):
        flags |= forms[np.uint32(codes[i]), CASE]
    return flags


@inlined
def is_lower(flags: int) -> bool:
    """`str.islower`, from `case_flags`."""
    return flags & (IS_LOWER | IS_UPPER) == IS_LOWER


@inlined
def is_upper(flags: int) -> bool:
    """`str.isupper`, from `case_flags`."""
    return flags & (IS_LOWER | IS_UPPER) == IS_UPPER


@inlined
def recase(
    codes: np.ndarray, start: int, end: int, case: int, forms: np.ndarray, out: np.ndarray, at: int
) -> None:
    """Copy `codes[start:end]` to `out[at:]`, in another case."""
    opens = case >= FIRST_UPPER
    for i in range(end - start):
        code = np.uint32(codes[start + i])
        if opens or case == UPPER_CASE:
            out[at + i] = forms[code, UPPERED]
        else:
            out[at + i] = code if case in (AS_IT_IS, FIRST_UPPER) else forms[code, LOWERED]
        opens = case == TITLE_CASE and not forms[code, CASE] & (IS_LOWER | IS_UPPER)


@inlined
def recased_key(
    codes: np.ndarray, start: int, end: int, case: int, forms: np.ndarray, scratch: np.ndarray
) -> int:
    """The key that `codes[start:end]` has in another case."""
    recase(codes, start, end, case, forms, scratch, 0)
    return span_key(scratch, 0, end - start)
