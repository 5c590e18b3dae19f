"""The labelled formats by name: recognising, reading and writing them."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import json
from msgspec.structs import replace

from xling.corpus import span_writing
from xling.corpus.conll import conll_text, read_conll
from xling.corpus.conllu import conllu_text, read_conllu
from xling.corpus.document import Document, Notes, Offsets, align, character_spans, from_sentence, token_texts
from xling.corpus.sentence import Sentence
from xling.corpus.span_reading import read_spans
from xling.errors import XlingError, input_error, unknown
from xling.files import write_editable
from xling.text.decoding import plain_name

if TYPE_CHECKING:
    from xling.text.tokeniser import Tokeniser

FORMATS = ("conll", "conllu", "jsonl", "prodigy", "spacy", "doccano", "label-studio")
SUFFIXES = {
    **dict.fromkeys([".conll", ".iob", ".iob2", ".bio"], "conll"),
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    ".conllu": "conllu",
    ".json": "label-studio",
}
DEFAULT_LANGUAGE = "ca"

_JSON = re.compile(r'\s*(?:(?:\[\s*)?\{\s*"|\[\s*\]\s*$)')
_CONLLU = re.compile(r"^1(?:-\d+)?(?:\t[^\t\n]+){9}\s*$|^1(?:-\d+)?(?: +\S+){9}\s*$", re.M)
_log = logging.getLogger(__name__)


def sniff(lines: Iterable[str]) -> tuple[str, Iterator[str]]:
    """`conll`, `conllu` or `json`, going by a file's first lines, and all its lines again."""
    rest = iter(lines)
    head = list(islice(rest, 100))
    sample = "\n".join(line[:2000] for line in head)
    kind = "json" if _JSON.match(sample) else "conllu" if _CONLLU.search(sample) else "conll"
    return kind, chain(head, rest)


def read_documents(lines: Iterable[str], source: object, notes: Notes) -> list[Document]:
    """Every record of a labelled file in any format."""
    kind, lines = sniff(lines)
    if kind == "json":
        return read_spans(lines, source, notes)
    if kind == "conll":
        return [from_sentence(sentence) for sentence in read_conll(lines, source)]
    documents = list(read_conllu(lines, source))
    if all(document.status == "unreviewed" for document in documents):
        raise input_error(
            source, None, "no entity tags in the MISC column. Expected entries such as NE=B-LOC."
        )
    return [replace(document, status="gold") for document in documents]


def keep(documents: Iterable[Document], statuses: Iterable[str], notes: Notes) -> list[Document]:
    """The documents of these statuses. The others are counted."""
    kept = []
    for document in documents:
        if document.status in statuses:
            kept.append(document)
        else:
            notes.add(f"{document.status} tasks left out", document.line)
    return kept


def report(notes: Notes, source: object) -> None:
    """Log the notes as warnings, which Python shows on standard error."""
    for message in notes.messages(source):
        _log.warning(message)


@cache
def tokeniser_for(language: str | None) -> Tokeniser:
    """The tokeniser for files that give no tokens."""
    from xling.text.rules import load_rules
    from xling.text.tokeniser import Tokeniser

    return Tokeniser(load_rules(language or DEFAULT_LANGUAGE))


def sentence_offsets(document: Document, tokeniser: Tokeniser) -> list[Offsets]:
    """The document's own tokens, or the tokeniser's."""
    return tokeniser.sentences(document.text) if document.sentences is None else document.sentences


def to_sentences(document: Document, tokeniser: Tokeniser, notes: Notes) -> list[Sentence]:
    """The document as labelled sentences."""
    aligned = align(document, sentence_offsets(document, tokeniser), notes)
    return [
        Sentence(token_texts(document.text, tokens), spans, document.columns) for tokens, spans in aligned
    ]


def encode(
    documents: Iterable[Document], format: str, tokeniser: Tokeniser, notes: Notes, scheme: str = "BIO"
) -> bytes:
    """Documents in one of `FORMATS`. For `label-studio`, `span_writing.as_array` then joins the pieces."""
    if format not in FORMATS:
        raise unknown("labelled format", format, FORMATS)
    return b"".join(_encode(document, format, tokeniser, notes, scheme) for document in documents)


def _encode(document: Document, format: str, tokeniser: Tokeniser, notes: Notes, scheme: str) -> bytes:
    if format in ("jsonl", "doccano", "label-studio"):
        writers = {"jsonl": span_writing.jsonl_record, "doccano": span_writing.doccano_record}
        return json.encode(writers.get(format, span_writing.label_studio_record)(document)) + b"\n"
    if format.startswith("conll"):
        for label in {span.label for span in document.spans if re.search(r"[\s|]", span.label)}:
            raise XlingError(f"The label {label!r} cannot be a tag. Rename it: --map '{label}=NEW'.")
    if format == "conll":
        return "".join(conll_text(s, scheme) for s in to_sentences(document, tokeniser, notes)).encode()
    aligned = align(document, sentence_offsets(document, tokeniser), notes)
    if format == "conllu":
        return conllu_text(document, aligned).encode()
    flat = replace(document, spans=[s for tokens, spans in aligned for s in character_spans(spans, tokens)])
    write = span_writing.prodigy_record if format == "prodigy" else span_writing.spacy_record
    return json.encode(write(flat, [tokens for tokens, _ in aligned])) + b"\n"


def format_for(path: Path | None, format: str | None = None) -> str:
    """`format`, or the one that the output's name implies."""
    format = format or (SUFFIXES.get(Path(plain_name(path)).suffix) if path else None)
    if not format:
        raise XlingError(f"Say which format to write, with --format: {', '.join(FORMATS)}.")
    return format


def documents_text(
    documents: Iterable[Document], format: str, notes: Notes, lang: str | None = None, scheme: str = "BIO"
) -> str:
    """A whole file in one of `FORMATS`."""
    encoded = encode(documents, format, tokeniser_for(lang), notes, scheme)
    return (b"".join(span_writing.as_array([encoded])) if format == "label-studio" else encoded).decode()


def write_tasks(
    documents: Iterable[Document],
    path: Path,
    format: str | None = None,
    lang: str | None = None,
    force: bool = False,
) -> None:
    """Write documents as pre-annotated tasks, which count as unreviewed until a person has seen to them.

    Make each with `Document(text, spans)`, in character offsets, or with `document.from_sentence`.
    """
    notes = Notes()
    tasks = (replace(document, status="unreviewed") for document in documents)
    write_editable(path, documents_text(tasks, format_for(path, format), notes, lang), force)
    report(notes, path)
