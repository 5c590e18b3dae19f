"""JSON with character spans, as Prodigy, spaCy, doccano, Label Studio and `xling tag` write it."""

import json
import zlib
from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from xling.corpus import offsets
from xling.corpus.document import Document, Notes, Offsets, Status
from xling.corpus.json_records import json_texts
from xling.corpus.sentence import Span
from xling.errors import input_error

PREDICTION_FIELD = "xling_prediction"
"""In a pre-annotated task, a checksum of its spans, which shows whether anybody has changed them."""

_SPAN_FIELDS = ("spans", "ents", "entities", "label", "labels")
_OWN_FIELDS = {*_SPAN_FIELDS, "text", "tokens", "sents", "answer", PREDICTION_FIELD}
_ANSWERS: dict[str, Status] = {"accept": "reviewed", "reject": "rejected", "ignore": "skipped"}
_Offset = Annotated[int, Meta(ge=0)]


class _Range(Struct):
    start: _Offset
    end: _Offset


class _Mark(_Range):
    label: str = ""
    labels: list[str] = []
    text: str | None = None
    confidence: float | None = None


class _Result(Struct):
    value: dict[str, Any] = {}
    score: float | None = None


class _Annotation(Struct):
    result: list[_Result] = []
    was_cancelled: bool = False
    ground_truth: bool = False


class _Task(Struct):
    data: dict[str, Any]
    annotations: list[_Annotation] = []
    predictions: list[_Annotation | int] = []
    cancelled_annotations: int = 0


def spans_checksum(spans: Iterable[Span]) -> int:
    """The value of `PREDICTION_FIELD`."""
    return zlib.crc32(msgspec.json.encode(sorted((s.start, s.end, s.label) for s in spans)))


def _mark(given: Any) -> _Mark:
    if isinstance(given, list):
        given = dict(zip(("start", "end", "label"), given, strict=False))
    elif isinstance(given, dict):
        given = {key.removesuffix("_offset"): value for key, value in given.items()}
    mark = msgspec.convert(given, _Mark, strict=False)
    if mark.end < mark.start or not all(map(str.strip, mark.labels or [mark.label])):
        raise ValueError(f"the span {mark.start}–{mark.end} needs a label, and a start before its end")
    return mark


def _placed(document: Document, given: list[Any], usual: offsets.Counting, notes: Notes) -> Document:
    marks = [(mark, label) for mark in map(_mark, given) for label in mark.labels or [mark.label]]
    spans = [Span(mark.start, mark.end, label.strip(), mark.confidence) for mark, label in marks]
    document.spans, as_usual = offsets.locate(document.text, spans, [mark.text for mark, _ in marks], usual)
    if not as_usual:
        notes.add("records whose offsets had drifted at emoji or line ends, mended", document.line)
    return document


def _label_studio(record: dict[str, Any], line: int, notes: Notes) -> Document:
    task = msgspec.convert(record, _Task)
    strings = [key for key, value in task.data.items() if isinstance(value, str)]
    if "text" not in strings and len(strings) != 1:
        raise ValueError('the task\'s "data" needs a "text" field')
    fields = dict(task.data)
    text = fields.pop("text" if "text" in strings else strings[0])
    done = sorted((a for a in task.annotations if not a.was_cancelled), key=lambda a: a.ground_truth)
    if len(done) > 1:
        notes.add("tasks with several annotations, where the ground truth or the last was taken", line)
    status: Status = "skipped" if task.annotations or task.cancelled_annotations else "unreviewed"
    chosen = (done or [p for p in task.predictions if isinstance(p, _Annotation)] or [_Annotation()])[-1]
    given = [{**r.value, "confidence": r.score} for r in chosen.result if "labels" in r.value]
    document = Document(text, line=line, status="reviewed" if done else status, fields=fields)
    return _placed(document, given, offsets.code_points, notes)


def _given_tokens(record: dict[str, Any], text: str) -> list[Offsets] | None:
    """The record's tokens, with spaCy's halves of words (`d` `el`) joined. None if they do not fit."""
    try:
        ranges = msgspec.convert(record["tokens"], list[_Range])
        starts = sorted({0, *(s.start for s in msgspec.convert(record.get("sents", []), list[_Range]))})
    except (KeyError, msgspec.ValidationError):
        return None
    tokens: Offsets = []
    for token in ranges:
        if token.end > len(text) or token.start < (tokens[-1][1] if tokens else 0):
            return None
        if tokens and tokens[-1][1] == token.start and text[token.start - 1 : token.start + 1].isalpha():
            tokens[-1] = tokens[-1][0], token.end
        elif text[token.start : token.end].strip():
            tokens.append((token.start, token.end))
    if "".join("".join(text[start:end] for start, end in tokens).split()) != "".join(text.split()):
        return None
    breaks = [*(bisect_left(tokens, (start, 0)) for start in starts), len(tokens)]
    return [tokens[first:end] for first, end in pairwise(breaks) if first < end]


def _flat_record(record: dict[str, Any], line: int, notes: Notes) -> Document:
    if not isinstance(text := record.get("text"), str):
        raise ValueError(f'the record needs a "text" field with a string. It has: {", ".join(record)[:200]}')
    keys = [key for key in _SPAN_FIELDS if isinstance(record.get(key), list)]
    key = next((key for key in keys if record[key]), keys[0] if keys else "")
    given = record[key] if key else []
    first = given[0] if given else {}
    doccano = "relations" in record or (isinstance(first, dict) and "start_offset" in first)
    tool = doccano or key.startswith("label")
    status: Status = "reviewed" if tool else "gold" if key else "unreviewed"
    if "answer" in record:
        status = _ANSWERS.get(str(record["answer"]).lower(), "unreviewed")
    fields = {name: value for name, value in record.items() if name not in _OWN_FIELDS}
    document = Document(text, [], _given_tokens(record, text), line, status, fields)
    utf16 = doccano or (tool and isinstance(first, list))
    return _placed(document, given, offsets.from_utf16 if utf16 else offsets.code_points, notes)


def read_spans(lines: Iterable[str], source: object, notes: Notes) -> list[Document]:
    """Every record, whatever its status.

    Where a tool keeps no sign of review, the pre-annotated tasks after the last changed one are unreviewed.
    """
    documents: list[Document] = []
    untouched: list[Document] = []
    unanswered: list[Document] = []
    for line, text in json_texts(lines, source):
        try:
            record = msgspec.convert(json.loads(text), dict[str, Any])
            read = _label_studio if "data" in record and "text" not in record else _flat_record
            msgspec.json.encode(record)  # refuses half of a surrogate pair
            document = read(record, line, notes)
        except json.JSONDecodeError as error:
            raise input_error(source, line, f"not valid JSON ({error.msg}, column {error.colno}).") from None
        except (ValueError, msgspec.ValidationError, RecursionError) as error:
            raise input_error(source, line, f"{error}.") from None
        documents.append(document)
        if "answer" in record:
            continue
        unanswered.append(document)
        if PREDICTION_FIELD not in record:
            continue
        if str(record[PREDICTION_FIELD]) == str(spans_checksum(document.spans)):
            untouched.append(document)
        else:
            for seen in [*untouched, document]:
                seen.status = "reviewed"
            untouched.clear()
    for document in untouched if len(unanswered) == len(documents) else unanswered:
        document.status = "unreviewed"
    return documents
