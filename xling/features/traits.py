"""What runs of capitals and the choice of a head need to know of a word type, as flags."""

import numpy as np

from xling.compiled import compiled
from xling.features.language import is_false_friend
from xling.hashing import find, table_of
from xling.text.characters import IS_UPPER, NOT_LETTER
from xling.text.rules import Rules
from xling.text.strings import Strings, case_flags, is_lower, is_upper, keys_of, packed, span_key

CAPITAL, CONNECTOR, QUOTE, SOME_LOWER, SOME_UPPER, FOREIGN, NATIVE, FUNCTION_WORD = (
    1 << bit for bit in range(8)
)
"""A foreign word exists only in the source language, and a native one not there."""

QUOTES = frozenset("\"'")


def listed_words(rules: Rules) -> np.ndarray:
    """A hash table of the words that are a `CONNECTOR`, a `QUOTE` or a `FUNCTION_WORD`, with those flags."""
    flags = dict.fromkeys(rules.connectors, CONNECTOR) | dict.fromkeys(QUOTES, QUOTE)
    flags |= {word: flags.get(word, 0) | FUNCTION_WORD for word in rules.function_words}
    return table_of(keys_of(packed(flags)), np.array([*flags.values()]))


@compiled
def traits_of(written: Strings, read: Strings, listed: np.ndarray, forms: np.ndarray) -> np.ndarray:
    """The flags of each word, from how it is written and how the model reads it."""
    (codes, offsets), (read_codes, read_offsets) = written, read
    traits = np.empty(len(offsets) - 1, np.uint8)
    for n in range(len(traits)):
        start, end, first, last = offsets[n], offsets[n + 1], read_offsets[n], read_offsets[n + 1]
        case, initial = (
            case_flags(codes, start, end, forms),
            case_flags(codes, start, min(start + 1, end), forms),
        )
        word, reading = span_key(codes, start, end), span_key(read_codes, first, last)
        own, capital = max(find(listed, word), 0), CAPITAL if initial & IS_UPPER else 0
        if is_upper(case):
            traits[n] = SOME_UPPER | capital
        elif not is_lower(case):
            traits[n] = own if initial & NOT_LETTER or start == end else SOME_LOWER | SOME_UPPER | capital
        elif reading == word:
            traits[n] = SOME_LOWER | own
        elif is_false_friend(read_codes, first, last):
            traits[n] = SOME_LOWER | FOREIGN | own
        else:
            traits[n] = SOME_LOWER | (0 if own & FUNCTION_WORD else NATIVE) | max(find(listed, reading), 0)
    return traits
