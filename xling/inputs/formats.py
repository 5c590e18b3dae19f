"""The one registry of input formats, and the choice of a file's format by its name and content.

To add a format, write its reader and give it an entry in `FORMATS`. A reader is a `LineReader`, or a function
from an open file, its name and the `Reading` to records. It is imported when a file needs it.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

from xling.text.decoding import as_text, lines_of, open_bytes, plain_name
from xling.text.streams import byte_blocks


class Format(NamedTuple):
    """How a format is known, and what reads it."""

    reader: str | None
    """`module:name` in this package. The readers of labelled formats are in a later layer."""
    suffixes: str = ""
    signature: bytes | None = None
    """A pattern for the first bytes of a binary format, which outweighs the file's name."""
    opening: str | None = None
    """A pattern for the start of the text, after white space."""
    refusal: str = "this is labelled data, not text to read."
    """What is said of a file in this format, if nothing reads it."""


_XML = r"(?:<\?xml[^>]*>\s*)?(?:<!--(?:(?!-->)[\s\S])*-->\s*)*"
_CONLLU_ROW = r"1(?:-\d+)?(?:(?:\t[^\t\r\n]+){9}|(?: +\S+){9})[^\S\r\n]*(?:[\r\n]|\Z)"

_ZIP = rb"PK\x03\x04"
_MAIL_HEADER = "Received|Return-Path|Delivered-To|MIME-Version|Message-ID"
_OTHER_ZIP = "this is a zip archive, or a document of another kind. Unpack it, or save it as PDF or .xlsx."
_OLD_OFFICE = (
    "this is an encrypted Office file or an old one (.doc, .xls, .msg). Save it as .docx, .xlsx or .eml."
)

FORMATS = {
    "pdf": Format("documents.pdf:read_pdf", ".pdf", rb"\s*%PDF-"),
    "rtf": Format("documents.rtf:read_rtf", ".rtf", rb"\s*\{\\rtf"),
    "odt": Format(
        "documents.office:read_odt",
        ".odt",
        _ZIP + rb".{26}mimetypeapplication/vnd\.oasis\.opendocument\.text",
    ),
    "docx": Format("documents.office:read_docx", ".docx .docm", rb"(?:%b.*?)??%b.{26}word/" % (_ZIP, _ZIP)),
    "xlsx": Format("documents.tables:read_workbook", ".xlsx .xlsm", rb"(?:%b.*?)??%b.{26}xl/" % (_ZIP, _ZIP)),
    "parquet": Format("documents.tables:read_parquet", ".parquet", rb"PAR1\x15"),
    "zip": Format(
        None,
        "",
        _ZIP,
        refusal=_OTHER_ZIP,
    ),
    "ole": Format(None, "", rb"\xd0\xcf\x11\xe0", refusal=_OLD_OFFICE),
    "image": Format(
        None,
        "",
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*",
        refusal="this is a picture. Run OCR on it first.",
    ),
    "mediawiki": Format("mediawiki:DumpReader", opening=_XML + r"<mediawiki\b"),
    "html": Format(
        "documents.web:read_html", ".html .htm .xhtml", opening=_XML + r"(?i:<!doctype html|<html\b)"
    ),
    "xml": Format("documents.xml:read_xml", ".xml .tei", opening=r"<\?xml\b|<(?:TEI|alto)\b"),
    "eml": Format(
        "documents.mail:read_mail",
        ".eml .mht .mhtml",
        opening=rf"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?i:{_MAIL_HEADER}): ",
    ),
    "subtitles": Format(
        "documents.subtitles:read_subtitles", ".srt .vtt", opening=r"WEBVTT\b|\d+\s+[\d:,]{12} --> "
    ),
    "json": Format("json_records:read_array", opening=r'\[\s*(?:\{\s*"|\]\s*\Z)|\{[^\S\r\n]*[\r\n]\s*"'),
    "jsonl": Format("json_records:JsonLinesReader", ".jsonl .ndjson .json", opening=r'\{\s*"'),
    "csv": Format("delimited:TableReader", ".csv .tsv"),
    "conllu": Format(None, opening=rf"(?:#[^\r\n]*[\r\n]+)*{_CONLLU_ROW}"),
    "conll": Format(None, ".conll .conllu .iob .iob2 .bio"),
    "brat": Format(None, ".ann"),
    "text": Format("plain:TextReader", ".txt"),
}
"""Content is tried in this order."""

_BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes.split()}
_SIGNATURES = {name: re.compile(own.signature, re.DOTALL) for name, own in FORMATS.items() if own.signature}
_OPENINGS = {name: re.compile(own.opening) for name, own in FORMATS.items() if own.opening}
_TAGGED_LINE = re.compile(r"\S+(?:[ \t]+\S+){0,9}?[ \t]+(?:O|[BIESLU]-[A-Z]+)(?:\t\S+){0,3}\s*")


def format_of(path: Path | None, encoding: str | None = None) -> str:
    """The format of a file, which is `text` if nothing else fits."""
    name = plain_name(path) if path else ""
    with open_bytes(path) as file:
        first = next(byte_blocks(file, path), b"")
    return binary_format(name, first) or choose_format(name, as_text(iter([first]), encoding, path).opening)


def named_format(name: str) -> str | None:
    """The format that a file's name implies."""
    return _BY_SUFFIX.get(os.path.splitext(name)[1].lower())  # noqa: PTH122 - far quicker, for many small files


def binary_format(name: str, start: bytes) -> str | None:
    """The format whose signature a file starts with. Its name settles what kind of zip archive it is."""
    signed = (format for format, signature in _SIGNATURES.items() if signature.match(start))
    format, named = next(signed, None), named_format(name)
    return named if format == "zip" and named in ("docx", "odt", "xlsx") else format


def choose_format(name: str, opening: str, text_field: str | None = None) -> str:
    """The format of text with this file name and opening. Content that is plain to see outweighs the name."""
    named, opening = named_format(name), opening.lstrip()
    for format, pattern in _OPENINGS.items():
        if pattern.match(opening):
            return format
    lines = [line for line in lines_of([opening[:20_000]]) if line.strip()]
    rows = [line for line in lines[:100] if not line.startswith("# ")]
    if len(rows) > 2 and all(map(_TAGGED_LINE.fullmatch, rows)) and named != "conll":
        return "conll"
    if text_field and named in (None, "text"):
        heading = re.compile(rf'(?:^|[\t,;|])[ "]*{re.escape(text_field)}[ "]*(?:[\t,;|]|$)', re.IGNORECASE)
        if not name or any(map(heading.search, lines[:1])):
            return "csv"
    return named or "text"
