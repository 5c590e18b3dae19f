"""Built lexicons, kept on disk under a checksum of what they were built from."""

import hashlib
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import msgspec
import numpy as np

from xling import __version__
from xling.errors import XlingError
from xling.files import atomic_path, cache_folder
from xling.representations.arrays import lexicon_from_arrays, lexicon_to_arrays
from xling.representations.lexicon import Lexicon


def content_key(*inputs: object) -> str:
    """A checksum of xling's version and of anything that JSON can hold."""
    return hashlib.sha256(msgspec.json.encode([__version__, *inputs], order="deterministic")).hexdigest()


def cached_lexicon(kind: str, inputs: object, build: Callable[[], Lexicon]) -> Lexicon:
    """The lexicon built from `inputs` before, or a new one. A damaged entry is built again."""
    path = cache_folder() / "lexicons" / f"{kind}-{content_key(inputs)[:24]}.npz"
    with suppress(OSError, EOFError, ValueError, zipfile.BadZipFile, XlingError):
        return _read(path)
    lexicon = build()
    with atomic_path(path) as draft:
        np.savez(draft, allow_pickle=False, **lexicon_to_arrays(lexicon))
    return lexicon


def _read(path: Path) -> Lexicon:
    with path.open("rb") as file, np.load(file) as arrays:
        return lexicon_from_arrays(arrays)
