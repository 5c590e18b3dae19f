"""One labelled format to another."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from xling.corpus.document import Notes, relabel
from xling.corpus.formats import documents_text, keep, read_documents, report
from xling.corpus.load import data_paths, parse_data
from xling.errors import XlingError, unknown
from xling.text.decoding import read_lines


def convert(
    data: str | Path,
    format: str,
    labels: Mapping[str, str] | None = None,
    scheme: str = "BIO",
    lang: str | None = None,
    encoding: str | None = None,
) -> str:
    """The text of DATA in another format, with types renamed by `labels`.

    Skipped and rejected tasks are left out. So are unreviewed ones, unless the file holds nothing but
    predictions. Whatever is changed or left out is logged as a warning.
    """
    parsed, notes = parse_data(data), Notes()
    paths = data_paths(data)
    documents = [d for path in paths for d in read_documents(read_lines(path, encoding), path, notes)]
    predictions_only = all(document.status == "unreviewed" for document in documents)
    documents = keep(documents, ["unreviewed"] if predictions_only else ["gold", "reviewed"], notes)
    present = {span.label for document in documents for span in document.spans}
    for label in (labels or {}).keys() - present:
        raise unknown("label", label, present)
    documents = [replace(d, spans=relabel(d.spans, labels or {})) for d in documents[parsed.part]]
    text = documents_text(documents, format, notes, parsed.language or lang, scheme)
    report(notes, data)
    if not documents:
        raise XlingError(f"{data} holds no labelled sentences.")
    return text
