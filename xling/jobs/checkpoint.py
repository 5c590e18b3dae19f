"""Finished pieces of a job, kept beside its output until the output is whole."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from xling.errors import XlingError


class _Place(NamedTuple):
    start: int
    size: int
    checksum: int
    entities: int


class Checkpoint:
    """Pieces by a hash of their model, settings and text, so that a stale one is never asked for.

    They lie end to end in the file `data`, and a database says where.
    """

    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._database = database
        self.folder, self.data = folder, folder / "pieces"
        # The lock is held until the connection closes, which keeps a second job away from the same output.
        database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        database.execute(
            "CREATE TABLE IF NOT EXISTS places (key PRIMARY KEY, start, size, checksum, entities)"
        )
        self.data.touch()
        places = {key: _Place(*rest) for key, *rest in database.execute("SELECT * FROM places")}
        self.saved = {key: at for key, at in places.items() if zlib.crc32(self._read(at)) == at.checksum}
        """The pieces that an earlier run left whole. A power cut may have lost some."""
        os.truncate(self.data, max((at.start + at.size for at in self.saved.values()), default=0))

    def save(self, key: str, entities: int, data: bytes) -> None:
        """Keep a piece."""
        with self.data.open("ab") as file:
            place = _Place(file.tell(), file.write(data), zlib.crc32(data), entities)
        self._database.execute("INSERT OR REPLACE INTO places VALUES (?, ?, ?, ?, ?)", (key, *place))

    def load(self, key: str) -> bytes:
        """One of the `saved` pieces."""
        return self._read(self.saved[key])

    def _read(self, place: _Place) -> bytes:
        with self.data.open("rb") as file:
            file.seek(place.start)
            return file.read(place.size)


@contextmanager
def checkpoint_for(output: Path) -> Iterator[Checkpoint]:
    """The checkpoint of the job that writes `output`. It is removed if the block succeeds."""
    output = output.resolve()
    folder = output.with_name(f".{output.name}.xling-job")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(folder / "places.sqlite", timeout=0, isolation_level=None)) as database:
            yield Checkpoint(database, folder)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise XlingError(
                f"Another job is writing {output}. Wait for it, or choose another output."
            ) from error
        cure = "If the disk is full, make room and run again to resume; otherwise delete that folder"
        raise XlingError(f"Could not keep the job's progress in {folder}: {error}. {cure}.") from error
    shutil.rmtree(folder)
