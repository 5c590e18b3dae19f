"""One row's work, and the cache that makes it happen only once."""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import asdict

import xling
from xling.corpus.load import load_sentences
from xling.corpus.sentence import Sentence, Span
from xling.errors import XlingError
from xling.experiments.config import Row, listed
from xling.experiments.strategies import bootstrapped, dictionary_of, train_by_strategy
from xling.features.layout import Layout
from xling.features.user_templates import USER_FILES, load_templates
from xling.files import atomic_path, cache_folder, checksum
from xling.model.folder import load_model, save_model
from xling.model.model import Model
from xling.model.tagger import Tagger
from xling.progress import Progress, silent
from xling.representations.arrays import lexicon_digest
from xling.representations.cache import content_key
from xling.representations.recipes import build_lexicons
from xling.representations.texts import text_files

_DECIDING_CODE = (
    "features/*.py",
    "learners/*.py",
    "model/*.py",
    "transfer/*.py",
    "hashing.py",
    "text/*.py",
    "text/languages/*",
    "experiments/rows.py",
    "experiments/strategies.py",
)
_NOT_TRAINING = ("name", "test", "measure", "paper", "baseline", "table")


class Inputs:
    """What rows read, each loaded and hashed once however many rows share it."""

    def __init__(self, progress: Progress = silent) -> None:
        self._progress = progress
        self._lexicon_digests: dict[str, str] = {}
        self._load = cache(load_sentences)
        self.digest: Callable[[str], str] = cache(lambda data: content_key(self._load(data)))

    def sentences(self, data: str | list[str]) -> list[Sentence]:
        """The sentences of one DATA or several."""
        return [sentence for name in listed(data) for sentence in self._load(name)]

    def lexicon_digests(self, row: Row) -> dict[str, str]:
        """The checksum of each lexicon in a row's features, which is built if need be."""
        digests = {}
        for name in row.lexicon_names():
            recipe = row.lexicons[name]
            key = content_key(recipe, row.lexicons[getattr(recipe, "vectors", name)], row.train)
            if key not in self._lexicon_digests:
                built = build_lexicons(row.lexicons, self.sentences(row.train), self._progress, [name])
                self._lexicon_digests[key] = lexicon_digest(built[name])
            digests[name] = self._lexicon_digests[key]
        return digests


def train_row(row: Row, inputs: Inputs, progress: Progress = silent) -> Model:
    """A row's model. Whatever this reads from a file must also be in `row_key`."""
    dev = inputs.sentences(row.dev) if row.dev else None
    return train_by_strategy(row, inputs.sentences(row.train), dev, progress)


def row_key(row: Row, inputs: Inputs) -> str:
    """A checksum of all that decides a row's model: settings, the content of its inputs, and code."""
    contents = {
        "train": [inputs.digest(data) for data in listed(row.train)],
        "dev": row.dev and inputs.digest(row.dev),
        "lexicons": inputs.lexicon_digests(row),
        "templates": [checksum(path) for path in template_files(row)],
        "dictionary": row.dictionary and dictionary_of(row, inputs.sentences(row.train)).entries,
        "raw text": row.bootstrap and [checksum(path) for path in text_files(row.bootstrap.text)],
        "excluded": row.bootstrap and [inputs.digest(data) for data in row.data],
    }
    return content_key(asdict(row) | dict.fromkeys(_NOT_TRAINING) | contents, _code_digest())[:24]


def template_files(row: Row) -> list[Path]:
    """The user's files that define any of a row's templates."""
    used = {kind.template for kind in Layout(row.features, row.lexicons).kinds}
    return sorted({path for name, path in USER_FILES.items() if name in used})


def model_folder(key: str) -> Path:
    """Where the model of the row with this key is kept."""
    return cache_folder() / "experiments" / key


def cached_predictions(key: str, test: str, inputs: Inputs) -> list[list[list[Span]]] | None:
    """What the row with this key predicted for a test set, if it has run: first, then after each step."""
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(
            _predictions_file(key, test, inputs).read_bytes(), type=list[list[list[Span]]]
        )
    return None


def run_row(
    row: Row, key: str, tests: Iterable[str], templates: Iterable[Path] = (), progress: Progress = silent
) -> None:
    """Put a row's model and its predictions in the cache. This may run in a process of its own."""
    for path in templates:
        load_templates(path)
    inputs, folder = Inputs(), model_folder(key)
    predicted: dict[str, list[list[list[Span]]]] = {test: [] for test in tests}
    for model in _models(row, folder, inputs, progress):
        for test, steps in predicted.items():
            steps.append(Tagger(model).predict(inputs.sentences(test)))
    for test, steps in predicted.items():
        with atomic_path(_predictions_file(key, test, inputs)) as draft:
            draft.write_bytes(msgspec.json.encode(steps))


def _models(row: Row, folder: Path, inputs: Inputs, progress: Progress) -> Iterator[Model]:
    """The row's model, or with bootstrapping that of each step. The last is kept in `folder`."""
    if row.bootstrap:
        start, labelled = train_row(row, inputs, progress), inputs.sentences(row.train)
        for model in bootstrapped(start, row.bootstrap, labelled, inputs.sentences(row.data), progress):
            yield model
        shutil.rmtree(folder, ignore_errors=True)
        save_model(model, folder)
        return
    try:
        model = load_model(folder)
    except XlingError:
        shutil.rmtree(folder, ignore_errors=True)
        save_model(train_row(row, inputs, progress), folder, force=True)
        model = load_model(folder)
    yield model


def _predictions_file(key: str, test: str, inputs: Inputs) -> Path:
    return model_folder(key).with_name(f"{key}-{inputs.digest(test)[:24]}.json")


@cache
def _code_digest() -> str:
    package = Path(xling.__file__).parent
    files = sorted(path for pattern in _DECIDING_CODE for path in package.glob(pattern))
    return hashlib.sha256("".join(path.read_text("utf-8") for path in files).encode()).hexdigest()
