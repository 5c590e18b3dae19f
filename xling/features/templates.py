"""Templates: functions from one word to one feature value, run once per word type."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from xling.errors import unknown
from xling.text.rules import Rules

Describe = Callable[[str], str | None]


class Template(NamedTuple):
    """`make(rules, length)` returns a function, which gives None where the feature is off.

    Or it returns a slice for the word's start or end, which is several times quicker.
    """

    make: Callable[[Rules, int], Describe | slice]
    lower: bool = False
    """It receives the word in lower case."""
    is_word: bool = False
    """Its value is the whole word, so a false friend must not match it."""
    needs_length: bool = False


class _Classes(dict[int, str]):
    """A `str.translate` table from any character to its class."""

    def __missing__(self, code: int) -> str:
        c = chr(code)
        self[code] = "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c
        return self[code]


_CLASSES = _Classes()
_REPEATS = re.compile(r"(.)\1+")
_ROMAN = re.compile(r"(?=.)M{0,3}(C[MD]|D?C{0,3})(X[CL]|L?X{0,3})(I[XV]|V?I{0,3})")
_without_repeats = lru_cache(1 << 12)(partial(_REPEATS.sub, r"\1"))
QUOTES = frozenset("\"'")


def shape(word: str) -> str:
    """Character classes without repeats: `Vila-seca` is `Xx-x`."""
    if word.isalpha():
        if word.islower():
            return "x"
        if len(word) > 1 and word.istitle():
            return "Xx"
    return _without_repeats(word[:40].translate(_CLASSES))


def long_shape(word: str) -> str:
    """The classes of the first eight characters: `Vila-seca` is `Xxxx-xxx`."""
    if word.isalpha():  # the common cases, without the slow translation
        if word.islower():
            return "xxxxxxxx"[: len(word)]
        if word[0].isupper() and word[1:].islower():
            return "Xxxxxxxx"[: len(word)]
    return word[:8].translate(_CLASSES)


def _word_type(rules: Rules, _: int) -> Describe:
    """The six word types of Carreras et al."""
    functional = frozenset(rules.function_words + rules.connectors)

    def describe(word: str) -> str:
        if word in functional:
            return "functional"
        if word[:1].isalpha():
            return "capitalised" if word[0].isupper() else "lower"
        return "quote" if word in QUOTES else "other" if any(map(str.isalnum, word)) else "punctuation"

    return describe


def _outline(rules: Rules, _: int) -> Describe:
    """A function word or punctuation mark itself, and any other word's shape."""
    functional = frozenset(rules.function_words + rules.connectors)
    return lambda word: word if word in functional else shape(word)[:3]


def _plain(describe: Describe | slice, **traits: bool) -> Template:
    return Template(lambda rules, length: describe, **traits)


def _flag(test: Callable[[str], object]) -> Template:
    return _plain(lambda word: "yes" if test(word) else None)


TEMPLATES: dict[str, Template] = {
    "bias": _flag(bool),
    "word": _plain(slice(None), is_word=True),
    "lower": _plain(slice(None), is_word=True, lower=True),
    "prefix": Template(lambda _, length: slice(length), lower=True, needs_length=True),
    "suffix": Template(lambda _, length: slice(-length, None), lower=True, needs_length=True),
    "shape": _plain(shape),
    "long_shape": _plain(long_shape),
    "word_type": Template(_word_type),
    "outline": Template(_outline),
    "digits": _plain(lambda word: re.sub(r"\d", "0", word[:12]) if re.search(r"\d", word) else None),
    "initial_capital": _flag(lambda word: word[:1].isupper()),
    "all_capitals": _flag(str.isupper),
    "all_digits": _flag(str.isdigit),
    "has_digit": _flag(re.compile(r"\d").search),
    "has_dot": _flag(lambda word: "." in word and len(word) > 1),
    "has_hyphen": _flag(lambda word: "-" in word and len(word) > 1),
    "alphanumeric": _flag(str.isalnum),
    "roman_numeral": _flag(_ROMAN.fullmatch),
    "initial": _flag(lambda word: word[:1].isupper() and word[1:] == "."),
    "single_character": _flag(lambda word: len(word) == 1),
    "address": _flag(re.compile(r"https?://|www\.|\w@\w").search),
}


def find_template(name: str) -> Template:
    """A built-in template, or one from `user_templates.load_templates`."""
    if name not in TEMPLATES:
        error = unknown("feature template", name, TEMPLATES)
        error.args = (f"{error} Name a file of your own templates with --templates.",)
        raise error
    return TEMPLATES[name]
