"""Files, compressed or not, as text."""

import codecs
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

from xling.errors import XlingError, input_error
from xling.text import streams
from xling.text.streams import PAUSE, byte_blocks

MAX_LINE = 50_000_000
"""Bytes in one line or record."""
MAX_JSON = 500_000_000
"""Bytes in a JSON array, which may be one line."""

_OPENING = 1 << 16
_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_NOT_TEXT = {b"%PDF-": "a PDF", b"PK\x03\x04": "a zip or Office file", b"{\\rtf": "an RTF file"}
_WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_JSON_ARRAY = re.compile(rb"\s*\[\s*\{")
_DECLARED = re.compile(rb"""<(?:meta|\?xml)[^<>]*(?:charset|encoding) *= *["']?([\w-]+)""", re.IGNORECASE)
_UTF8_LETTER = re.compile(rb"[\xc2-\xf4][\x80-\xbf]")
_MAC_OR_DOS_LETTER = re.compile(rb"[\x80-\x91\x93-\xa5]")  # but for the apostrophe of Windows
_USUAL_LETTER = re.compile(rb"[\xc2\xc3\xe0-\xfc]")  # of UTF-8 or Windows-1252


class Text(NamedTuple):
    """A file's text as bytes that `decode` reads wherever they are cut between lines."""

    opening: str
    """Enough of its start to tell its format."""
    blocks: Iterator[bytes]
    offset: int | None
    """Where the blocks start in the file, if it holds these very bytes."""


def is_compressed(path: Path) -> bool:
    """Whether the file's name says so."""
    return path.suffix.lower() in _COMPRESSED


def plain_name(path: Path) -> str:
    """The file's name in lower case, without a compression suffix."""
    return (path.stem if is_compressed(path) else path.name).lower()


@contextmanager
def open_bytes(path: Path | None, name: str | None = None) -> Iterator[IO[bytes]]:
    """A file's decompressed bytes, or standard input for None. Errors call it `name`."""
    from xopen import xopen

    if path is None:
        yield sys.stdin.buffer
        return
    if not (is_regular := path.is_file()) and (path.is_dir() or not path.exists()):
        cause = "this is a folder, and a file is needed." if path.is_dir() else "no such file."
        raise input_error(name or path, None, cause)
    try:
        with path.open("rb") as raw, xopen(raw, "rb", threads=0) if is_regular else raw as file:
            yield file
    except ImportError as error:
        raise input_error(
            name or path, None, "this compression is not supported. Decompress it first."
        ) from error
    except (XlingError, PermissionError, MemoryError, BrokenPipeError):
        raise
    except Exception as error:  # each decompressor has errors of its own
        raise input_error(name or path, None, f"the file is damaged or cut short ({error}).") from error


def as_text(blocks: Iterator[bytes], encoding: str | None, source: object) -> Text:
    """The blocks of a file without a byte-order mark, and in UTF-8 unless they are in Windows-1252."""
    first = next(blocks, b"")
    for signature, kind in _NOT_TEXT.items():
        if first.startswith(signature):
            raise input_error(source, None, f"this is {kind}, not plain text. Export its text first.")
    if encoding := encoding or _other_encoding(first, source):
        blocks = _transcoded(chain([first], blocks), encoding, source)
        first = next(blocks, b"")
    body = first.removeprefix(codecs.BOM_UTF8)
    head = body[: last_line_end(body[:_OPENING]) or _OPENING] if len(body) > _OPENING else body
    return Text(decode(head), chain([body], blocks), None if encoding else len(first) - len(body))


