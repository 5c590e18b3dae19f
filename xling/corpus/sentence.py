"""The labelled sentence that every reader yields and every learner takes."""

import re
import zlib
from collections.abc import Iterable

from msgspec import Struct

LETTERS_AND_DIGITS = re.compile(r"[^\W_]+")
_PERSON_LABELS = {"PER", "PERS", "PERSON", "PERSONA", "PERSONNE", "PERSOA", "PESSOA"}


def is_person(label: str) -> bool:
    """Whether a label is one for people, such as PER or PERSON."""
    return label.upper() in _PERSON_LABELS


class Span(Struct, frozen=True, order=True, gc=False):
    """An entity over `tokens[start:end]`. Only predictions have a confidence."""

    start: int
    end: int
    label: str
    confidence: float | None = None

    @property
    def is_person(self) -> bool:
        """Whether it names a person."""
        return is_person(self.label)


class Sentence(Struct, frozen=True, gc=False):
    """Tokens with their entities, in order and without overlaps. Copy with `msgspec.structs.replace`."""

    tokens: list[str]
    spans: list[Span] = []
    columns: list[list[str]] = []
    """Extra columns such as POS, each as long as `tokens`."""
    language: str | None = None
    """None means the model's main language."""
    weight: float = 1.0
    open_tokens: frozenset[int] = frozenset()
    """Tokens whose tag is unknown."""
    marked_labels: frozenset[str] | None = None
    """The only types that the labeller looked for: other types may hide outside `spans`. None means all."""


def fingerprint(tokens: Iterable[str]) -> int:
    """A 32-bit checksum of a sentence's letters and digits, blind to case and tokenisation."""
    return zlib.crc32("".join(LETTERS_AND_DIGITS.findall("".join(tokens).lower())).encode())
