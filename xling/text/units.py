"""Units: the lines or paragraphs that are tagged one by one. No entity crosses from one to the next."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, islice, pairwise
from pathlib import Path

from xling.errors import unknown
from xling.text.decoding import read_lines
from xling.text.mediawiki import DUMP_START, article_paragraphs

UNITS = ("auto", "line", "paragraph")
BATCH_CHARACTERS = 1 << 17

_WIDEST_WRAP = 160
_LONG_PARAGRAPH = 1_000_000  # characters, after which a paragraph is cut at the end of a sentence
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_CLOSED = re.compile(r"[.!?…:][\"'”’»)\]]*$")
_DANGLING = re.compile(r"(?:\b[a-z]{1,3}|[^\W\d_]-|,)$")


def read_units(
    path: Path | None, unit: str = "auto", encoding: str | None = None
) -> Iterator[tuple[list[int], list[str]]]:
    """Stream a file as batches of units: the number of each one's first line, and its text."""
    numbers: list[int] = []
    texts: list[str] = []
    size = 0
    for number, text in _units(path, unit, encoding):
        numbers.append(number)
        texts.append(text)
        size += len(texts[-1])
        if size >= BATCH_CHARACTERS:
            yield numbers, texts
            numbers, texts, size = [], [], 0
    if texts:
        yield numbers, texts


def _units(path: Path | None, unit: str, encoding: str | None) -> Iterator[tuple[int, str]]:
    """The units of plain text, or the paragraphs of a MediaWiki dump's articles."""
    rest = read_lines(path, encoding)
    opening = list(islice(rest, 3))
    lines = chain(opening, rest)
    if DUMP_START.match("".join(line[:200] for line in opening)):
        return article_paragraphs(lines, path or "standard input")
    return ((first + 1, "\n".join(own)) for first, own in group_lines(lines, unit))


def unit_starts(text: str) -> list[int]:
    """The offsets at which `text` is cut into units, beginning with 0."""
    if "\n" not in text and "\r" not in text:
        return [0]
    lines = _LINE.findall(text)
    offsets = [0, *accumulate(map(len, lines))]
    return [0, *(offsets[first] for first, _ in group_lines(lines, "auto") if first)]


def group_lines(lines: Iterable[str], unit: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each unit's lines with the index of the first. `auto` joins hard-wrapped prose only."""
    if unit not in UNITS:
        raise unknown("unit", unit, UNITS)
    longest = {"auto": _WIDEST_WRAP, "line": 0, "paragraph": _LONG_PARAGRAPH}[unit]
    block: list[str] = []
    first = size = 0

    def finish() -> Iterator[tuple[int, list[str]]]:
        cuts = [0] if unit == "paragraph" or len(block) == 1 else _paragraph_starts(block)
        return ((first + start, block[start:end]) for start, end in pairwise([*cuts, len(block)]))

    for index, line in enumerate(lines):
        blank = not line or line.isspace()
        alone = len(line) > longest
        too_long = size > _LONG_PARAGRAPH and (size > 2 * _LONG_PARAGRAPH or _closed(block[-1].rstrip()))
        if block and (blank or alone or too_long):
            yield from finish()
            block, size = [], 0
        if blank:
            continue
        if alone:
            yield index, [line]
            continue
        if not block:
            first = index
        block.append(line)
        size += len(line)
    if block:
        yield from finish()


def _closed(line: str) -> bool:
    return _CLOSED.search(line[-6:]) is not None


def _paragraph_starts(block: list[str]) -> Iterable[int]:
    """Where units start in a run of lines: at every line, unless they are prose wrapped to a width."""
    lines = [line.rstrip() for line in block]
    every_line = range(len(lines))
    unfinished = [i for i, line in enumerate(lines[:-1]) if not _closed(line)]
    if 3 * len(unfinished) < len(lines) - 1:
        return every_line
    width = sorted(map(len, lines))[len(lines) - 1 - len(lines) // 8]
    following = {i: lines[i + 1].split(maxsplit=1)[0] for i in unfinished}
    # A line was wrapped if the next word would not have fitted on it, or if it stops in mid-phrase.
    short = [
        i
        for i, word in following.items()
        if len(lines[i]) + 1 + len(word) < 0.85 * width and not _DANGLING.search(lines[i][-5:])
    ]
    if 4 * len(short) > len(unfinished) + 2 * (len(unfinished) > 1):
        return every_line
    words = " ".join(lines[:50]).split()
    lower = [word for word in words if word.islower()]
    prose = sum(len(word) > 3 for word in lower) >= 0.12 * len(words) or len(lower) >= 0.4 * len(words)
    runs_on = 2 * sum(word[0].islower() for word in following.values()) >= len(following)
    punctuated = any(word[-1] in ".!?…" for word in words)
    if (_closed(lines[-1]) and (prose or (width >= 60 and runs_on))) or (prose and runs_on and punctuated):
        return [0, *(i + 1 for i in short if not following[i][0].islower())]  # after a title
    return every_line
