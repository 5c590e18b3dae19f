"""Where bundled and cached files live."""

import hashlib
import os
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
BUNDLED = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent
"""Holds `configs/`, `data/` and `dictionaries/`: inside a wheel, or beside the package in a clone."""


def cache_folder() -> Path:
    """The folder for downloads and built resources: `XLING_CACHE`, or the user's cache folder."""
    return Path(chosen) if (chosen := os.environ.get("XLING_CACHE")) else _users_cache()


@cache
def _users_cache() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("xling")


def checksum(path: Path) -> str:
    """The SHA-256 of a file."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
