"""The output formats of `tag`. Workers render pieces, which one process assembles in order."""

import csv
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from io import StringIO
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from xling.corpus import formats
from xling.corpus.conll import retagged_conll
from xling.corpus.conllu import retagged_conllu
from xling.corpus.document import Document, Notes, align
from xling.corpus.sentence import Span
from xling.corpus.span_writing import as_array
from xling.jobs.batches import Batch

if TYPE_CHECKING:
    from xling.model.tagger import Entity
    from xling.text.tokeniser import Tokeniser

_lines = json.Encoder().encode_lines
_log = logging.getLogger(__name__)


class Tagged(NamedTuple):
    """A batch with the entities of each of its texts."""

    batch: Batch
    entities: Sequence[Sequence["Entity"]]
    tokeniser: "Tokeniser"

    def records(self) -> Iterator[tuple[int, str, Sequence["Entity"], dict[str, Any]]]:
        """Each record's line, text, entities and fields. CoNLL lines that hold no token are no record."""
        batch = self.batch
        rows = zip(batch.lines, batch.texts, self.entities, batch.fields or repeat({}), strict=False)
        return (row for row in rows if row[1] or batch.format != "conll")


class Output(NamedTuple):
    """A format. The assembled bytes must not depend on where pieces begin and end."""

    name: str
    render: Callable[[Tagged], bytes]
    assemble: Callable[[Iterable[bytes]], Iterable[bytes]] = iter


class _Record(Struct, gc=False):
    source: str
    line: int
    text: str
    entities: Sequence[Any]


def _free_name(name: str, taken: dict[str, Any]) -> str:
    while name in taken:
        name = f"xling_{name}"
    return name


def _json_lines(tagged: Tagged) -> bytes:
    batch = tagged.batch
    if batch.format == "text":
        return _lines(map(_Record, repeat(batch.source), batch.lines, batch.texts, tagged.entities))
    records = []
    for line, text, entities, fields in tagged.records():
        own = {"source": batch.source, "line": line, "text": text, "entities": entities}
        if "text" in fields and json.decode(fields["text"]) == text:
            del own["text"]
        records.append({**fields, **{_free_name(name, fields): value for name, value in own.items()}})
    return _lines(records)


def _labelled(format: str, tagged: Tagged) -> bytes:
    batch, parts = tagged.batch, []
    for row, (text, entities) in enumerate(zip(batch.texts, tagged.entities, strict=True)):
        spans = [Span(e.start, e.end, e.label, e.confidence) for e in entities]
        own = batch.fields[row] if batch.fields else {}
        fields = {"source": batch.source, "line": batch.lines[row], **own}
        given = batch.documents[row] if batch.documents else Document(text)
        document = replace(given, spans=spans, status="unreviewed", fields=fields)
        if format == batch.format and document.lines:
            retag = retagged_conll if format == "conll" else retagged_conllu
            aligned = align(document, document.sentences or [], Notes())
            parts.append(retag(document.lines, [found for _, found in aligned]).encode())
        elif text or batch.format != "conll":
            parts.append(formats.encode([document], format, tagged.tokeniser, Notes()))
    return b"".join(parts)


def spreadsheet_cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula, so an apostrophe goes before it."""
    if isinstance(value, list | dict):
        value = json.encode(value).decode()
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value


def csv_bytes(rows: Iterable[Iterable[object]]) -> bytes:
    buffer = StringIO()
    csv.writer(buffer).writerows(map(spreadsheet_cell, row) for row in rows)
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
    return _lines(rows)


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


def name_counts(tagged: Tagged) -> list[tuple[str, str, int]]:
    """Each distinct name and label with its count. Line ends inside a name do not make it another."""
    counts = Counter((entity.text, entity.label) for entities in tagged.entities for entity in entities)
    return [(" ".join(name.split()), label, count) for (name, label), count in counts.items()]


def commonest(counts: Counter[tuple[str, str]]) -> list[tuple[tuple[str, str], int]]:
    """Names by falling count, and then alphabetically."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _index_piece(tagged: Tagged) -> bytes:
    return _lines([(tagged.batch.source, name_counts(tagged))])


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


OUTPUTS = {
    **{name: Output(name, partial(_labelled, name)) for name in formats.FORMATS},
    "jsonl": Output("jsonl", _json_lines),
    "label-studio": Output("label-studio", partial(_labelled, "label-studio"), as_array),
    "csv": Output("csv", _entity_rows, _entity_table),
    "index": Output("index", _index_piece, _index),
}
