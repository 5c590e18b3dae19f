"""An input file as parts, and parts as batches of records.

One process reads a large file, and leaves to the workers whatever parsing they can do apart.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

from msgspec import Struct

from xling.corpus.conll import read_tokens
from xling.corpus.conllu import read_conllu
from xling.corpus.document import Document, Notes
from xling.corpus.formats import SUFFIXES, sniff
from xling.corpus.json_records import is_spread, json_texts, numbered_lines
from xling.corpus.span_reading import read_spans
from xling.errors import XlingError
from xling.jobs.inputs import Input
from xling.jobs.records import Record, csv_records, json_records
from xling.text.batching import RECORD_COST, grouped
from xling.text.decoding import lines_of, plain_name, read_blocks
from xling.text.mediawiki import DUMP_START
from xling.text.units import Passage, dump_units, passages

_SUFFIXES = SUFFIXES | {".json": "jsonl", ".csv": "csv", ".tsv": "csv"}
_TAGGED_LINE = re.compile(r"\S+(?:[ \t]+\S+){0,9}[ \t]+(?:O|[BIESLU]-[A-Z]+)\s*")
_SNIFFED_CHARACTERS = 1 << 16


class Reading(Struct, frozen=True):
    """How to read the inputs. With no `format`, a file's name or first lines tell."""

    format: str | None = None
    unit: str = "auto"
    text_field: str | None = None
    encoding: str | None = None

    @property
    def field(self) -> str:
        """The field of a record that holds its text."""
        return self.text_field or "text"


class Batch(Struct, gc=False):
    """Consecutive records of one file."""

    source: str
    format: str
    lines: list[int]
    texts: list[str]
    fields: list[dict[str, Any]] = []
    """Empty, or the fields of each record."""
    documents: list[Document] = []
    """Empty, or each record of a labelled format."""

    def size(self) -> int:
        """About how many characters it holds."""
        passed = () if self.documents else (value for fields in self.fields for value in fields.values())
        return sum(map(len, self.texts)) + sum(map(len, passed)) + RECORD_COST * len(self.texts)


class Excerpt(Struct, gc=False):
    """Whole records of text or of JSON Lines, not yet parsed."""

    input: Input
    format: str
    passage: Passage

    def size(self) -> int:
        """Its characters."""
        return len(self.passage.text)


class Problem(Struct, gc=False):
    """A record that could not be read, or the rest of a file."""

    source: str
    message: str

    def size(self) -> int:
        """Its characters."""
        return len(self.message)


def read_parts(found: Input, reading: Reading) -> Iterator[Batch | Excerpt | Problem]:
    """A file from start to end."""
    try:
        yield from _parts(found, reading)
    except XlingError as error:
        yield Problem(found.source, str(error))
    except OSError as error:
        yield Problem(found.source, f"{found.source}: {error.strerror or error}.")


def parse(excerpt: Excerpt, reading: Reading) -> Iterator[Batch | Problem]:
    """The records of an excerpt."""
    found, passage = excerpt.input, excerpt.passage
    if excerpt.format == "jsonl":
        numbered = numbered_lines(lines_of([passage.text]), passage.first_line)
        yield from _batches(json_records(numbered, found.place, reading.field), found.source, "jsonl")
    elif (units := passage.units(reading.unit))[0]:
        yield Batch(found.source, "text", *units)


def _parts(found: Input, reading: Reading) -> Iterator[Batch | Excerpt | Problem]:
    rest = read_blocks(found.path, reading.encoding)
    blocks = chain([opening := next(rest, "")], rest)
    source, place, format = found.source, found.place, _format(found, reading, opening)
    if format == "text" and DUMP_START.match(opening):
        yield from (Batch(source, format, *units) for units in dump_units(blocks, place))
    elif format == "text" or (format == "jsonl" and not is_spread(opening)):
        unit = reading.unit if format == "text" else "line"
        yield from (Excerpt(found, format, passage) for passage in passages(blocks, unit))
    elif format == "jsonl":
        records = json_records(json_texts(lines_of(blocks), place), place, reading.field)
        yield from _batches(records, source, format)
    elif format == "csv":
        yield from _batches(csv_records(blocks, place, reading.field), source, format)
    else:
        reader, lines = {"conll": read_tokens, "conllu": read_conllu}.get(format), lines_of(blocks)
        documents = reader(lines, place) if reader else read_spans(lines, place, Notes())
        for own in grouped(documents, lambda document: document.text):
            fields = [] if reader else [document.fields for document in own]
            yield Batch(source, format, [d.line for d in own], [d.text for d in own], fields, own)


def _format(found: Input, reading: Reading, opening: str) -> str:
    """As the user says, or the file's name, or else its first lines."""
    if format := reading.format or (found.path and _SUFFIXES.get(Path(plain_name(found.path)).suffix)):
        return format
    opening = opening[:_SNIFFED_CHARACTERS].lstrip()
    if reading.text_field and not found.in_folder:
        return "jsonl" if opening.startswith(("{", "[")) else "csv"
    lines = [*islice(filter(str.strip, lines_of([opening])), 100)]
    if opening.startswith(tuple("[{#1")) and (kind := sniff(lines)[0]) != "conll":
        return "jsonl" if kind == "json" else kind
    return "conll" if len(lines) > 2 and all(map(_TAGGED_LINE.fullmatch, lines)) else "text"


def _batches(records: Iterable[Record | XlingError], source: str, format: str) -> Iterator[Batch | Problem]:
    for group in grouped(records, lambda record: "" if isinstance(record, XlingError) else record[1]):
        yield from (Problem(source, str(record)) for record in group if isinstance(record, XlingError))
        if good := [record for record in group if not isinstance(record, XlingError)]:
            yield Batch(source, format, *map(list, zip(*good, strict=True)))
