"""The model folder: a JSON manifest, compressed arrays and a card. Nothing in it is ever run."""

import hashlib
import re
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from xling import __version__
from xling.errors import XlingError
from xling.features.language import Language
from xling.features.layout import Feature, Layout
from xling.model.archives import Arrays, compressed, reading, stored_arrays
from xling.model.card import card_labels, card_text
from xling.model.finding import MANIFEST, find_model
from xling.model.model import CASED, Card, Model
from xling.model.pool import pooled
from xling.model.storage import checked, head_from_arrays, head_to_arrays, packed, unpacked
from xling.model.tags import MAX_LABELS, TagSet
from xling.outputs import Inputs, check_output_folder, output_folder
from xling.representations.arrays import Shared, lexicon_from_arrays, lexicon_to_arrays

FORMAT_VERSION = 1
CARD = "README.md"

_FILES = MANIFEST, CARD, "words.npz", "cased.npz", "caseless.npz", "lexicon-*.npz"
_Name = Annotated[str, Meta(pattern=r"^[\w-][\w.-]*\Z")]


class _HeadSettings(Struct):
    scheme: Literal["BIO", "BIOES"]
    features: list[Feature]


class _Manifest(Struct):
    format_version: int
    xling_version: str
    language: str
    source: str
    languages: list[str]
    labels: Annotated[list[str], Meta(min_length=1, max_length=MAX_LABELS)]
    heads: dict[Literal["cased", "caseless"], _HeadSettings]
    lexicons: list[_Name]
    settings: dict[str, Any]
    card: Card
    checksums: dict[_Name, str]


class _Meaning(Struct):
    """The fields of the manifest that say what the weights' rows and columns mean, as they were saved."""

    labels: list[str]
    source: str
    heads: dict[str, _HeadSettings]


class _Version(Struct):
    format_version: int


def load_model(name: str | Path) -> Model:
    """Load and check a model."""
    folder = find_model(name)
    manifest = _read_manifest(folder)

    def arrays_of(part: str) -> AbstractContextManager[Arrays]:
        return stored_arrays(_file(folder, manifest, f"{part}.npz"), manifest.checksums.get(f"{part}.npz"))

    with arrays_of("words") as arrays:
        _check_meaning(
            folder, manifest, unpacked(arrays, "meaning", _Meaning) if "meaning" in arrays else None
        )
        model = Model(
            manifest.labels,
            manifest.source,
            manifest.language,
            unpacked(arrays, "languages", dict[str, Language]),
            settings=manifest.settings,
            word_counts=unpacked(arrays, "counts", dict[str, int]),
            people=unpacked(arrays, "people", list[str]),
            seen=checked(arrays, "seen", "u", None),
            corrected=unpacked(arrays, "corrected", list[str]) if "corrected" in arrays else [],
            card=manifest.card,
            loaded_from=folder,
        )
        if not {model.source, model.language} <= model.languages.keys() or CASED not in manifest.heads:
            raise ValueError("the manifest names other languages or weights")
    shared: Shared = {}
    for lexicon in manifest.lexicons:
        with arrays_of(f"lexicon-{lexicon}") as arrays:
            model.lexicons[lexicon] = lexicon_from_arrays(arrays, shared)
    for head, settings in manifest.heads.items():
        layout, tags = Layout(settings.features, model.lexicons), TagSet(model.labels, settings.scheme)
        with arrays_of(head) as arrays:
            model.heads[head] = head_from_arrays(arrays, layout, tags)
    model.digest = _digest(manifest)
    return model


def check_model_output(folder: Path, inputs: Inputs = (), force: bool = False, made_by: str = "") -> None:
    """Raise unless `save_model` may write to `folder`. A command calls this before any work."""
    check_output_folder(folder, inputs, force, made_by=made_by, holds=_FILES)


