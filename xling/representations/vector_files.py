"""Word vectors in word2vec's text format (also fastText's `.vec`), its binary format, and spaCy pipelines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import IO

import numpy as np
from xopen import xopen

from xling.errors import XlingError, import_extra, input_error
from xling.files import atomic_path, atomic_text
from xling.representations.lexicon import Lexicon
from xling.representations.word_index import WordIndex
from xling.text.decoding import open_bytes, plain_name, read_lines
from xling.text.keys import lookup_key

MAX_DIMENSIONS = 4096
_MAX_WORD_BYTES = 1000
_HEADER = re.compile(r"\s*(\d{1,12})[ \t]+(\d{1,12})\s*")
_SEPARATOR = re.compile(r"[ \t]+")
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_OTHER_FORMATS = {
    b"\xba\x16\x4f\x2f": "a fastText model: give its .vec file",
    b"\x80": "a pickle, which is unsafe to load",
}


def write_vectors(words: Sequence[str], vectors: np.ndarray, path: Path) -> None:
    """Write word2vec's binary format if the name ends in `.bin`, and its text format otherwise."""
    header = f"{len(words)} {vectors.shape[1]}\n"
    if plain_name(path).endswith(".bin"):
        with atomic_path(path) as draft, xopen(draft, "wb", threads=0) as binary:
            binary.write(header.encode())
            for word, vector in zip(words, vectors.astype("<f4"), strict=True):
                binary.write(f"{word} ".encode() + vector.tobytes() + b"\n")
        return
    line = "%s" + " %.5f" * vectors.shape[1] + "\n"
    with atomic_text(path) as text:
        text.write(header)
        text.writelines(line % (word, *vector.tolist()) for word, vector in zip(words, vectors, strict=True))


def read_vectors(path: Path, max_words: int | None = None) -> tuple[list[str], np.ndarray]:
    """The first `max_words` words and their vectors. A repeated word keeps its first vector."""
    found: dict[str, np.ndarray] = {}
    for word, vector in islice(_entries(path), max_words):
        if not np.isfinite(vector).all():
            raise input_error(
                path, None, f"the vector of {word!r} holds a value that is not a finite number."
            )
        found.setdefault(lookup_key(word), vector)
    if not found:
        raise input_error(path, None, "there are no word vectors in this file.")
    return list(found), np.stack(list(found.values()))


def spacy_vocab_folder(pipeline: str) -> Path:
    """The `vocab` folder of a spaCy pipeline, given as a folder or as a package, which is not imported."""
    package = find_spec(pipeline) if pipeline.isidentifier() else None
    for folder in [pipeline, *((package and package.submodule_search_locations) or [])]:
        for vectors in [*Path(folder).glob("vocab/vectors"), *Path(folder).glob("*/vocab/vectors")]:
            return vectors.parent
    raise XlingError(
        f"{pipeline} is neither a spaCy pipeline's folder nor an installed one. With spaCy installed, run: "
        f"python -m spacy download {pipeline} (on conda-forge, it is spacy-model-{pipeline})."
    )


def read_spacy_vectors(folder: Path) -> Lexicon:
    """The vectors in a `vocab` folder. In a pruned pipeline, many words share a row."""
    vocab = import_extra("spacy.vocab", "spacy").Vocab().from_disk(folder, exclude=["lookups"])
    rows: dict[str, int] = {}
    for key, row in vocab.vectors.key2row.items():
        if (word := vocab.strings[key]).isprintable():
            rows.setdefault(lookup_key(word), int(row))
    if not rows:
        raise input_error(
            folder.parent, None, "this pipeline has no table of word vectors. Use an md or lg one."
        )
    return replace(Lexicon.from_vectors([], vocab.vectors.data), rows=WordIndex.of(rows))


def _entries(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    with open_bytes(path) as file:
        first = file.readline(100)
        for start, name in _OTHER_FORMATS.items():
            if first.startswith(start):
                raise input_error(path, None, f"this is {name}.")
        header, body = _HEADER.fullmatch(first.decode("latin-1")), file.read(4096)
    if header and (_CONTROL_BYTE.search(body) or plain_name(path).endswith(".bin")):
        with open_bytes(path) as file:
            file.readline()
            yield from _binary_entries(file, path, int(header[1]), int(header[2]))
    else:
        yield from _text_entries(path)


def _binary_entries(file: IO[bytes], path: Path, count: int, size: int) -> Iterator[tuple[str, np.ndarray]]:
    _check_size(path, 1, size)
    for done in range(count):
        word = b"".join(islice(iter(lambda: file.read(1), b" "), _MAX_WORD_BYTES))
        data = file.read(4 * size)
        if len(data) < 4 * size or len(word) == _MAX_WORD_BYTES:
            raise input_error(
                path, None, f"the header promises {count:,} words, but word {done + 1:,} is damaged."
            )
        # word2vec cuts long words at a byte, which can be inside a letter.
        yield word.lstrip(b"\n").decode(errors="backslashreplace"), np.frombuffer(data, "<f4")


def _text_entries(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    promised = size = None
    found = 0
    for number, line in enumerate(read_lines(path), 1):
        if not line.strip():
            continue
        if size is None and (header := _HEADER.fullmatch(line)):
            promised, size = int(header[1]), _check_size(path, number, int(header[2]))
            continue
        word, *fields = _SEPARATOR.split(line.strip(" \t"), MAX_DIMENSIONS + 1)
        try:
            vector = np.array(fields, np.float32)
        except ValueError:
            vector = np.empty(0, np.float32)
        if not len(vector) or len(vector) != (size or len(vector)):
            raise input_error(
                path, number, f"expected a word and {size or 'its'} numbers, separated by spaces."
            )
        size = _check_size(path, number, len(vector))
        found += 1
        yield word, vector
    if promised is not None and found < promised:
        raise input_error(
            path, None, f"the header promises {promised:,} words, but the file ends after {found:,}."
        )


def _check_size(path: Path, line: int, size: int) -> int:
    if not 0 < size <= MAX_DIMENSIONS:
        raise input_error(path, line, f"vectors must have from 1 to {MAX_DIMENSIONS:,} dimensions.")
    return size
