"""Describes word types: the only place where features are strings."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from xling.corpus.sentence import Sentence
from xling.errors import XlingError
from xling.features.language import FALSE_FRIEND, Language
from xling.features.layout import EDGE, Layout
from xling.features.lookup import EDGE_ROW, Lookup
from xling.features.slots import CAPITAL, CONNECTOR, FOREIGN, NATIVE, QUOTE, SOME_LOWER, SOME_UPPER
from xling.features.templates import QUOTES
from xling.features.values import Numbering, TemplateValues, Vocabulary
from xling.representations.lexicon import Lexicon
from xling.text.keys import lookup_key
from xling.text.rules import Rules

COLUMN_SEPARATOR = "\x1f"


class Described(NamedTuple):
    """Word types as a sparse matrix: type t has `values[starts[t]:starts[t + 1]]`, with `strengths`."""

    starts: np.ndarray
    values: np.ndarray
    strengths: np.ndarray
    parts: np.ndarray
    """Shape (types, joint kinds): the values that joint features combine."""
    traits: np.ndarray
    """The flags of `slots.py`."""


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
        self._ids = Numbering(vocabulary, grow)
        single = [kind for kind in layout.kinds if not kind.setting.lexicon]
        self._templates = TemplateValues(single, source_rules, self._ids)
        used = [(kind, lexicons[kind.setting.lexicon]) for kind in layout.kinds if kind.setting.lexicon]
        self._lookup = Lookup(used, code, self._ids)
        self._traits = dict.fromkeys(source_rules.connectors, CONNECTOR) | dict.fromkeys(QUOTES, QUOTE)
        self._functional = frozenset(source_rules.function_words)
        self._joint_kinds = np.array(layout.joint_kinds, np.int64)

    def describe(self, tokens: Sequence[str], with_edge: bool = False) -> Described:
        """One row per token, after a row for the edge of the sentence if asked."""
        columns = [token.split(COLUMN_SEPARATOR) for token in tokens] if self._layout.columns else []
        written, readings = self.read([row[0] for row in columns] if columns else tokens)
        spellings = [reading.rstrip(FALSE_FRIEND) for reading in readings]
        forms: dict = {"columns": columns, "written": written, "word": readings, "spelling": spellings}
        table, single = np.empty((len(self._layout.kinds), len(tokens)), np.int32), len(self._templates.kinds)
        self._templates.fill(forms, table[:single])
        self._lookup.fill(written, readings, table[single:])
        traits = bytes(with_edge) + bytes(map(self._traits_of, written, readings))
        if with_edge:
            edge = [*chain(*(self._ids(kind, [EDGE]) for kind in self._templates.kinds))]
            table = np.insert(table, 0, edge + [EDGE_ROW] * len(self._lookup.lexicons), axis=1)
        return Described(*self._lookup.expand(table, self._joint_kinds), np.frombuffer(traits, np.uint8))

    def read(self, tokens: Sequence[str]) -> tuple[list[str], list[str]]:
        """Each token's look-up key, and the source word that the model reads it as."""
        written = [t if t.isalnum() and t.isascii() else self._key(t) for t in tokens]
        if self._caseless:
            written = self._lookup.usual_case(list(map(str.lower, written)))
        return written, list(map(self._language.read, written)) if self._language.readings else written

    def _traits_of(self, word: str, reading: str) -> int:
        if word.islower():
            if reading == word:
                return SOME_LOWER | self._traits.get(word, 0)
            if reading.endswith(FALSE_FRIEND):
                return SOME_LOWER | FOREIGN | self._traits.get(word, 0)
            return SOME_LOWER | (0 if word in self._functional else NATIVE) | self._traits.get(reading, 0)
        if word.isupper():
            return SOME_UPPER | CAPITAL * word[0].isupper()
        if word[:1].isalpha():
            return SOME_LOWER | SOME_UPPER | CAPITAL * word[0].isupper()
        return self._traits.get(word, 0)

    def _key(self, token: str) -> str:
        key = lookup_key(token)
        if key == "'":  # alone, it is a quotation mark
            return '"'
        if "\n" in token or "\r" in token:  # `Vila-/seca` was cut at a hyphen of its own
            hyphenated = lookup_key("".join(token.split()))
            if self._knows(hyphenated) and not self._knows(key):
                return hyphenated
        return key

    def _knows(self, word: str) -> bool:
        in_lexicons = (lexicon.rows.find([word])[0] >= 0 for lexicon in self._lookup.lexicons)
        return word in self._language.readings or any(in_lexicons)
