"""Finished pieces of a job, kept beside its output until the output is whole."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from xling.errors import XlingError


class Checkpoint:
    """Pieces by a hash of their model, settings and text, so that a stale one is never asked for."""

    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._database = database
        self.folder = folder
        # The lock is held until the connection closes, which keeps a second job away from the same output.
        database.executescript(
            "PRAGMA page_size = 65536; PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT"
        )
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        database.execute(
            "CREATE TABLE IF NOT EXISTS pieces (key TEXT PRIMARY KEY, entities INTEGER, data BLOB)"
        )
        self.entities: dict[str, int] = dict(database.execute("SELECT key, entities FROM pieces"))
        """The number of entities in each piece that an earlier run left."""

    def save(self, key: str, entities: int, data: bytes) -> None:
        """Keep a piece, whole or not at all."""
        self._database.execute("INSERT OR IGNORE INTO pieces VALUES (?, ?, ?)", (key, entities, data))

    def load(self, key: str) -> bytes:
        """A piece that was saved."""
        data: bytes = self._database.execute("SELECT data FROM pieces WHERE key = ?", (key,)).fetchone()[0]
        return data


@contextmanager
def checkpoint_for(output: Path) -> Iterator[Checkpoint]:
    """The checkpoint of the job that writes `output`. It is removed if the block succeeds."""
    output = output.resolve()
    folder = output.with_name(f".{output.name}.xling-job")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(folder / "pieces.sqlite", timeout=0, isolation_level=None)) as database:
            yield Checkpoint(database, folder)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise XlingError(
                f"Another job is writing {output}. Wait for it, or choose another output."
            ) from error
        cure = "If the disk is full, make room and run again to resume; otherwise delete that folder"
        raise XlingError(f"Could not keep the job's progress in {folder}: {error}. {cure}.") from error
    shutil.rmtree(folder)
