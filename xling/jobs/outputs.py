"""The output formats of `tag`."""

from collections.abc import Sequence
from functools import partial
from itertools import repeat
from typing import Any

from msgspec import Struct, json
from msgspec.structs import replace

from xling.corpus import formats
from xling.corpus.conll import retagged_conll
from xling.corpus.conllu import retagged_conllu
from xling.corpus.document import Document, Notes, align
from xling.corpus.sentence import Span
from xling.corpus.span_writing import as_array
from xling.jobs.spreadsheets import ENTITY_TABLE, NAME_INDEX
from xling.jobs.tagged import Output, Tagged, json_lines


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
        return json_lines(map(_Record, repeat(batch.source), batch.lines, batch.texts, tagged.entities))
    records = []
    for line, text, entities, fields in tagged.records():
        own = {"source": batch.source, "line": line, "text": text, "entities": entities}
        if "text" in fields and json.decode(fields["text"]) == text:
            del own["text"]
        records.append({**fields, **{_free_name(name, fields): value for name, value in own.items()}})
    return json_lines(records)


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


OUTPUTS = {
    **{name: Output(name, partial(_labelled, name)) for name in formats.FORMATS},
    "jsonl": Output("jsonl", _json_lines),
    "label-studio": Output("label-studio", partial(_labelled, "label-studio"), as_array),
    "csv": ENTITY_TABLE,
    "index": NAME_INDEX,
}
