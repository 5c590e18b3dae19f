"""Text as an array of code points, and tables that tell compiled code what each one is."""

import unicodedata

import numpy as np

from xling.compiled import compiled, inlined

SPACE, LOWER, UPPER, DIGIT, MARK, APOSTROPHE, HYPHEN, OTHER = (1 << bit for bit in range(8))
LETTER = LOWER | UPPER
ALPHANUMERIC = LETTER | DIGIT

_COMMON = 0x250
_PADDING = 4

TABLE = np.zeros(0x110000, np.int32)
"""For each code point seen so far: its folded form (lower case, one apostrophe) << 8 | its class."""

ITSELF, LOWERED, UPPERED, SHAPE, CASE = range(5)
IS_LOWER, IS_UPPER, NOT_LETTER = 1, 2, 4
FORMS = np.zeros((len(TABLE), CASE + 1), np.int32)
"""For the same code points: four characters, of which the shape is X, x, d or itself, and the case flags."""


def _forms(character: str) -> list[int]:
    lower, upper = character.lower()[0], character.upper()
    is_upper, is_letter = character.isupper(), character.isalpha()
    shape = "X" if is_upper else "x" if is_letter else "d" if character.isdigit() else character
    flags = IS_LOWER * character.islower() | IS_UPPER * is_upper | NOT_LETTER * (not is_letter)
    return [*map(ord, (character, lower, upper if len(upper) == 1 else character, shape)), flags]


def _learn(codes: list[int]) -> None:
    forms: dict[int, list[int]] = {}
    waiting = list(codes)
    while waiting:  # recasing leads to other characters: µ to Μ, and that to μ
        if (code := waiting.pop()) not in forms:
            forms[code] = _forms(chr(code))
            waiting += forms[code][LOWERED], forms[code][UPPERED]
    FORMS[[*forms]] = [*forms.values()]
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


@compiled
def _has_new(codes: np.ndarray, table: np.ndarray) -> bool:
    for code in codes:  # noqa: SIM110 - numba has no generators
        if code >= _COMMON and not table[code]:
            return True
    return False


@inlined
def skip(chars: np.ndarray, i: int, classes: int, limit: int) -> int:
    """The first position from `i` whose entry of `TABLE` is of none of these classes, or `limit`."""
    while i < limit and chars[i] & classes:
        i += 1
    return i


def code_points(text: str) -> np.ndarray:
    """The text's code points, which the tables then cover, and NULs for a scanner to look ahead at."""
    codes = np.array([text], f"U{len(text) + _PADDING}").view(np.int32)
    if _has_new(codes, TABLE):
        rare = codes[codes >= _COMMON]
        _learn(list(set(rare[TABLE[rare] == 0].tolist())))
    return codes


_learn(list(range(_COMMON)))
