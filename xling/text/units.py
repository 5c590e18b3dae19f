"""Units: the lines or paragraphs that are tagged one by one. No entity crosses from one to the next."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import NamedTuple

from xling.errors import XlingError, unknown
from xling.text.batching import grouped
from xling.text.decoding import lines_of, read_blocks, with_line_feeds
from xling.text.mediawiki import DUMP_START, article_paragraphs

Units = tuple[list[int], list[str]]
"""The number of each unit's first line, and its text."""

_LONG_PARAGRAPH = 1_000_000  # characters, after which a paragraph is cut at the end of a sentence
_LONGEST_JOINED = {"auto": 160, "line": 0, "paragraph": _LONG_PARAGRAPH}
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_CLOSING = r"[.!?…:][\"'”’»)\]]{0,5}"
_CLOSED, _LAST_CLOSED = re.compile(rf"{_CLOSING}$"), re.compile(rf"(?s:.*){_CLOSING}\n")
_DANGLING = re.compile(r"(?:\b[a-z]{1,3}|[^\W\d_]-|,)$")


class Passage(NamedTuple):
    """Whole lines that share no unit with the lines around them, so that they can be read apart."""

    first_line: int
    text: str

    def units(self, unit: str) -> Units:
        """Its lines or paragraphs."""
        groups = list(group_lines(lines_of([self.text]), unit))
        return [self.first_line + first for first, _ in groups], ["\n".join(own) for _, own in groups]


def read_units(path: Path | None, unit: str = "auto", encoding: str | None = None) -> Iterator[Units]:
    """Stream the units of plain text, or the paragraphs of a MediaWiki dump's articles, in batches."""
    rest = read_blocks(path, encoding)
    blocks = chain([opening := next(rest, "")], rest)
    if DUMP_START.match(opening):
        return dump_units(blocks, path or "standard input")
    return (units for passage in passages(blocks, unit) if (units := passage.units(unit))[0])


def dump_units(blocks: Iterable[str], source: object) -> Iterator[Units]:
    """The paragraphs of a MediaWiki dump's articles, in batches."""
    for batch in grouped(article_paragraphs(lines_of(blocks), source), lambda paragraph: paragraph[1]):
        yield [line for line, _ in batch], [text for _, text in batch]


def passages(blocks: Iterable[str], unit: str) -> Iterator[Passage]:
    """Blocks of lines, cut again where a unit is sure to end. What was read before an error is not lost."""
    last_end = re.compile(rf"(?s:.*)\n(?:[^\S\n]*|[^\n]{{{_longest_joined(unit) + 1},}})\n")
    line, pending = 1, ""
    try:
        for block in map(with_line_feeds, blocks):
            found = last_end.match(block)
            too_long = len(pending) + len(block) > _LONG_PARAGRAPH
            if not found and not too_long:
                pending += block
                continue
            found = found or _LAST_CLOSED.match(block)
            cut = found.end() if found else len(block)
            text, pending = pending + block[:cut], block[cut:]
            yield Passage(line, text)
            line += text.count("\n")
    except XlingError:
        yield Passage(line, pending)
        raise
    yield Passage(line, pending)


def unit_starts(text: str) -> list[int]:
    """The offsets at which `text` is cut into units, beginning with 0."""
    if "\n" not in text and "\r" not in text:
        return [0]
    lines = _LINE.findall(text)
    offsets = [0, *accumulate(map(len, lines))]
    return [0, *(offsets[first] for first, _ in group_lines(lines, "auto") if first)]


def group_lines(lines: Iterable[str], unit: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each unit's lines with the index of the first. `auto` joins hard-wrapped prose only."""
    longest = _longest_joined(unit)
    block: list[str] = []
    first = 0

    def finish() -> Iterator[tuple[int, list[str]]]:
        cuts = [0] if unit == "paragraph" or len(block) == 1 else _paragraph_starts(block)
        return ((first + start, block[start:end]) for start, end in pairwise([*cuts, len(block)]))

    for index, line in enumerate(lines):
        blank = not line or line.isspace()
        alone = len(line) > longest
        if block and (blank or alone):
            yield from finish()
            block = []
        if blank:
            continue
        if alone:
            yield index, [line]
            continue
        if not block:
            first = index
        block.append(line)
    if block:
        yield from finish()


def _longest_joined(unit: str) -> int:
    """A longer line than this is a unit by itself."""
    if unit not in _LONGEST_JOINED:
        raise unknown("unit", unit, _LONGEST_JOINED)
    return _LONGEST_JOINED[unit]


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
