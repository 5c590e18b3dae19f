"""Named-entity taggers for languages with no labelled data, built from a related language."""

from __future__ import annotations

from typing import TYPE_CHECKING

from xling.errors import XlingError

if TYPE_CHECKING:
    from pathlib import Path

    from xling.model.tagger import Tagger

__all__ = ["XlingError", "load"]
__version__ = "0.1.0"


def load(model: str | Path = "ca", lang: str | None = None) -> Tagger:
    """Return a tagger for a model folder or a bundled model (`ca`, `es`).

    `lang` fixes the language of the text, for a model that knows several. The commonest words are described
    at once, so that the first calls are quick too.
    """
    from xling.model.folder import load_model
    from xling.model.tagger import Tagger

    return Tagger(load_model(model), lang).prepare()
