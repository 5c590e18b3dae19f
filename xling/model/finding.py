"""From a model's name to its folder, without the libraries that loading it needs."""

from pathlib import Path

from xling.errors import XlingError
from xling.files import BUNDLED

MODELS = BUNDLED / "data" / "models"
MANIFEST = "manifest.json"


def bundled_models() -> list[str]:
    """The names of the models that come with xling."""
    return sorted(path.parent.name for path in MODELS.glob(f"*/{MANIFEST}"))


def find_model(name: str | Path) -> Path:
    """The folder of a model given by path or by bundled name."""
    bundled = {own: MODELS / own for own in bundled_models()}
    folder = Path(name)
    if isinstance(name, str) and name in bundled:
        if (folder / MANIFEST).is_file() and not folder.samefile(bundled[name]):
            raise XlingError(
                f"{name} is both a folder here and a bundled model. For the folder, write ./{name}"
            )
        return bundled[name]
    if not (folder / MANIFEST).is_file():
        cause = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise XlingError(f"{name} is not a model: {cause}. Bundled models: {', '.join(bundled)}.")
    return folder
