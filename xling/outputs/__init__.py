"""Writing to a path that a user names, without ever replacing what a person wrote.

An output replaces only an empty file or xling's own unedited output, unless it is forced, and never an
input. A command calls `check_output` or `check_output_folder` before any work. The writers check again.

To know its own output, xling keeps a fingerprint of it. A folder holds those of its files. A single file's
is kept out of sight: in the cache folder and, where the system allows, in an attribute that moves with it.
"""

import hashlib
import json
import os
import sys
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path
from typing import IO

from xling.errors import XlingError
from xling.files import cache_folder
from xling.outputs.drafts import SCRATCH_PREFIX, atomic_folder, atomic_path, atomic_text, is_stream, open_text

FOLDER_RECORD = ".xling-output.json"
_ATTRIBUTE = "user.xling.output"
_NOBODYS_WORK = {FOLDER_RECORD, ".DS_Store", "Thumbs.db", "desktop.ini"}
_CURE = "Choose another name, or add --force to replace it."

Inputs = Iterable[str | Path | None]


def check_output(path: Path, inputs: Inputs = (), force: bool = False) -> None:
    """Raise unless a file may be written to `path`."""
    if path.is_dir():
        raise XlingError(f"{path} is a folder. Give a file name.")
    if is_stream(path):
        return
    _check_place(path, inputs)
    if force or not path.exists() or not path.stat().st_size or is_own_output(path):
        return
    cause = "has been edited since xling wrote it" if _recorded(path) else "exists, and may hold your work"
    raise XlingError(f"{path} {cause}. {_CURE}")


def is_own_output(path: Path) -> bool:
    """Whether xling wrote this file and nobody has changed it. Other files are not read."""
    recorded = _recorded(path)
    return bool(recorded) and path.is_file() and fingerprint(path) in recorded


@contextmanager
def output_path(path: Path, force: bool = False) -> Iterator[Path]:
    """Yield a path to write; if the block succeeds, the file becomes the output `path`."""
    check_output(path, force=force)
    if is_stream(path):
        yield path
        return
    before = _state(path)
    with atomic_path(path) as draft:
        yield draft
        if _state(path) != before:
            _check_or_set_aside(draft, path, force)
        written = fingerprint(draft)
    _record(path, written)


@contextmanager
def output_text(path: Path, force: bool = False) -> Iterator[IO[str]]:
    """Open the output `path` for UTF-8 text, compressed if its name says so."""
    with output_path(path, force) as draft, open_text(draft) as file:
        yield file


def write_output(path: Path, text: str, force: bool = False) -> None:
    """Write `text` to the output `path`. A file that already holds the same text is no obstacle."""
    same = path.is_file() and path.stat().st_size == len(data := text.encode()) and path.read_bytes() == data
    with output_text(path, force or same) as file:
        file.write(text)


def check_output_folder(
    folder: Path,
    inputs: Inputs = (),
    force: bool = False,
    *,
    made_by: str = "",
    holds: Collection[str] = (),
    editable: Collection[str] = (),
) -> None:
    """Raise unless `folder` may be replaced.

    `made_by` describes the request, such as a command and the names of its inputs: if given, the result of
    another request needs `force`. `holds` has patterns for the files that such a folder consists of; not even
    `force` removes others, unless xling wrote them. `editable` has patterns for the files whose edits the
    caller carries over.
    """
    if folder.exists() and not folder.is_dir():
        raise XlingError(f"{folder} is a file, and the output is a folder. Choose another name.")
    if folder.exists() and folder.samefile(Path.cwd()):
        raise XlingError("The output needs a folder of its own, not the current one. Try -o my-model.")
    _check_place(folder, inputs)
    maker, recorded = _folder_record(folder)
    for name in _files(folder):
        if name not in recorded and not _matches(name, [*holds, *editable]):
            raise XlingError(
                f"{folder} holds {name}, which would be lost. Move it, or choose another folder."
            )
    if force:
        return
    for name in edited_files(folder):
        if not _matches(name, editable):
            cause = "has been edited since xling wrote it" if name in recorded else "may hold your work"
            raise XlingError(f"{folder / name} {cause}. {_CURE}")
    if made_by and recorded and maker != _digest(made_by) and any(_files(folder)):
        raise XlingError(f"{folder} holds the result of a different command. {_CURE}")


@contextmanager
def output_folder(
    folder: Path,
    force: bool = False,
    *,
    made_by: str = "",
    holds: Collection[str] = (),
    editable: Collection[str] = (),
) -> Iterator[Path]:
    """Yield an empty folder; if the block succeeds, it becomes the output `folder`.

    The options are those of `check_output_folder`. The check is made at the end, where a folder that already
    has the same files is no obstacle.
    """
    with atomic_folder(folder) as draft:
        yield draft
        record_folder(draft, made_by)
        written = _folder_record(draft)[1]
        same = set(_files(folder)) == written.keys() and not any(_differing(folder, written))
        check_output_folder(
            folder, (), force or same, made_by=made_by, holds=[*holds, *written], editable=editable
        )


