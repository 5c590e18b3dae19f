"""Input files as tasks: amounts of text that are worth sending to a worker."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from xling.corpus.conll import read_tokens
from xling.corpus.conllu import read_conllu
from xling.corpus.document import Document, Notes
from xling.corpus.formats import SUFFIXES, sniff
from xling.corpus.span_reading import read_spans
from xling.errors import XlingError
from xling.jobs.inputs import Input
from xling.jobs.records import Record, csv_records, json_records
from xling.text.decoding import plain_name, read_blocks, read_lines
from xling.text.units import BATCH_CHARACTERS, read_units

TASK_CHARACTERS = 4 * BATCH_CHARACTERS
LISTED_PROBLEMS = 100
"""Bad records of one file past this many are only counted."""

_SUFFIXES = SUFFIXES | {".json": "jsonl", ".csv": "csv", ".tsv": "csv"}
_TAGGED_LINE = re.compile(r"\S+(?:[ \t]+\S+){0,9}[ \t]+(?:O|[BIESLU]-[A-Z]+)\s*")
_RECORD_COST = 50  # in characters, so that a task of empty records is bounded too
_Item = TypeVar("_Item")


class Reading(Struct, frozen=True):
    """How to read the inputs. With no `format`, a file's name or first lines tell."""

    format: str | None = None
    unit: str = "auto"
    text_field: str | None = None
    encoding: str | None = None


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
        return sum(map(len, self.texts)) + sum(map(len, passed)) + _RECORD_COST * len(self.texts)


class Task(Struct, gc=False):
    """Some batches, and the problems met while reading them."""

    batches: list[Batch] = []
    problems: list[str] = []
    unlisted: int = 0
    """Further problems, past `LISTED_PROBLEMS`."""


def _grouped(items: Iterable[_Item], text: Callable[[_Item], str]) -> Iterator[list[_Item]]:
    """Batches of items. Those read before an error are not lost with it."""
    group, size = [], 0
    try:
        for item in items:
            group.append(item)
            if (size := size + len(text(item)) + _RECORD_COST) >= BATCH_CHARACTERS:
                yield group
                group, size = [], 0
    except XlingError:
        yield from filter(None, [group])
        raise
    yield from filter(None, [group])


def _lines_again(units: Iterable[tuple[list[int], list[str]]]) -> Iterator[str]:
    """The lines that some units were made of, as standard input cannot be read twice."""
    expected = 1
    for numbers, texts in units:
        for number, text in zip(numbers, texts, strict=True):
            yield from [""] * (number - expected) + text.split("\n")
            expected = number + text.count("\n") + 1


def _disguised_format(texts: list[str]) -> str | None:
    """The format of a file that is named like text but is not."""
    if texts[0].lstrip()[:1] in "[{#1" and (kind := sniff(texts)[0]) != "conll":
        return "jsonl" if kind == "json" else kind
    lines = (line for text in texts[:50] for line in text[:2000].split("\n"))
    return "conll" if len(texts) > 2 and all(map(_TAGGED_LINE.fullmatch, lines)) else None


def read_batches(found: Input, reading: Reading, complain: Callable[[XlingError], None]) -> Iterator[Batch]:
    """A file's batches. A bad record goes to `complain`; a file that cannot be read further raises."""
    path, source, place = found.path, found.source, found.source if found.path else "standard input"
    format = reading.format or (path and _SUFFIXES.get(Path(plain_name(path)).suffix))
    lines, blocks = read_lines(path, reading.encoding), read_blocks(path, reading.encoding)
    if not format and reading.text_field and not found.in_folder:
        first = next(blocks, "")
        blocks = chain([first], blocks)
        lines = (line for block in blocks for line in block.removesuffix("\n").split("\n"))
        format = "jsonl" if first.lstrip().startswith(("{", "[")) else "csv"
    if not format or format == "text":
        units = read_units(path, reading.unit, reading.encoding)
        if (opening := next(units, None)) is None:
            return
        units = chain([opening], units)
        format = format or _disguised_format(opening[1]) or "text"
        if format == "text":
            yield from (Batch(source, "text", numbers, texts) for numbers, texts in units)
            return
        lines = _lines_again(units)
    if format in ("jsonl", "csv"):
        read, content = (csv_records, blocks) if format == "csv" else (json_records, lines)
        records: Iterable[Record] = read(content, place, reading.text_field or "text", complain)
        for group in _grouped(records, lambda record: record[1]):
            yield Batch(source, format, *map(list, zip(*group, strict=True)))
        return
    reader = {"conll": read_tokens, "conllu": read_conllu}.get(format)
    for own in _grouped(
        reader(lines, place) if reader else read_spans(lines, place, Notes()), lambda d: d.text
    ):
        fields = [document.fields for document in own] if not reader else []
        yield Batch(source, format, [d.line for d in own], [d.text for d in own], fields, own)


def read_tasks(inputs: Iterable[Input], reading: Reading) -> Iterator[Task]:
    """All the inputs in order. Small files share a task, and a bad file does not stop the rest."""
    task, size, bad_records = Task(), 0, 0

    def complain(error: XlingError) -> None:
        nonlocal bad_records
        bad_records += 1
        if bad_records <= LISTED_PROBLEMS:
            task.problems.append(str(error))
        else:
            task.unlisted += 1

    for found in inputs:
        bad_records = 0
        try:
            for batch in read_batches(found, reading, complain):
                task.batches.append(batch)
                size += batch.size()
                if size >= TASK_CHARACTERS:
                    yield task
                    task, size = Task(), 0
        except XlingError as error:
            task.problems.append(str(error))
        except OSError as error:
            task.problems.append(f"{found.source}: {error.strerror or error}.")
    if task.batches or task.problems or task.unlisted:
        yield task
