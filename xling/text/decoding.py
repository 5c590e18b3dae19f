"""Files, compressed or not, as text."""

import codecs
import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from xling.errors import XlingError, input_error

MAX_LINE = 50_000_000
"""Characters in one line."""

_BLOCK = 1 << 18
_SAMPLE = 1 << 20
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_NOT_TEXT = {b"%PDF-": "a PDF", b"PK\x03\x04": "a zip or Office file", b"{\\rtf": "an RTF file"}


def is_compressed(path: Path) -> bool:
    """Whether the file's name says so."""
    return path.suffix.lower() in _COMPRESSED


def plain_name(path: Path) -> str:
    """The file's name in lower case, without a compression suffix."""
    return (path.stem if is_compressed(path) else path.name).lower()


@contextmanager
def open_bytes(path: Path | None) -> Iterator[IO[bytes]]:
    """A file's decompressed bytes, or standard input for None."""
    from xopen import xopen

    if path is None:
        yield sys.stdin.buffer
        return
    if path.is_dir():
        raise input_error(path, None, "this is a folder, and a file is needed.")
    if not path.exists():
        raise input_error(path, None, "no such file.")
    try:
        with xopen(path, "rb", threads=0) if path.is_file() else path.open("rb") as file:
            yield file
    except ImportError as error:
        raise input_error(path, None, "this compression is not supported. Decompress it first.") from error
    except (XlingError, PermissionError, MemoryError):
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise input_error(path, None, f"the file is damaged or cut short ({error}).") from error


def read_blocks(path: Path | None, encoding: str | None = None) -> Iterator[str]:
    """Stream a file as blocks of whole lines, with their line ends and without a byte-order mark."""
    source = path or "standard input"
    pending: list[str] = []
    lines_read = pending_size = 0
    with open_bytes(path) as file:
        data = file.read(_SAMPLE)
        for signature, kind in _NOT_TEXT.items():
            if data.startswith(signature):
                raise input_error(source, None, f"this is {kind}, not plain text. Export its text first.")
        decoder = _decoder(encoding or _encoding_of(data, source))
        at_start = True
        while True:
            try:
                text = decoder.decode(data, final=not data)
            except UnicodeError as error:
                line = lines_read + data.count(b"\n", 0, getattr(error, "start", 0)) + 1
                message = f"this is not valid {encoding or 'text in the encoding that the file starts in'}."
                raise input_error(source, line, f"{message} Name its encoding with --encoding.") from error
            if "\0" in text:
                raise input_error(source, None, "this is a binary file, not text.")
            is_whole_file = at_start and len(data) < _SAMPLE  # one block, so that its format shows in it
            if at_start:
                text, at_start = text.removeprefix("\ufeff"), False
            # A final CR waits for the LF that may follow it.
            cut = len(text) if is_whole_file else max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
            if cut or not data:
                if block := "".join([*pending, text[:cut]]):
                    yield block
                lines_read += block.count("\n")
                pending, pending_size = [], 0
            if not data:
                return
            pending.append(text[cut:])
            pending_size += len(text) - cut
            if pending_size > MAX_LINE:
                raise input_error(source, lines_read + 1, f"a line is over {MAX_LINE:,} characters long.")
            data = file.read(_BLOCK)


def read_lines(path: Path | None, encoding: str | None = None) -> Iterator[str]:
    """Stream a file's lines without their line ends."""
    return lines_of(read_blocks(path, encoding))


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    """The lines of some blocks, without their line ends."""
    for block in blocks:
        yield from with_line_feeds(block).removesuffix("\n").split("\n")


def with_line_feeds(block: str) -> str:
    """With every line end as LF."""
    return io.IncrementalNewlineDecoder(None, True).decode(block, final=True) if "\r" in block else block


def read_text(path: Path | None, encoding: str | None = None, limit: int = 1 << 30) -> str:
    """A whole file, refused if it holds more than `limit` characters."""
    blocks, size = [], 0
    for block in read_blocks(path, encoding):
        blocks.append(block)
        size += len(block)
        if size > limit:
            raise input_error(path or "standard input", None, f"this is over {limit:,} characters long.")
    return "".join(blocks)


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # also refuses codecs that are not text encodings, such as zlib
    except LookupError as error:
        raise XlingError(f"Unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from error
    return codecs.getincrementaldecoder(encoding)()


def _encoding_of(sample: bytes, source: object) -> str:
    from charset_normalizer import from_bytes

    end = len(sample)
    if end == _SAMPLE:  # do not stop in the middle of a character
        while end > 2 and sample[end - 1] >= 0x80:
            end -= 2
    match = from_bytes(sample[:end], cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None:
        raise input_error(source, None, "this is not text, or its encoding must be named with --encoding.")
    return match.encoding
