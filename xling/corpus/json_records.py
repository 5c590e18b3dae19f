"""The records of a JSON Lines file or of a JSON array, each with its line."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain

import msgspec

from xling.errors import XlingError, input_error

MAX_ARRAY_CHARACTERS = 500_000_000
"""JSON that is not one record a line is held in memory whole."""

_BETWEEN = re.compile(r"[\s,\[\]]*")
_UNFINISHED = re.compile(r"\s*(?:\[|\{[^\S\r\n]*(?:[\r\n]|\Z))")
_record = msgspec.json.Decoder(dict[str, msgspec.Raw])


def json_texts(lines: Iterable[str], source: object) -> Iterator[tuple[int, str]]:
    """Each record's line number and its JSON, on one line."""
    numbered = numbered_lines(lines)
    if first := next(numbered, None):
        numbered = chain([first], numbered)
        yield from _spread_records(numbered, source) if is_spread(first[1]) else numbered


def numbered_lines(lines: Iterable[str], first: int = 1) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers."""
    return ((number, line) for number, line in enumerate(lines, first) if line.strip())


def is_spread(opening: str) -> bool:
    """Whether JSON that starts like this is an array, or has records of several lines."""
    return bool(_UNFINISHED.match(opening))


def _spread_records(numbered: Iterable[tuple[int, str]], source: object) -> Iterator[tuple[int, str]]:
    numbers, lines, size = [], [], 0
    for number, line in numbered:
        numbers.append(number)
        lines.append(line)
        if (size := size + len(line)) > MAX_ARRAY_CHARACTERS:
            raise input_error(source, number, "a JSON array of over 500 MB. Save it as JSON Lines.")
    text, decoder = "\n".join(lines), json.JSONDecoder()
    start = end = row = 0
    while (following := _BETWEEN.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        row += text.count("\n", start, following)
        start = following
        try:
            _, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            line_number = numbers[getattr(error, "lineno", row + 1) - 1]
            raise input_error(
                source, line_number, f"not valid JSON ({getattr(error, 'msg', error)})."
            ) from None
        yield numbers[row], text[start:end].replace("\n", " ")
    if text.lstrip().startswith("[") and "]" not in text[end:]:
        raise input_error(source, numbers[-1], "the JSON array is not closed. Is the file cut short?")


def raw_fields(record: str) -> dict[str, msgspec.Raw]:
    """A record's fields, each still as the JSON that it was written in."""
    try:
        return _record.decode(record)
    except (msgspec.DecodeError, RecursionError) as error:
        raise XlingError(f"expected a JSON object ({error}).") from None
