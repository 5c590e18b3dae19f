"""Describes word types: from their spelling to the ids of their features' values."""

import unicodedata
from collections.abc import Mapping, Sequence
from copy import copy
from itertools import chain
from typing import NamedTuple

import numpy as np

from xling.compiled import compiled
from xling.corpus.sentence import Sentence
from xling.errors import XlingError
from xling.features.language import Language
from xling.features.layout import EDGE, Layout
from xling.features.lookup import EDGE_ROW, Lookup
from xling.features.traits import listed_words, traits_of
from xling.features.values import Numbering, TemplateValues, Vocabulary
from xling.representations.lexicon import Lexicon
from xling.text.characters import FORMS
from xling.text.rules import Rules
from xling.text.strings import Strings, packed, replaced, unpacked

COLUMN_SEPARATOR = "\x1f"


class Words(NamedTuple):
    """Word types as a model reads them."""

    written: Strings
    """Each one's look-up key."""
    read: Strings
    """The source-language word that it is taken for."""
    columns: list[list[str]]
    """Its word and columns, if the features use any."""
    traits: np.ndarray
    """The flags of `traits.py`."""
    separators: list[int]
    """The indices of those that no name may hold. They are read as a full stop."""


class Described(NamedTuple):
    """Word types as a sparse matrix: type t has `values[starts[t]:starts[t + 1]]`, with `strengths`."""

    starts: np.ndarray
    values: np.ndarray
    strengths: np.ndarray
    parts: np.ndarray
    """Shape (types, joint kinds): the values that joint features combine."""
    traits: np.ndarray
    """The flags of `traits.py`."""


def type_keys(sentence: Sentence, columns: int) -> Sequence[str]:
    """What identifies each token's type: its word, and any columns that the features use."""
    if not columns:
        return sentence.tokens
    if len(sentence.columns) < columns:
        raise XlingError(f"These features need {columns} column(s), such as POS, between token and tag.")
    return [
        COLUMN_SEPARATOR.join(row) for row in zip(sentence.tokens, *sentence.columns[:columns], strict=True)
    ]


class Describer:
    """Turns words of one language into value ids. With `grow`, new values join the vocabulary."""

    def __init__(
        self,
        layout: Layout,
        vocabulary: Vocabulary,
        lexicons: Mapping[str, Lexicon],
        source_rules: Rules,
        code: str,
        language: Language,
        caseless: bool = False,
        grow: bool = False,
    ) -> None:
        self._layout, self.code, self._language, self._caseless = layout, code, language, caseless
        for kind in layout.kinds:
            vocabulary.setdefault(kind.name, {})
        self._ids, self._listed = Numbering(vocabulary, grow), listed_words(source_rules)
        single = [kind for kind in layout.kinds if not kind.setting.lexicon]
        self._templates = TemplateValues(single, source_rules, self._listed, self._ids)
        used = [(kind, lexicons[kind.setting.lexicon]) for kind in layout.kinds if kind.setting.lexicon]
        self._lookup = Lookup(used, self._ids)
        self._joint_kinds = np.array(layout.joint_kinds, np.int64)

    def in_language(self, code: str, language: Language) -> "Describer":
        """The describer of another language, which shares this one's tables."""
        other = copy(self)
        other.code, other._language = code, language
        return other

    def describe(self, words: Words, with_edge: bool = False) -> Described:
        """One row per word, after a row for the edge of the sentence if asked."""
        written, read, columns, traits, _ = words
        table, single = np.empty((len(self._layout.kinds), len(traits)), np.int32), len(self._templates.kinds)
        self._templates.fill(written, read, columns, table)
        self._lookup.fill(written, read, self.code, table[single:])
        if with_edge:
            edge = [*chain(*(self._ids(kind, [EDGE]) for kind in self._templates.kinds))]
            table = np.insert(table, 0, edge + [EDGE_ROW] * len(self._lookup.lexicons), axis=1)
            traits = np.insert(traits, 0, 0)
        return Described(*self._lookup.expand(table, self._joint_kinds), traits)

    def read(self, types: Strings) -> Words:
        """The first step in describing word types, which are given as their `type_keys`."""
        columns = [key.split(COLUMN_SEPARATOR) for key in unpacked(types)] if self._layout.columns else []
        written = packed([row[0] for row in columns]) if columns else types
        unusual, separators = _holding_others(written, self._language.rules.plain), []
        if len(unusual):  # the other words are their own keys
            keys = [*map(self._key, unpacked(written, unusual))]
            separators = [n for n, key in zip(unusual.tolist(), keys, strict=True) if key is None]
            written = replaced(written, unusual, ["." if key is None else key for key in keys])
        if self._caseless:
            written = self._lookup.usual_case(written, self.code)
        read = self._language.read_packed(written)
        return Words(written, read, columns, traits_of(written, read, self._listed, FORMS), separators)

    def _key(self, token: str) -> str | None:
        """None for a separator."""
        key = self._language.rules.key(token)
        if key == "'":  # alone, it is a quotation mark
            return '"'
        if _ends_names(key):
            return None
        if "\n" in token or "\r" in token:  # `Vila-/seca` was cut at a hyphen of its own
            hyphenated = self._language.rules.key("".join(token.split()))
            if self._knows(hyphenated) and not self._knows(key):
                return hyphenated
        return key

    def _knows(self, word: str) -> bool:
        in_lexicons = (lexicon.rows.find([word])[0] >= 0 for lexicon in self._lookup.lexicons)
        return word in self._language.readings or any(in_lexicons)


@compiled
def _holding_others(strings: Strings, plain: np.ndarray) -> np.ndarray:
    """The indices of the strings that hold a character which is not `plain`."""
    codes, offsets = strings
    indices, count = np.empty(len(offsets), np.int64), 0
    for n in range(len(offsets) - 1):
        is_plain = True
        for i in range(offsets[n], offsets[n + 1]):
            is_plain &= codes[i] < len(plain) and plain[codes[i]]
        indices[count], count = n, count + (not is_plain)
    return indices[:count]


def _ends_names(token: str) -> bool:
    """Emoji, separators such as `|`, footnote marks and links. Newswire has too few to teach this."""
    return "://" in token or (unicodedata.category(token[:1] or " ") in ("So", "Sm", "No") and token != "+")
