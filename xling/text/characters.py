"""Text as an array of code points, and a table that tells compiled code what each one is."""

import unicodedata

import numpy as np

from xling.text.string_keys import codes_of

SPACE, LOWER, UPPER, DIGIT, MARK, APOSTROPHE, HYPHEN, OTHER = (1 << bit for bit in range(8))
LETTER = LOWER | UPPER
ALPHANUMERIC = LETTER | DIGIT

_COMMON = 0x250
_PADDING = " " * 4

TABLE = np.zeros(0x110000, np.int32)
"""For each code point seen so far: its folded form (lower case, one apostrophe) << 8 | its class."""


def _learn(codes: list[int]) -> None:
    for code in codes:
        character = chr(code)
        category = unicodedata.category(character)
        folded = character.lower()[0]
        if character in "'’‘´`ʼ":
            kind, folded = APOSTROPHE, "'"
        elif character in "-‐‑":
            kind, folded = HYPHEN, "-"
        elif character.isspace() or category == "Cc" or character in "\u200b\ufeff\u200e\u200f":
            kind = SPACE
        elif category[0] == "M" or category == "Cf" or 0x1F3FB <= code <= 0x1F3FF:
            kind = MARK
        elif category[0] == "L":
            kind = UPPER if category in ("Lu", "Lt") else LOWER
        else:
            kind = DIGIT if category == "Nd" else OTHER
        TABLE[code] = ord(folded) << 8 | kind


def code_points(text: str) -> np.ndarray:
    """The text's code points, then spaces, so that a scanner may look ahead. `TABLE` covers them all."""
    codes = codes_of(text + _PADDING)
    if not text.isascii() and codes.max() >= _COMMON:
        rare = codes[codes >= _COMMON]
        _learn(list(set(rare[TABLE[rare] == 0].tolist())))
    return codes


_learn(list(range(_COMMON)))
