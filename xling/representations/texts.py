"""The text that lexicons are induced from."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from xling.corpus.datasets import raw_paths, split_names
from xling.corpus.load import data_paths, load_sentences
from xling.files import checksum
from xling.progress import Progress
from xling.text.keys import lookup_key

Texts = str | Annotated[Sequence[str], Meta(min_length=1)]
"""One TEXT or several: files, `raw/NAME`, or a labelled data set's name for its words alone."""


def text_files(texts: Texts) -> list[Path]:
    """The files behind one TEXT or several."""
    return [path for text in _each(texts) for path in (data_paths if split_names(text) else raw_paths)(text)]


def _each(texts: Texts) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts


def text_checksums(texts: Texts) -> list[str]:
    """The SHA-256 of each file."""
    return [checksum(path) for path in text_files(texts)]


def text_names(texts: Texts) -> str:
    """The texts as a model card names them, without folders."""
    return ", ".join(
        text if split_names(text) else ", ".join(path.name for path in raw_paths(text))
        for text in _each(texts)
    )


def text_sentences(
    texts: Texts, language: str, progress: Progress, encoding: str | None = None
) -> Iterator[list[str]]:
    """Every sentence, as look-up keys. The tokeniser is imported only if something must be built."""
    from xling.text.raw import raw_sentences
    from xling.text.rules import load_rules

    raw = [text for text in _each(texts) if not split_names(text)]
    yield from raw_sentences(text_files(raw), load_rules(language), encoding, progress)
    for name in filter(split_names, _each(texts)):
        yield from (list(map(lookup_key, sentence.tokens)) for sentence in load_sentences(name))
