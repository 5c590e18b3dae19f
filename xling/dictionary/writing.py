"""Write a dictionary as TSV that a person can edit."""

from pathlib import Path

from xling.dictionary.entries import Dictionary
from xling.files import write_editable


def dictionary_text(dictionary: Dictionary) -> str:
    """The file's content: `# key: value` comments, then source, target and any confidence on each line."""
    header = {
        "languages": " ".join(dictionary.languages or ()),
        "method": dictionary.method,
        "terms": dictionary.terms,
        "format": "source TAB target. "
        "The commonest source comes first and its first row is its main translation.",
    }
    lines = [f"# {key}: {' '.join(value.split())}" for key, value in header.items() if value]
    for entry in dictionary.entries:
        confidence = "" if entry.confidence is None else f"\t{entry.confidence:.2f}"
        lines.append(f"{entry.source}\t{entry.target}{confidence}")
    return "\n".join(lines) + "\n"


def write_dictionary(dictionary: Dictionary, path: Path, force: bool = False) -> None:
    """Write `dictionary`. A different file at `path` may hold a person's edits, so it needs `force`."""
    write_editable(path, dictionary_text(dictionary), force)
