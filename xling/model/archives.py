"""A model's `.npz` files, whose bytes depend only on their arrays."""

import hashlib
import io
import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tokenize import TokenError
from typing import Any

import msgspec
import numpy as np

from xling.errors import XlingError

try:  # two or three times as quick, and installed wherever it has wheels
    from isal import isal_zlib as inflating
except ImportError:
    inflating = zlib  # type: ignore[misc]

_DAMAGE: tuple[Any, ...] = (
    *(KeyError, ValueError, OverflowError, RuntimeError, MemoryError, EOFError, FileNotFoundError, TypeError),
    *(zipfile.BadZipFile, zlib.error, inflating.error, struct.error),
    *(msgspec.MsgspecError, SyntaxError, TokenError),
)

Arrays = Mapping[str, np.ndarray]

MAX_BYTES = 1 << 31
"""Of one file, once decompressed."""


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn whatever a damaged file can raise in this block into a message."""
    try:
        yield
    except _DAMAGE as error:
        raise XlingError(f"{path} is damaged ({error}). Copy or build the model again.") from error


@contextmanager
def stored_arrays(path: Path, checksum: str | None) -> Iterator[Arrays]:
    """The arrays of a file, for a block that is `reading` them."""
    with reading(path):
        data = path.read_bytes()
        if hashlib.sha256(data).hexdigest() != checksum:
            raise ValueError("its checksum is not the one in the manifest")
        with _opened(data) as archive:
            arrays = {own.filename.removesuffix(".npy"): _array(data, own) for own in archive.infolist()}
        yield arrays


def compressed(arrays: Arrays, earlier: Path | None = None) -> bytes:
    """A file of the arrays. Compressing is slow, so an `earlier` file that holds just these is copied."""
    members = {f"{name}.npy": _npy(array) for name, array in arrays.items()}
    if earlier:
        with suppress(XlingError, OSError), reading(earlier), _opened(data := earlier.read_bytes()) as old:
            if old.namelist() == [*members] and all(old.read(name) == members[name] for name in members):
                return data
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 6)
    return buffer.getvalue()


def _array(archive: bytes, member: zipfile.ZipInfo) -> np.ndarray:
    """One member of a file whose checksum is known to be right. It is read-only, which saves a copy."""
    start = member.header_offset + 30 + sum(struct.unpack_from("<2H", archive, member.header_offset + 26))
    raw = memoryview(archive)[start : start + member.compress_size]
    if member.compress_type == zipfile.ZIP_STORED:
        stored = bytes(raw)  # where it lies, it may not be aligned
    else:
        stored = inflating.decompressobj(-zlib.MAX_WBITS).decompress(raw, member.file_size + 1)
    np.lib.format.read_magic(file := io.BytesIO(stored))
    shape, by_columns, dtype = np.lib.format.read_array_header_1_0(file)
    return np.frombuffer(stored, dtype, offset=file.tell()).reshape(shape, order="F" if by_columns else "C")


def _npy(array: np.ndarray) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()


def _opened(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(entry.file_size for entry in archive.infolist()) > MAX_BYTES:
        raise ValueError(f"it unpacks to over {MAX_BYTES:,} bytes")
    return archive
