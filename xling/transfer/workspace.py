"""The folder that a transfer writes: a model, and beside it the files that a person may edit."""

import shutil
from collections.abc import Mapping
from pathlib import Path

import msgspec
from msgspec import Struct

from xling.errors import XlingError
from xling.files import atomic_folder, checksum
from xling.model.folder import CARD, MANIFEST, check_destination, save_model
from xling.model.model import Model

DICTIONARY, DEV_SAMPLE, RECORD = "dictionary.tsv", "dev-sample.conll", "transfer.json"


class Record(Struct):
    """Checksums that tell a later run what has changed since this one."""

    inputs: str = ""
    word_list: str = ""
    dictionary: str = ""
    """Of the rows that the model was trained with."""
    written: dict[str, str] = {}
    """Of each editable file as xling wrote it."""


class Workspace:
    """An output folder. Nothing in it that a person wrote or changed is ever replaced."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.record = folder, Record()
        if not (folder / RECORD).is_file():
            check_destination(folder)
        elif folder.samefile(Path.cwd()):
            raise XlingError("The output folder is replaced as a whole. Run the command from outside it.")
        else:
            try:
                self.record = msgspec.json.decode((folder / RECORD).read_bytes(), type=Record)
            except (ValueError, msgspec.MsgspecError) as error:
                raise XlingError(f"{folder / RECORD} is damaged ({error}). Choose another folder.") from error

    @property
    def has_model(self) -> bool:
        return (self.folder / MANIFEST).is_file()

    def is_edited(self, name: str) -> bool:
        """Whether a file is there and is not as xling wrote it."""
        path = self.folder / name
        return path.is_file() and checksum(path) != self.record.written.get(name)

    def save(self, model: Model, files: Mapping[str, str], record: Record) -> None:
        """Replace the model and those of `files` that are not edited, all at once."""
        with atomic_folder(self.folder) as draft:
            save_model(model, draft)
            record.written = dict(self.record.written)
            for name, text in files.items():
                if not self.is_edited(name):
                    (draft / name).write_bytes(text.encode())
                    record.written[name] = checksum(draft / name)
            (draft / RECORD).write_bytes(msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n")
            old_arrays = (
                msgspec.json.decode((self.folder / MANIFEST).read_bytes())["checksums"]
                if self.has_model
                else ()
            )
            for path in self.folder.glob("*"):
                if path.name in (CARD, *old_arrays) or (draft / path.name).exists():
                    continue
                if path.is_dir() and not path.is_symlink():
                    shutil.copytree(path, draft / path.name, symlinks=True)
                else:
                    shutil.copy2(path, draft / path.name, follow_symlinks=False)
        self.record = record
