"""The folder that a run writes: a model, and beside it files that a person may read, edit or add to."""

import json
import logging
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xling.files import checksum
from xling.model.card import card_text
from xling.model.finding import MANIFEST
from xling.model.folder import CARD, load_model, save_model
from xling.model.model import Model
from xling.outputs import FOLDER_RECORD, Inputs, check_output_folder, edited_files, record_folder
from xling.outputs.drafts import atomic_folder

_MODEL_FILES = MANIFEST, CARD, "*.npz"
_RECORDS = MANIFEST, "transfer.json", "bootstrap.json", "curve.png"
_log = logging.getLogger(__name__)


@dataclass
class RunFolder:
    """An output folder. A file that a person changed or added is kept; the card is the model's own.

    The same `request` replaces the model. Another one, or an edited card, needs `force`.
    """

    path: Path
    request: str
    force: bool = False

    def check(self, inputs: Inputs = (), text: Sequence[str] = ()) -> None:
        """Raise unless a model may be saved here."""
        if text and not (self.path / FOLDER_RECORD).exists():
            self._adopt(text)
        check_output_folder(
            self.path, inputs, self.force, made_by=self.request, holds=_MODEL_FILES, editable=self.kept()
        )

    def kept(self) -> list[str]:
        """The files beside a model that are a person's."""
        names = edited_files(self.path) if (self.path / MANIFEST).is_file() else []
        return [name for name in names if "/" in name or not any(map(Path(name).match, _MODEL_FILES))]

    def read_json(self, name: str) -> dict[str, Any]:
        """What an earlier run wrote to a JSON file here, if anything."""
        with suppress(OSError, ValueError, TypeError):
            return dict(json.loads((self.path / name).read_bytes()))
        return {}

    def save(self, model: Model, files: Mapping[str, bytes] = {}) -> None:
        """Replace the model and its files all at once."""
        with atomic_folder(self.path) as draft:
            save_model(model, draft)
            kept = self.kept()
            for name, content in files.items():
                if name in kept:
                    _log.warning(f"{self.path / name} has your edits, so it was not written again.")
                else:
                    (draft / name).write_bytes(content)
            record_folder(draft, self.request)
            for name in kept:
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(self.path / name, draft / name, follow_symlinks=False)
            self.check()  # again, after a long run

    def _adopt(self, text: Sequence[str]) -> None:
        """Take over a folder of xling 0.1, whose `transfer.json` or `bootstrap.json` shows the edits."""
        transfer, bootstrap = self.read_json("transfer.json"), self.read_json("bootstrap.json")
        written = transfer.get("written") or {
            f"step-{s['step']}.conll": s.get("checksum") for s in bootstrap.get("steps", ())
        }
        if not written:
            return
        model, files = load_model(self.path), [path for path in self.path.iterdir() if path.is_file()]
        written |= self.read_json(MANIFEST)["checksums"]
        own = [
            path.name for path in files if path.name in _RECORDS or checksum(path) == written.get(path.name)
        ]
        own += [
            path.name
            for path in files
            if path.name == CARD and path.read_bytes() == card_text(model).encode()
        ]
        history = " ".join([*model.card.data, *model.card.steps])
        is_same = all(Path(name).name in history for name in text) and "Taught with" not in history
        record_folder(self.path, self.request if is_same else "", own)
