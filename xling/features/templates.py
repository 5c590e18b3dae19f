"""Templates: functions from one word to one feature value, run once per word type."""

import re
from collections.abc import Callable
from typing import NamedTuple

from xling.errors import unknown
from xling.features.traits import QUOTES
from xling.text.characters import ITSELF, LOWERED, SHAPE
from xling.text.rules import Rules

Describe = Callable[[str], str | None]


_ALL = 1 << 40
_ROMAN = re.compile(r"(?=.)M{0,3}(C[MD]|D?C{0,3})(X[CL]|L?X{0,3})(I[XV]|V?I{0,3})")


class Cut(NamedTuple):
    """A template that runs in compiled code: the `first` or `last` characters of a word, each in a `form`."""

    form: int = ITSELF
    first: int = _ALL
    last: int = _ALL
    squeeze: bool = False
    """Without repeats: the shape of `Vila-seca` is `Xx-x`."""
    spare_listed: bool = False
    """A function word or connector is its own value."""
    whole_word: bool = False
    """The value stands for the word, so a false friend must not match it."""


class Template(NamedTuple):
    """`make(rules, length)` returns a cut, one value for every word, or a function that may give None."""

    make: Callable[[Rules, int], Cut | str | Describe]
    needs_length: bool = False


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


def _plain(step: Cut | str | Describe) -> Template:
    return Template(lambda rules, length: step)


def _flag(test: Callable[[str], object]) -> Template:
    return _plain(lambda word: "yes" if test(word) else None)


TEMPLATES: dict[str, Template] = {
    "bias": _plain("yes"),
    "word": _plain(Cut(whole_word=True)),
    "lower": _plain(Cut(LOWERED, whole_word=True)),
    "prefix": Template(lambda _, length: Cut(LOWERED, first=length), needs_length=True),
    "suffix": Template(lambda _, length: Cut(LOWERED, last=length), needs_length=True),
    "shape": _plain(Cut(SHAPE, squeeze=True)),
    "long_shape": _plain(Cut(SHAPE, first=8)),
    "outline": _plain(Cut(SHAPE, first=3, squeeze=True, spare_listed=True)),
    "word_type": Template(_word_type),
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
