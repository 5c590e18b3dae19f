"""A fine-tuned teacher: its folder, and the probabilities and labels that it gives."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from xling.cache import content_key
from xling.errors import XlingError, import_extra, input_error
from xling.files import BUNDLED, checksum
from xling.model import chain
from xling.model.tags import TagSet, find_spans
from xling.outputs.drafts import atomic_path
from xling.simd import padded
from xling.teacher.download import encoder_files
from xling.teacher.encoder import Encoder, Piece
from xling.teacher.labels import Labels, sentence_checksum
from xling.teacher.settings import DEFAULT_TEACHER, TeacherSettings
from xling.teacher.windows import windows

MANIFEST = "teacher.json"

_BUNDLED = BUNDLED / "data" / "teachers"
_BATCH_SUBWORDS = {"cpu": 1000, "mps": 4000, "cuda": 16_000}
_NEARLY_SURE = 0.95


class Manifest(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a teacher's folder says of itself."""

    labels: list[str]
    settings: TeacherSettings
    files: dict[str, int] = {}
    """For a pinned encoder, the size in bytes of each file to download."""
    outside_odds: float = 1.0
    """The odds of O are multiplied by this, to make up for training data that was chosen for its names."""


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Make a folder of adapters a teacher."""
    with atomic_path(folder / MANIFEST) as draft:
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n")


def adapter_folder(folder: Path, member: int) -> Path:
    """Where a teacher keeps one of its adapters, in peft's format."""
    return folder / f"adapter-{member}"


def bundled_teachers() -> list[str]:
    """The names of the ready-made teachers."""
    return sorted(path.parent.name for path in _BUNDLED.glob(f"*/{MANIFEST}"))


def is_teacher(name: str | Path) -> bool:
    """Whether `load_teacher` takes this name. Any other may be an encoder, which needs fine-tuning."""
    return name in bundled_teachers() or (Path(name) / MANIFEST).is_file()


def load_teacher(name: str | Path = DEFAULT_TEACHER) -> "Teacher":
    """A bundled teacher, or the one in a folder. Its encoder is loaded when it is first needed."""
    if not is_teacher(name):
        raise XlingError(
            f"{name} is not a teacher's folder. Bundled teachers: {', '.join(bundled_teachers())}."
        )
    return Teacher(_BUNDLED / name if name in bundled_teachers() else Path(name))


class Teacher:
    """An encoder with one or more adapters, whose probabilities are averaged."""

    def __init__(self, folder: Path) -> None:
        try:
            self.manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
        except msgspec.MsgspecError as error:
            raise input_error(folder / MANIFEST, None, f"this is damaged ({error}).") from error
        self.folder, self.tags = folder, TagSet(self.manifest.labels, "BIO")
        self._adapters = [adapter_folder(folder, n) for n in range(self.manifest.settings.members)]

    def __reduce__(self) -> tuple[Any, ...]:
        return Teacher, (self.folder,)

    @cached_property
    def digest(self) -> str:
        """A checksum of all that decides its answers."""
        return content_key(self.manifest, [checksum(a / "adapter_model.safetensors") for a in self._adapters])

    def fetch(self) -> Path | None:
        """Check that the extra is installed, download a pinned encoder if need be, and return its folder."""
        if absent := [name for name in ("torch", "transformers", "peft") if not find_spec(name)]:
            import_extra(absent[0], "teacher")
        return encoder_files(self.manifest.settings, self.manifest.files) if self.manifest.files else None

    @cached_property
    def encoder(self) -> Encoder:
        return Encoder(self.manifest.settings, self.fetch())

    @cached_property
    def _networks(self) -> list[Any]:
        _ = self.digest  # peft would fall back on a pickle, or on the hub, if the safetensors were missing
        encoder, load = self.encoder, self.encoder.peft.PeftModel.from_pretrained
        merged = (load(encoder.network(len(self.tags)), own).merge_and_unload() for own in self._adapters)
        return [encoder.place(network.requires_grad_(False)) for network in merged]

    def probabilities(self, sentences: Sequence[Sequence[str]]) -> np.ndarray:
        """Shape (all tokens end to end, `tags`)."""
        encoder, networks = self.encoder, self._networks
        result = np.zeros((sum(map(len, sentences)), len(self.tags)), np.float32)
        with encoder.torch.inference_mode():
            for batch in _by_length(encoder.pieces(sentences), _BATCH_SUBWORDS[encoder.device]):
                for network in networks:
                    logits, words = encoder.logits(network, batch)
                    logits[:, 0] += np.log(self.manifest.outside_odds)
                    result[words] += logits.softmax(-1).cpu().numpy() / len(networks)
        return result

    def label(self, sentences: Sequence[list[str]], context: int | None = None) -> list[Labels]:
        """The best legal tags of each sentence, with the doubtful ones marked.

        With `context`, it reads only so many tokens around capitals, and takes the rest to hold no names.
        """
        bounds = np.cumsum([0, *map(len, sentences)], dtype=np.int32)
        probabilities = np.zeros((bounds[-1], len(self.tags)), np.float32)
        probabilities[:, 0] = 1
        parts, at = [], list[int]()
        for tokens, first in zip(sentences, bounds, strict=False):
            capitals = [i for i, word in enumerate(tokens) if not i or word[:1].isupper()]
            whole = context is None or len(capitals) < 2
            for start, end in [(0, len(tokens))] if whole else windows(capitals, len(tokens), context or 0):
                parts.append(tokens[start:end])
                at += range(first + start, first + end)
        probabilities[at] = self.probabilities(parts)
        tags = chain.viterbi(padded(np.log(probabilities + 1e-9)), bounds, chain.chain_links(self.tags))
        sure = probabilities[np.arange(len(tags)), tags]
        labels = []
        for tokens, (first, last) in zip(sentences, pairwise(bounds), strict=True):
            own = np.array([0, last - first], np.int32)
            spans = find_spans(tags[first:last], own, self.tags.label_of, self.tags.can_start).tolist()
            doubts = [
                (int(i), int(100 * sure[first + i])) for i in np.flatnonzero(sure[first:last] < _NEARLY_SURE)
            ]
            named = tuple((start, end, self.tags.labels[label]) for start, end, label in spans)
            labels.append(Labels(sentence_checksum(tokens), named, tuple(doubts)))
        return labels


def _by_length(pieces: list[Piece], subwords: int) -> Iterator[list[Piece]]:
    """Batches that need little padding."""
    ordered = sorted(pieces, key=lambda piece: -len(piece.ids))
    first = 0
    while first < len(ordered):
        size = subwords // len(ordered[first].ids)
        yield ordered[first : first + size]
        first += size