def save_model(model: Model, folder: str | Path, force: bool = False, made_by: str = "") -> None:
    """Write a model whole or not at all. `force` replaces another or an edited model, but never other files.

    `made_by` describes the request, such as a command and its inputs' names, whose earlier result may go.
    """
    heads: Any = {n: _HeadSettings(h.tags.scheme, h.index.layout.features) for n, h in model.heads.items()}  # type: ignore[arg-type]
    words = {"languages": model.languages, "counts": model.word_counts, "people": model.people}
    words |= {"meaning": _Meaning(model.labels, model.source, heads), "corrected": model.corrected}
    parts = {"words": {name: packed(data) for name, data in words.items()} | {"seen": model.seen}}
    parts |= {f"lexicon-{name}": lexicon_to_arrays(lexicon) for name, lexicon in model.lexicons.items()}
    parts |= {name: head_to_arrays(head) for name, head in model.heads.items()}
    if bad := [name for name in model.lexicons if not re.fullmatch(r"[\w-][\w.-]*", name)]:
        raise XlingError(f"The lexicon name {bad[0]!r} may hold only letters, digits and hyphens.")
    earlier = _files_of(model.loaded_from)
    files = {f"{name}.npz": compressed(arrays, earlier.get(f"{name}.npz")) for name, arrays in parts.items()}
    manifest = _Manifest(
        FORMAT_VERSION,
        __version__,
        model.language,
        model.source,
        list(model.languages),
        model.labels,
        heads,
        list(model.lexicons),
        model.settings,
        model.card,
        {name: hashlib.sha256(data).hexdigest() for name, data in files.items()},
    )
    files[MANIFEST] = msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n"
    files[CARD] = card_text(model).encode()
    with output_folder(Path(folder), force, made_by=made_by or _digest(manifest), holds=_FILES) as draft:
        for name, data in files.items():
            (draft / name).write_bytes(data)
    model.digest = _digest(manifest)


def _read_manifest(folder: Path) -> _Manifest:
    with reading(folder / MANIFEST):
        data = (folder / MANIFEST).read_bytes()
        version = msgspec.json.decode(data, type=_Version).format_version
        if version > FORMAT_VERSION:
            raise XlingError(f"{folder} has format version {version}, from a later xling. Upgrade xling.")
        return msgspec.json.decode(data, type=_Manifest)


def _file(folder: Path, manifest: _Manifest, name: str) -> Path:
    """Where one of a model's files is: in its folder or, for a bundled model, perhaps in the pool."""
    own, shared = folder / name, pooled(manifest.checksums.get(name, ""))
    return shared if not own.exists() and shared.exists() else own


def _files_of(folder: Path | None) -> dict[str, Path]:
    """The array files of the model in `folder`, if it is still there."""
    with suppress(XlingError, OSError):
        if folder:
            manifest = _read_manifest(folder)
            return {name: _file(folder, manifest, name) for name in manifest.checksums}
    return {}


def _check_meaning(folder: Path, manifest: _Manifest, saved: _Meaning | None) -> None:
    """Refuse edits of the manifest that would give weights to other labels or features."""
    if saved is None:  # only the card has a second copy, and only of the labels
        card = (folder / CARD).read_text("utf-8", "replace") if (folder / CARD).is_file() else ""
        labels = card_labels(card)
        saved = _Meaning(labels if len(labels) == len(manifest.labels) else [], manifest.source, {})
    if any(
        new != old and new in saved.labels for new, old in zip(manifest.labels, saved.labels, strict=False)
    ):
        cause = f"labels must stay in the order {', '.join(saved.labels)}. To rename types, use --map"
    elif len(set(manifest.labels)) < len(manifest.labels):
        cause = "labels must all differ. To merge types, use --map"
    elif manifest.source != saved.source or any(
        saved.heads.get(n, h) != h for n, h in manifest.heads.items()
    ):
        cause = "source and heads must stay as they were trained. To change them, train again"
    else:
        return
    raise XlingError(f"{folder / MANIFEST} has been edited: its {cause}.")


def _digest(manifest: _Manifest) -> str:
    """Of everything that decides the model's output."""
    parts = manifest.checksums, manifest.labels, manifest.language, manifest.source, manifest.heads
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()
