"""The model folder: a JSON manifest, compressed arrays and a card. Nothing in it is ever run."""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from xling import __version__
from xling.errors import XlingError
from xling.features.language import Language
from xling.features.layout import Feature, Layout
from xling.files import BUNDLED, atomic_folder
from xling.model.archives import compressed, reading, stored_arrays
from xling.model.card import card_text
from xling.model.model import CASED, Card, Model
from xling.model.storage import checked, head_from_arrays, head_to_arrays, packed, unpacked
from xling.model.tags import MAX_LABELS, TagSet
from xling.representations.arrays import Shared, lexicon_from_arrays, lexicon_to_arrays

FORMAT_VERSION = 1
MANIFEST, CARD = "manifest.json", "README.md"

_BUNDLED = BUNDLED / "data" / "models"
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


class _Version(Struct):
    format_version: int


def find_model(name: str | Path) -> Path:
    """The folder of a model given by path or by bundled name."""
    bundled = {path.name: path for path in _BUNDLED.glob("*") if path.is_dir()}
    folder = Path(name)
    if isinstance(name, str) and name in bundled:
        if (folder / MANIFEST).is_file() and not folder.samefile(bundled[name]):
            raise XlingError(
                f"{name} is both a folder here and a bundled model. For the folder, write ./{name}"
            )
        return bundled[name]
    if not (folder / MANIFEST).is_file():
        cause = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise XlingError(f"{name} is not a model: {cause}. Bundled models: {', '.join(sorted(bundled))}.")
    return folder


def load_model(name: str | Path) -> Model:
    """Load and check a model."""
    folder = find_model(name)
    with reading(folder / MANIFEST):
        data = (folder / MANIFEST).read_bytes()
        version = msgspec.json.decode(data, type=_Version).format_version
        if version > FORMAT_VERSION:
            raise XlingError(f"{folder} has format version {version}, from a later xling. Upgrade xling.")
        manifest = msgspec.json.decode(data, type=_Manifest)
    with stored_arrays(folder / "words.npz", manifest.checksums) as arrays:
        model = Model(
            manifest.labels,
            manifest.source,
            manifest.language,
            unpacked(arrays, "languages", dict[str, Language]),
            settings=manifest.settings,
            word_counts=unpacked(arrays, "counts", dict[str, int]),
            people=unpacked(arrays, "people", list[str]),
            seen=checked(arrays, "seen", "u", None),
            card=manifest.card,
            loaded_from=folder,
        )
        if not {model.source, model.language} <= model.languages.keys() or CASED not in manifest.heads:
            raise ValueError("the manifest names other languages or weights")
    shared: Shared = {}
    for lexicon in manifest.lexicons:
        with stored_arrays(folder / f"lexicon-{lexicon}.npz", manifest.checksums) as arrays:
            model.lexicons[lexicon] = lexicon_from_arrays(arrays, shared)
    for head, settings in manifest.heads.items():
        layout, tags = Layout(settings.features, model.lexicons), TagSet(model.labels, settings.scheme)
        with stored_arrays(folder / f"{head}.npz", manifest.checksums) as arrays:
            model.heads[head] = head_from_arrays(arrays, layout, tags)
    model.digest = _digest(manifest)
    return model


def save_model(model: Model, folder: str | Path, force: bool = False) -> None:
    """Write a model whole or not at all. `force` replaces a different model, but never other files."""
    folder = Path(folder)
    words = {"languages": model.languages, "counts": model.word_counts, "people": model.people}
    parts = {"words": {name: packed(data) for name, data in words.items()} | {"seen": model.seen}}
    parts |= {f"lexicon-{name}": lexicon_to_arrays(lexicon) for name, lexicon in model.lexicons.items()}
    parts |= {name: head_to_arrays(head) for name, head in model.heads.items()}
    if bad := [name for name in model.lexicons if not re.fullmatch(r"[\w-][\w.-]*", name)]:
        raise XlingError(f"The lexicon name {bad[0]!r} may hold only letters, digits and hyphens.")
    files = {
        f"{name}.npz": compressed(arrays, model.loaded_from and model.loaded_from / f"{name}.npz")
        for name, arrays in parts.items()
    }
    heads: Any = {n: _HeadSettings(h.tags.scheme, h.index.layout.features) for n, h in model.heads.items()}  # type: ignore[arg-type]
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
    present = check_destination(folder)
    if present not in (None, _digest(manifest)) and not force:
        raise different_model(folder)
    files[MANIFEST] = msgspec.json.format(msgspec.json.encode(manifest), indent=1) + b"\n"
    files[CARD] = card_text(model).encode()
    with atomic_folder(folder) as draft:
        for name, data in files.items():
            (draft / name).write_bytes(data)
    model.digest = _digest(manifest)


def different_model(folder: Path) -> XlingError:
    """The refusal to replace another model without `force`."""
    return XlingError(f"{folder} holds a different model. Replace it with --force, or choose another folder.")


def check_destination(folder: Path, replaceable: Iterable[str] = ()) -> str | None:
    """The digest of the model in `folder`, if any. Refuses a place where saving would lose other files."""
    if not folder.exists():
        return None
    if not folder.is_dir():
        raise XlingError(f"{folder} is a file, and a model is a folder. Choose another name.")
    if folder.samefile(Path.cwd()):
        raise XlingError("A model needs a folder of its own, not the current one. Try -o my-model.")
    names = {path.name for path in folder.iterdir()} - {".DS_Store", "Thumbs.db"}
    if not names:
        return None
    try:
        manifest = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=_Manifest)
    except (OSError, ValueError, msgspec.MsgspecError) as error:
        raise XlingError(f"{folder} is not empty and is not a model. Choose another folder.") from error
    if others := sorted(names - {MANIFEST, CARD, *manifest.checksums, *replaceable}):
        raise XlingError(
            f"{folder} also holds {others[0]}, which would be lost. Move it, or choose another folder."
        )
    return _digest(manifest)


def _digest(manifest: _Manifest) -> str:
    """Of everything that decides the model's output."""
    parts = manifest.checksums, manifest.labels, manifest.language, manifest.source, manifest.heads
    return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()
