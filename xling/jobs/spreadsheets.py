"""The outputs of `tag` that are CSV: a row for each entity, and an index of names."""

import csv
import logging
from collections import Counter
from collections.abc import Iterable, Iterator
from io import StringIO

from msgspec import Raw, json

from xling.jobs.tagged import Output, Tagged, commonest, json_lines, name_counts

_log = logging.getLogger(__name__)


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so an apostrophe goes before it."""
    if isinstance(value, list | dict):
        value = json.encode(value).decode()
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    """Rows in which every cell stays text."""
    buffer = StringIO()
    csv.writer(buffer).writerows(map(_cell, row) for row in rows)
    return buffer.getvalue().encode()


def _entity_rows(tagged: Tagged) -> bytes:
    """A JSON object for each entity. The record's text is not repeated on every row."""
    rows = []
    for line, text, entities, fields in tagged.records():
        encoded = json.encode(text) if fields and entities else b""
        others = {n: v for n, v in fields.items() if not (isinstance(v, Raw) and _same_json(v, encoded))}
        for e in entities:
            row = {"source": tagged.batch.source, "line": line, "start": e.start, "end": e.end}
            row |= {"text": e.text, "label": e.label}
            if e.confidence is not None:
                row["confidence"] = e.confidence
            rows.append(row | {(f"field_{name}" if name in row else name): v for name, v in others.items()})
    return json_lines(rows)


def _same_json(value: Raw, encoded: bytes) -> bool:
    return len(value) >= len(encoded) > 0 and json.encode(json.decode(value)) == encoded


def _entity_table(pieces: Iterable[bytes]) -> Iterator[bytes]:
    header: list[str] = []
    missing: set[str] = set()
    decoder = json.Decoder(float_hook=str)
    for piece in filter(None, pieces):
        rows = decoder.decode_lines(piece)
        if not header:
            header = list(rows[0])
            yield csv_bytes([header])
        missing.update(*rows)
        yield csv_bytes(map(row.get, header) for row in rows)
    if not header:
        yield csv_bytes([["source", "line", "start", "end", "text", "label"]])
    if missing := missing.difference(header):
        _log.warning(
            f"Only the first record's fields are columns. JSON Lines keeps {', '.join(sorted(missing))}."
        )


def _index_piece(tagged: Tagged) -> bytes:
    return json_lines([(tagged.batch.source, name_counts(tagged))])


def _index(pieces: Iterable[bytes]) -> Iterator[bytes]:
    counts: Counter[tuple[str, str]] = Counter()
    files: dict[tuple[str, str], dict[str, None]] = {}
    for piece in pieces:
        for source, names in json.Decoder().decode_lines(piece):
            for name, label, count in names:
                counts[name, label] += count
                files.setdefault((name, label), {})[source] = None
    yield csv_bytes([["name", "label", "count", "files"]])
    yield csv_bytes([*entry, count, "; ".join(files[entry])] for entry, count in commonest(counts))


ENTITY_TABLE = Output("csv", _entity_rows, _entity_table)
NAME_INDEX = Output("index", _index_piece, _index)
