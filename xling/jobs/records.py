"""Texts out of JSON Lines and CSV records, whose other fields pass through untouched."""

import csv
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, islice

from msgspec import DecodeError, Raw, json

from xling.corpus.json_records import raw_fields
from xling.errors import XlingError, input_error
from xling.text.decoding import MAX_LINE

Fields = dict[str, Raw]
Record = tuple[int, str, Fields]
"""A record's first line, its text, and all its fields as JSON."""

_HEADER_LINES = 30
_text = json.Decoder(str | None)


def _matching(names: Iterable[str], wanted: str) -> list[str]:
    return [name for name in names if name.strip().casefold() == wanted.strip().casefold()]


def json_records(
    numbered: Iterable[tuple[int, str]], source: str, field: str
) -> Iterator[Record | XlingError]:
    """Each record, from its line number and JSON, or what is wrong with it. A null text counts as empty."""
    for line, record in numbered:
        try:
            fields = raw_fields(record)
            names = [field] if field in fields else _matching(fields, field)
            if not names:
                present = ", ".join(fields)[:200]
                raise XlingError(f"no field {field!r}. Use --text-field with: {present}.")
            yield line, _text.decode(fields[names[0]]) or "", fields
        except DecodeError as error:
            yield input_error(source, line, f"the field {field!r} is not text ({error}).")
        except XlingError as error:
            yield input_error(source, line, str(error))


def _find_header(head: list[str], source: str, field: str) -> tuple[int, str, list[str]]:
    """The index, separator and cells of the first line that names `field`, after any title rows."""
    for index, line in enumerate(head):
        splits = {separator: next(csv.reader([line], delimiter=separator)) for separator in "\t,;|"}
        if fitting := [separator for separator, cells in splits.items() if _matching(cells, field)]:
            return index, fitting[0], splits[fitting[0]]
    first = next((line.strip() for line in head if line.strip()), "")
    cure = "Name the column with --text-field, or give another --input-format"
    raise input_error(source, None, f"no column is named {field!r} in {first[:100]!r}. {cure}.")


def csv_records(blocks: Iterable[str], source: str, field: str) -> Iterator[Record | XlingError]:
    """Each row of a table of any size, with cells as they are, or what is wrong with it."""
    csv.field_size_limit(MAX_LINE)
    lines = (line for block in blocks for line in StringIO(block, newline=""))
    head = list(islice(lines, _HEADER_LINES))
    index, separator, header = _find_header(head, source, field)
    padded = len(header) > 1 and all(name.startswith(" ") for name in header[1:])  # typed as `id, text`
    header = [name.lstrip() for name in header] if padded else header
    names: list[str] = []
    for number, name in enumerate(header, 1):
        names.append(name if name and name not in names else f"{name} (column {number})".lstrip())
    column = header.index(field if field in header else _matching(header, field)[0])
    reader = csv.reader(
        chain(head[index + 1 :], lines), delimiter=separator, skipinitialspace=padded, strict=True
    )
    while True:
        line = index + reader.line_num + 2
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            last = index + reader.line_num + 1
            message = f"a quote is out of place ({error}), so lines {line} to {last} are left out."
            yield input_error(source, line, message)
            continue
        if not "".join(cells).strip():
            continue
        if len(cells) <= column or any(cells[len(names) :]):
            message = f"{len(cells)} cells under {len(names)} headings. Quote cells that hold {separator!r}."
            yield input_error(source, line, message)
        else:
            yield line, cells[column], {n: Raw(json.encode(c)) for n, c in zip(names, cells, strict=False)}
