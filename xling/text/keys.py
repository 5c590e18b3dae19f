"""The one spelling under which a token is looked up."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from xling.text.references import resolved

_SAME = str.maketrans(
    dict.fromkeys("’‘´`ʼ", "'")
    | dict.fromkeys("“”«»„", '"')
    | dict.fromkeys("‐‑–—", "-")
    | dict.fromkeys("•∙‧", "·")
    | dict.fromkeys("\u00ad\u200c\u200d\u2060")
    | {"ŀ": "l·", "Ŀ": "L·", "…": "...", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi"}
)
_INSIDE_A_WORD = r"(?<=[^\W\d_]){}(?=[aeiouàèéíòóú])"
_PLAIN = re.compile(r"[0-9A-Za-zÀ-ÿĀ-ľ',./:·-]+").fullmatch
_LAST_PLAIN = ord("ÿ")
_LINE_BREAK = re.compile(r"-\s+(.)")
_SPACED_PLURAL = re.compile(r"(\w)\1\.\s(\w)\2\.?").fullmatch


def lookup_key(token: str) -> str:
    """NFC, with one apostrophe, double quote and hyphen, references resolved and a wrapped word rejoined."""
    if _PLAIN(token):
        return token
    key = unicodedata.normalize("NFC", resolved(token)).translate(_SAME)
    if _SPACED_PLURAL(key):
        return "".join(key.split())
    return _LINE_BREAK.sub(_rejoin, key) or token


def key_with_folds(folds: Mapping[str, str]) -> Callable[[str], str]:
    """`lookup_key`, followed by a language's spelling folds.

    A spelling that holds a sign, as `l.l` does, counts only after a letter and before a vowel.
    """
    patterns = [
        (
            old.lower(),
            re.compile(old if old.isalpha() else _INSIDE_A_WORD.format(re.escape(old)), re.IGNORECASE),
            new,
        )
        for old, new in folds.items()
        if old
    ]
    return partial(_folded_key, patterns) if patterns else lookup_key


def plain_characters(folds: Mapping[str, str]) -> np.ndarray:
    """Which of the first code points are letters, digits or mild signs that no key spells otherwise."""
    folded = "".join(min(old, key=str.isalnum) for old in folds if old).casefold()  # of each, a sign if any
    characters = map(chr, range(_LAST_PLAIN + 1))
    return np.array(
        [bool(_PLAIN(c)) and (c.isalnum() or c in ",.·-") and c.casefold() not in folded for c in characters]
    )


def _folded_key(patterns: list[tuple[str, re.Pattern[str], str]], token: str) -> str:
    key = lookup_key(token)
    for old, pattern, new in patterns:
        if old in key.lower():
            key = pattern.sub(partial(_in_case_of, new), key)
    return key or token


def _in_case_of(new: str, old: re.Match[str]) -> str:
    """`new`, with its first letter and the rest in the case of the first and last letters of `old`."""
    first, rest = new[:1], new[1:]
    return (first.upper() if old[0][0].isupper() else first) + (
        rest.upper() if old[0][-1].isupper() else rest
    )


def _rejoin(match: re.Match[str]) -> str:
    """`Barce-/lona` was one word; `Bages-/Berguedà` had its own hyphen."""
    after = match[1]
    in_capitals = match.string[max(match.start() - 1, 0) :].isupper()
    return after if after.islower() or (in_capitals and after.isalpha()) else "-" + after