def decode(data: bytes) -> str:
    """UTF-8, and Windows-1252 for the lines that are not."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        from ftfy import fix_encoding  # also registers the codec that gives every byte a character

    def legacy(line: bytes) -> str:
        text = line.decode("sloppy-windows-1252")
        return fix_encoding(text) if _UTF8_LETTER.search(line) else text

    return "".join(line.decode() if _is_utf8(line) else legacy(line) for line in data.splitlines(True))


def decode_whole(data: bytes, encoding: str | None, source: object) -> str:
    """The text of a whole file."""
    blocks = (data[start : start + streams.BLOCK] for start in range(0, len(data), streams.BLOCK))
    return decode(b"".join(as_text(blocks, encoding, source).blocks))


def decode_markup(data: bytes, encoding: str | None, source: object, declared: str | None = None) -> str:
    """`decode_whole` for a format that names its encoding. Valid UTF-8 outweighs that claim."""
    if not encoding and not _is_utf8(data):
        declared = declared or ((found := _DECLARED.search(data, 0, 4096)) and found[1].decode()) or ""
        with suppress(LookupError, UnicodeError):
            if not codecs.lookup(declared).name.startswith(("utf", "ascii", "cp1252")):
                return data.decode("cp1252" if codecs.lookup(declared).name == "iso8859-1" else declared)
    return decode_whole(data, encoding, source)


def last_line_end(data: bytes, paused: bool = False) -> int:
    """The length of the whole lines in `data`. A final CR waits for the LF that may follow it."""
    end = data.rfind(b"\n") + 1
    return max(end, data.rfind(b"\r", end, -1) + 1)


def cut_blocks(
    blocks: Iterable[bytes], source: object, cut: Callable[[bytes, bool], int] = last_line_end
) -> Iterator[tuple[int, bytes | None, bool]]:
    """Blocks cut again between records, each with its first line and whether it is the last.

    `cut` gives the length of the whole records in some bytes, and is told whether the input has paused.
    None stands for a `PAUSE`. What was read before an error is not lost.
    """
    line, pending, wanted = 1, bytearray(), streams.BLOCK // 2
    try:
        for block in blocks:
            # A short last block joins the one before it, so that every chunk shows the layout of the file.
            if (len(pending) >= wanted and len(block) >= streams.BLOCK // 8) or (block is PAUSE and pending):
                data = bytes(pending)
                if end := cut(data, block is PAUSE):
                    yield line, data[:end], False
                    line += count_lines(data, end)
                    del pending[:end]
                wanted = max(
                    streams.BLOCK // 2, 2 * len(pending)
                )  # so that a long record is searched few times
                limit = MAX_JSON if line == 1 and _JSON_ARRAY.match(data) else MAX_LINE
                if len(pending) > limit:
                    pending.clear()
                    raise input_error(source, line, f"a line or record is over {limit:,} bytes long.")
                wanted = min(wanted, limit + 1)
            if block is PAUSE:
                yield line, None, False
            pending += block
    except XlingError:
        data = bytes(pending)
        yield line, data[: cut(data, True)], False
        raise
    yield line, bytes(pending), True


def count_lines(data: bytes, end: int | None = None) -> int:
    """The line ends of any kind before `end`."""
    import numpy as np  # which counts several times as fast as `bytes.count`

    returns = data.count(b"\r", 0, end) - data.count(b"\r\n", 0, end) if b"\r" in data else 0
    return int(np.count_nonzero(np.frombuffer(data, np.uint8)[:end] == ord("\n"))) + returns


def read_blocks(path: Path | None, encoding: str | None = None) -> Iterator[str]:
    """Stream a file as blocks of whole lines, with their line ends and without a byte-order mark."""
    with open_bytes(path) as file:
        source = path or "standard input"
        text = as_text(byte_blocks(file, source), encoding, source)
        yield from (decode(data) for _, data, _ in cut_blocks(text.blocks, source) if data)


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


def _is_utf8(data: bytes) -> bool:
    return data.isascii() or len(data.decode(errors="ignore").encode()) == len(data)


def _other_encoding(sample: bytes, source: object) -> str | None:
    """The encoding of a file that `decode` cannot read. Valid UTF-8 is never put to the detector."""
    if b"\0" in sample or sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        found = _detect(sample, [*_WIDE, "utf-8", "cp1252"])
        if not found:
            line = count_lines(sample, sample.find(b"\0")) + 1
            raise input_error(source, line, "there is a NUL byte here, so this is a binary file, not text.")
        if found in _WIDE:
            return found
    if _is_utf8(sample):
        return None
    lines = [line for line in sample.splitlines(True) if not line.isascii()][:300]
    legacy = [line for line in lines if not _is_utf8(line)]
    sample = b"".join(legacy)
    # On a line or two the detector errs, so the far commoner Windows-1252 has the benefit of the doubt.
    usual = len(_USUAL_LETTER.findall(sample)) >= len(_MAC_OR_DOS_LETTER.findall(sample))
    if usual or 2 * len(legacy) <= len(lines):
        return None
    found = _detect(sample, ["utf-8", "cp1252", "mac-roman", "cp850"])
    return found if found in ("mac-roman", "cp850") else None


def _detect(sample: bytes, candidates: list[str]) -> str | None:
    from chardet import detect

    found = detect(sample, include_encodings=candidates)["encoding"]
    return found and codecs.lookup(found).name


def _transcoded(blocks: Iterable[bytes], encoding: str, source: object) -> Iterator[bytes]:
    try:
        "".encode(encoding)  # also refuses codecs that are not text encodings, such as zlib
    except LookupError as error:
        raise XlingError(f"Unknown encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from error
    decoder, line, block = codecs.getincrementaldecoder(encoding)(), 1, b""
    try:
        for block in blocks:
            yield (data := block if block is PAUSE else decoder.decode(block).encode())
            line += count_lines(data)
        decoder.decode(block := b"", final=True)
    except UnicodeError as error:
        good = block[: getattr(error, "start", 0)].decode(encoding, "ignore").encode(errors="ignore")
        yield good
        message = f"this is not valid {encoding}. Name its encoding with --encoding."
        raise input_error(source, line + count_lines(good), message) from error
