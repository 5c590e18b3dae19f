"""Raw text files as a stream of tokenised sentences."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from xling.progress import Progress, silent
from xling.text.rules import Rules
from xling.text.tokeniser import Tokeniser
from xling.text.units import read_units


def raw_sentences(
    paths: Sequence[Path], rules: Rules, encoding: str | None = None, progress: Progress = silent
) -> Iterator[list[str]]:
    """Every sentence of every file, as look-up keys."""
    tokeniser = Tokeniser(rules)
    for done, path in enumerate(paths):
        progress("Reading text", done, len(paths))
        for _, texts in read_units(path, encoding=encoding):
            yield from tokeniser.words(texts)
    progress("Reading text", len(paths), len(paths))
