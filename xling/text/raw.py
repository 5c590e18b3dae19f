"""Raw text files as a stream of tokenised sentences."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from xling.errors import input_error
from xling.progress import Progress, silent
from xling.text.rules import Rules
from xling.text.tokeniser import Tokeniser
from xling.text.units import read_units

_MARKED_UP = re.compile(r'\s*(?:<\?xml|<!doctype|<html|\[?\s*\{\s*"\w+"\s*:)', re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,500}>")


def raw_sentences(
    paths: Sequence[Path], rules: Rules, encoding: str | None = None, progress: Progress = silent
) -> Iterator[list[str]]:
    """Every sentence of every file, as look-up keys."""
    tokeniser = Tokeniser(rules)
    for texts in raw_units(paths, encoding, progress):
        yield from tokeniser.words(texts)


def raw_units(
    paths: Sequence[Path], encoding: str | None = None, progress: Progress = silent
) -> Iterator[list[str]]:
    """Batches of lines or paragraphs. Of a MediaWiki dump, only the articles' prose."""
    for done, path in enumerate(paths):
        progress("Reading text", done, len(paths))
        for batch, (_, texts) in enumerate(read_units(path, encoding=encoding)):
            if batch == 0 and _MARKED_UP.match(texts[0]):
                cure = "Give plain text, or a MediaWiki dump."
                raise input_error(path, None, f"this is HTML, XML or JSON, whose markup is not prose. {cure}")
            yield [_TAG.sub(" ", text) if "<" in text else text for text in texts]
    progress("Reading text", len(paths), len(paths))