def record_folder(
    folder: Path,
    made_by: str = "",
    names: Iterable[str] | None = None,
    fingerprints: Mapping[str, str] | None = None,
) -> None:
    """Note that xling wrote the files in `folder`, or only those in `names`, as they now are.

    A file whose `fingerprint` is given is not read.
    """
    maker, recorded = ("", {}) if names is None else _folder_record(folder)
    recorded |= (given := fingerprints or {})
    for name in _files(folder) if names is None else names:
        recorded[name] = given.get(name) or fingerprint(folder / name)
    with atomic_text(folder / FOLDER_RECORD) as file:
        json.dump(
            {"made_by": _digest(made_by) if made_by else maker, "files": recorded}, file, sort_keys=True
        )


def edited_files(folder: Path) -> list[str]:
    """The files in `folder`, as relative paths, that are not as xling wrote them."""
    return list(_differing(folder, _folder_record(folder)[1]))


def refuse_overwriting_inputs(output: Path, inputs: Inputs) -> None:
    """Raise if `output` is one of `inputs` or redirected standard input, or a folder that holds an input."""
    if not output.exists() or is_stream(output):
        return
    resolved = output.resolve()
    for source in map(Path, filter(None, inputs)):
        if source.exists() and (source.samefile(output) or resolved in source.resolve().parents):
            raise XlingError(f"The output {output} would overwrite the input {source}. Choose another.")
    with suppress(OSError):  # standard input may be closed
        if os.path.samestat(os.fstat(0), output.stat()):
            raise XlingError(f"The output {output} would overwrite the standard input. Choose another.")


def _check_place(path: Path, inputs: Inputs) -> None:
    refuse_overwriting_inputs(path, inputs)
    parent = next((parent for parent in path.resolve().parents if parent.exists()), path)
    if not parent.is_dir() or not os.access(parent, os.W_OK):
        cause = "you may not write in" if parent.is_dir() else "there is a file named"
        raise XlingError(f"Cannot write {path}: {cause} {parent}. Choose another place.")


def _check_or_set_aside(draft: Path, path: Path, force: bool) -> None:
    """If `path` may no longer be replaced, save the finished work under a free name, and raise."""
    try:
        check_output(path, force=force)
    except XlingError as error:
        free = next(name for n in count(1) if not (name := path.with_name(f"new{n}-{path.name}")).exists())
        draft.rename(free)
        _record(free, fingerprint(free))
        raise XlingError(
            f"{path} changed during the run and was left alone. The result is {free}."
        ) from error


def _state(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.exists() else None


def fingerprint(path: Path) -> str:
    """Size and CRC: enough to notice an edit, and cheap beside the writing of a large output."""
    size = crc = 0
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            size, crc = size + len(block), zlib.crc32(block, crc)
    return f"{size}-{crc:08x}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


def _cached_record(path: Path) -> Path:
    return cache_folder().joinpath("outputs", _digest(os.path.normcase(os.path.realpath(path))))


def _record(path: Path, written: str) -> None:
    """Keep a file's fingerprint. Failing to only means that replacing the file will need `force`."""
    with suppress(OSError):
        _cached_record(path).parent.mkdir(parents=True, exist_ok=True)
        _cached_record(path).write_bytes(written.encode())
    if sys.platform == "linux":
        with suppress(OSError):
            os.setxattr(path, _ATTRIBUTE, written.encode())


def _recorded(path: Path) -> set[str]:
    found = set()
    with suppress(OSError):
        found.add(_cached_record(path).read_bytes())
    if sys.platform == "linux":
        with suppress(OSError):
            found.add(os.getxattr(path, _ATTRIBUTE))
    return {own.decode(errors="replace") for own in found}


def _folder_record(folder: Path) -> tuple[str, dict[str, str]]:
    """The digest of the request that made `folder`, and the fingerprints of its files."""
    try:
        record = json.loads((folder / FOLDER_RECORD).read_bytes())
        return record["made_by"], dict(record["files"])
    except (OSError, ValueError, TypeError, KeyError):
        return "", {}


def _files(folder: Path) -> Iterator[str]:
    """The files and links below `folder` that may be someone's work."""
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        is_folder = path.is_dir() and not path.is_symlink()
        if not (is_folder or path.name in _NOBODYS_WORK or SCRATCH_PREFIX in name):
            yield name


def _differing(folder: Path, fingerprints: dict[str, str]) -> Iterator[str]:
    for name in sorted(_files(folder)):
        path = folder / name
        if name not in fingerprints or not path.is_file() or fingerprint(path) != fingerprints[name]:
            yield name


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(name == pattern or fnmatchcase(name, pattern) for pattern in patterns)
