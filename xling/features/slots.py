"""Which word type stands at each slot of each token, in compiled code."""

import numpy as np

from xling.compiled import compiled, helper, inlined
from xling.features.layout import FIRST_NAMED_CODE, NAMED_SLOTS
from xling.features.traits import CAPITAL, CONNECTOR, QUOTE

EDGE_TYPE = 0
ABSENT = -1

_FIRST, _LAST, _BEFORE, _BEFORE2, _AFTER, _NEXT_CAPITAL, _BEFORE_QUOTE = range(len(NAMED_SLOTS))
_LONGEST_GAP = 2  # connectors in a row, as in `de la`
_LONGEST_TITLE = 10  # tokens between quotes


@inlined
def _type_at(types: np.ndarray, i: int, start: int, end: int) -> int:
    return types[np.uint64(i)] if start <= i < end else EDGE_TYPE


@helper
def _shift(types: np.ndarray, bounds: np.ndarray, offset: int, shifted: np.ndarray) -> None:
    """Write the type that is `offset` tokens on from each, in the same sentence."""
    to, at = max(-offset, 0), max(offset, 0)
    for i in range(len(types) - abs(offset)):
        shifted[np.uint64(to + i)] = types[np.uint64(at + i)]
    for s in range(len(bounds) - 1):
        start, end = bounds[s], bounds[s + 1]
        for i in range(min(abs(offset), end - start)):
            shifted[end - 1 - i if offset > 0 else start + i] = EDGE_TYPE


@compiled
def locate(types: np.ndarray, bounds: np.ndarray, traits: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """The type at each slot of each token, shape (slots, tokens).

    A run is a longest stretch of capitalised words with connectors between them. Its slots are `ABSENT`
    for tokens outside it.
    """
    located = np.empty((len(codes), len(types)), np.int32)
    line = np.full(len(NAMED_SLOTS), -1, np.int64)
    for slot, code in enumerate(codes):
        if code >= FIRST_NAMED_CODE:
            line[code - FIRST_NAMED_CODE] = slot
            for i in range(len(types)):
                located[slot, i] = ABSENT
        else:
            _shift(types, bounds, code, located[slot])
    found = np.empty(len(NAMED_SLOTS), np.int32)
    for s in range(len(bounds) - 1):
        start, end = bounds[s], bounds[s + 1]
        first = start
        while first < end:
            trait = traits[types[first]]
            if (
                trait & QUOTE
                and line[_BEFORE_QUOTE] >= 0
                and traits[_type_at(types, first + 1, start, end)] & CAPITAL
            ):
                for close in range(first + 2, min(first + 2 + _LONGEST_TITLE, end)):
                    if traits[types[close]] & QUOTE:
                        for i in range(first + 1, close):
                            located[line[_BEFORE_QUOTE], i] = _type_at(types, first - 1, start, end)
                        break
            if not trait & CAPITAL:
                first += 1
                continue
            last, i = first, first + 1
            while i < end and i - last <= _LONGEST_GAP + 1 and traits[types[i]] & (CAPITAL | CONNECTOR):
                last = i if traits[types[i]] & CAPITAL else last
                i += 1
            found[_FIRST], found[_LAST], found[_NEXT_CAPITAL] = types[first], types[last], EDGE_TYPE
            found[_BEFORE] = _type_at(types, first - 1, start, end)
            found[_BEFORE2] = _type_at(types, first - 2, start, end)
            found[_AFTER] = _type_at(types, last + 1, start, end)
            for i in range(last, first - 1, -1):
                for name in range(_BEFORE_QUOTE):
                    if line[name] >= 0:
                        located[line[name], i] = found[name]
                if traits[types[i]] & CAPITAL:
                    found[_NEXT_CAPITAL] = types[i]
            first = last + 1
    return located
