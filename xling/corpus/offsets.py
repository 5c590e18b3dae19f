"""Annotation tools count characters in several ways. xling counts code points."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence

from xling.corpus.sentence import Span

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_CRLF = re.compile("\r\n")

Counting = Callable[[str], Callable[[int], int]]
"""Given a text, a function from one kind of offset to another."""


def code_points(text: str) -> Callable[[int], int]:
    """Offsets as Python counts them."""
    return int


def to_utf16(text: str) -> Callable[[int], int]:
    """Code points to JavaScript's units, in which an emoji counts twice."""
    wide = [match.start() for match in _ASTRAL.finditer(text)]
    return lambda offset: offset + bisect_left(wide, offset)


def from_utf16(text: str) -> Callable[[int], int]:
    """JavaScript's units to code points."""
    wide = [match.start() + before for before, match in enumerate(_ASTRAL.finditer(text))]
    return lambda offset: offset - bisect_left(wide, offset)


def from_single_line_ends(text: str) -> Callable[[int], int]:
    """Offsets of a browser that showed each CRLF as one character, to code points."""
    ends = [match.start() - before for before, match in enumerate(_CRLF.finditer(text))]
    return lambda offset: offset + bisect_left(ends, offset)


def _fits(text: str, span: Span, quote: str | None) -> bool:
    start, end = span.start, span.end
    name = text[start:end]
    if end > len(text):
        return False
    if quote is not None:  # Label Studio writes a line end in a quote as \n, in two characters
        return quote.replace("\\n", " ").split() == name.replace("\\n", " ").split()
    inside_word = any(0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum() for edge in (start, end))
    return name == name.strip() and not inside_word


def locate(
    text: str, spans: Sequence[Span], quotes: Sequence[str | None], usual: Counting
) -> tuple[list[Span], bool]:
    """The spans in code points, and whether they were counted in the format's usual way.

    Another way is taken only if it alone puts every span on its quote, or on whole words if it has none.
    """
    readings = []
    for counting in dict.fromkeys([usual, code_points, from_utf16, from_single_line_ends]):
        move = counting(text)
        readings.append([Span(move(s.start), move(s.end), s.label, s.confidence) for s in spans])
        if all(_fits(text, span, quote) for span, quote in zip(readings[-1], quotes, strict=True)):
            return readings[-1], counting is usual
    for span, quote in zip(readings[0], quotes, strict=True):
        place = f"the span {span.start}–{span.end}"
        if span.end > len(text):
            raise ValueError(f"{place} ends after the text, which has {len(text)} characters")
        if quote is not None and not _fits(text, span, quote):
            raise ValueError(f"{place} covers {text[span.start : span.end][:40]!r}, not {quote[:40]!r}")
    return readings[0], True
