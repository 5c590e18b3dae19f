"""How alike two words are spelt."""

import unicodedata

from rapidfuzz.distance import Indel


def unaccented(word: str) -> str:
    """`word` without its diacritics."""
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def likeness(first: str, second: str) -> float:
    """From 0 to 1, the share of letters that two words have in the same order, accents and case aside."""
    return Indel.normalized_similarity(unaccented(first.lower()), unaccented(second.lower()))
