"""Where bundled and cached files live, and how outputs appear whole or not at all."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from xling.errors import XlingError

_PACKAGE = Path(__file__).parent
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
"""Holds `configs/`, `data/` and `dictionaries/`: inside a wheel, or beside the package in a clone."""


def cache_folder() -> Path:
    """The folder for downloads and built resources: `XLING_CACHE`, or the user's cache folder."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("XLING_CACHE") or user_cache_path("xling"))


def checksum(path: Path) -> str:
    """The SHA-256 of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def refuse_overwriting_inputs(output: Path, inputs: Iterable[str | Path | None]) -> None:
    """Raise if `output` is one of `inputs`, or a folder that holds one."""
    if not output.exists():
        return
    for given in filter(None, inputs):
        source = Path(given)
        if source.exists() and (source.samefile(output) or output.resolve() in source.resolve().parents):
            raise XlingError(f"The output {output} would overwrite the input {source}. Choose another.")


@contextmanager
def _staged(path: Path) -> Iterator[Path]:
    """A path in a scratch folder beside `path`, so that a rename can put it in place."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=".xling-", dir=path.parent))
    try:
        yield scratch / path.name
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a path to write; the file replaces `path` only if the block succeeds."""
    if path.is_dir():
        raise XlingError(f"{path} is a folder. Give a file name.")
    if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
        yield path
        return
    path = path.resolve()
    with _staged(path) as draft:
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


@contextmanager
def atomic_text(path: Path) -> Iterator[IO[str]]:
    """Open `path` for UTF-8 text, compressed if its name says so, to appear whole or not at all."""
    from xopen import xopen

    with atomic_path(path) as draft, xopen(draft, "wt", encoding="utf-8", newline="", threads=0) as file:
        yield file


def write_editable(path: Path, text: str, force: bool = False) -> None:
    """Write a file that people edit. A different one at `path` may hold their work, so it needs `force`."""
    from xopen import xopen

    if not force and path.is_file():
        with xopen(path, "rb", threads=0) as file:
            if file.read() != text.encode():
                raise XlingError(
                    f"{path} exists and differs. Choose another name, or add --force to replace it."
                )
    with atomic_text(path) as output:
        output.write(text)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder that replaces `path`, and all in it, only if the block succeeds."""
    path = path.resolve()
    with _staged(path) as draft:
        draft.mkdir()
        yield draft
        replaced = draft.with_name(draft.name + ".replaced")
        try:
            if path.exists():
                path.rename(replaced)
            draft.rename(path)
        finally:
            if replaced.exists() and not path.exists():
                replaced.rename(path)
