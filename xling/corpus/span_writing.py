"""Records for Prodigy, spaCy, doccano and Label Studio. An unreviewed document is written as a prediction."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Any

from xling.corpus.document import Document, Offsets
from xling.corpus.offsets import to_utf16
from xling.corpus.review import PREDICTION_FIELD, spans_checksum
from xling.corpus.sentence import Span

JsonObject = dict[str, Any]


def _record(document: Document, **own: Any) -> JsonObject:
    if document.status == "unreviewed":
        own[PREDICTION_FIELD] = spans_checksum(document.spans)
    return {**document.fields, "text": document.text, **own}


def _span(span: Span, **more: Any) -> JsonObject:
    confidence = {} if span.confidence is None else {"confidence": span.confidence}
    return {"start": span.start, "end": span.end, **more, "label": span.label, **confidence}


def _sents(sentences: list[Offsets]) -> list[JsonObject]:
    return [{"start": tokens[0][0], "end": tokens[-1][1]} for tokens in sentences]


def jsonl_record(document: Document) -> JsonObject:
    """The shape that `xling tag` writes."""
    entities = [_span(span, text=document.text[span.start : span.end]) for span in document.spans]
    return _record(document, entities=entities)


def prodigy_record(document: Document, sentences: list[Offsets]) -> JsonObject:
    """A task for `ner.manual`. Its `token_end` is inclusive."""
    text, offsets = document.text, [token for tokens in sentences for token in tokens]
    tokens = [
        {"text": text[start:end], "start": start, "end": end, "id": n, "ws": text[end : end + 1].isspace()}
        for n, (start, end) in enumerate(offsets)
    ]
    spans = [
        _span(
            s, token_start=bisect_left(offsets, (s.start, 0)), token_end=bisect_left(offsets, (s.end, 0)) - 1
        )
        for s in document.spans
    ]
    answer = {"answer": "accept"} if document.status == "reviewed" else {}
    return _record(document, tokens=tokens, sents=_sents(sentences), spans=spans, **answer)


def spacy_record(document: Document, sentences: list[Offsets]) -> JsonObject:
    """What `Doc.from_json` reads. White space other than one space after a token is a token in spaCy."""
    text, position = document.text, 0
    offsets: Offsets = []
    for start, end in [*(token for tokens in sentences for token in tokens), (len(text), len(text))]:
        position += bool(offsets) and position < start and text[position] == " "
        if position < start:
            offsets.append((position, start))
        if start < end:
            offsets.append((start, end))
        position = end
    tokens = [{"id": n, "start": start, "end": end} for n, (start, end) in enumerate(offsets)]
    return _record(document, tokens=tokens, sents=_sents(sentences), ents=list(map(_span, document.spans)))


def doccano_record(document: Document) -> JsonObject:
    """doccano's editor counts UTF-16 units."""
    move = to_utf16(document.text)
    return _record(document, label=[[move(s.start), move(s.end), s.label] for s in document.spans])


def label_studio_record(document: Document) -> JsonObject:
    """A task for a project whose `<Labels>` tag is named `label`, and whose `<Text>` tag `text`."""
    result = [
        {
            "id": f"e{n}",
            "from_name": "label",
            "to_name": "text",
            "type": "labels",
            "value": {
                "start": s.start,
                "end": s.end,
                "text": document.text[s.start : s.end],
                "labels": [s.label],
            },
            **({} if s.confidence is None else {"score": s.confidence}),
        }
        for n, s in enumerate(document.spans, 1)
    ]
    data = {**document.fields, "text": document.text}
    if document.status != "unreviewed":
        return {"data": data, "annotations": [{"result": result}]}
    confidences = [span.confidence for span in document.spans if span.confidence is not None]
    score = {"score": min(confidences)} if confidences else {}
    return {"data": data, "predictions": [{"model_version": "xling", **score, "result": result}]}


def as_array(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Pieces of JSON Lines as one JSON array."""
    before = b"[\n"
    for piece in filter(None, pieces):
        yield before + piece[:-1].replace(b"\n", b",\n")
        before = b",\n"
    yield b"\n]\n" if before == b",\n" else b"[]\n"
