"""The slow stages of a transfer. Each is cached under a checksum of its own inputs, so a run resumes."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, field, structs

from xling.corpus.sentence import Sentence
from xling.dictionary.apertium import build_dictionary, find_mode
from xling.dictionary.checking import count_words
from xling.dictionary.entries import Dictionary
from xling.dictionary.induced import induce_dictionary, overridden
from xling.dictionary.reading import BUNDLED_DICTIONARIES, read_dictionary
from xling.dictionary.writing import write_dictionary
from xling.errors import XlingError
from xling.files import BUNDLED, atomic_text, cache_folder, checksum
from xling.learners.training import TrainSettings, settings_of
from xling.model.folder import load_model
from xling.progress import Progress
from xling.representations.cache import cached_lexicon, content_key
from xling.representations.embeddings import (
    EmbeddingSettings,
    Positive,
    train_vectors,
    translated,
    translation_rows,
)
from xling.representations.lexicon import Lexicon
from xling.representations.recipes import Embeddings, SpacyClusters, build_lexicons
from xling.representations.texts import text_files
from xling.settings import Settings
from xling.text.keys import lookup_key
from xling.text.rules import Rules
from xling.transfer.induction import read_source_text
from xling.transfer.teaching import TeachingSettings
from xling.transfer.texts import read_target_text

MOST_EPOCHS = 30
VECTORS = "vectors"


class TransferSettings(Settings, frozen=True, kw_only=True):
    """The config of `xling transfer`; `configs/transfer.yaml` explains each key."""

    method: Literal["auto", "bundled", "apertium", "induce"] = "auto"
    max_tokens: Positive = 16_000_000
    source_copies: Annotated[int, Meta(ge=0, le=20)] = 2
    least_work: Annotated[int, Meta(ge=0)] = 40_000_000
    vectors: EmbeddingSettings = EmbeddingSettings()
    training: TrainSettings = field(default_factory=TrainSettings)
    teaching: TeachingSettings = TeachingSettings()


def _cached_file(name: str, inputs: object, write: Callable[[Path], None]) -> Path:
    path = cache_folder() / "transfer" / f"{content_key(inputs)[:24]}-{name}"
    if not path.is_file():
        write(path)
    return path


@dataclass
class Stages:
    """What a transfer starts from. Each stage runs when its result is first needed."""

    texts: list[Path]
    labelled: list[Sentence]
    source_text: Sequence[str]
    languages: tuple[str, str]
    rules: Rules
    settings: TransferSettings
    encoding: str | None
    progress: Progress

    @cached_property
    def key(self) -> str:
        """A checksum of the text and data, and of how they are read."""
        files = [sorted(map(checksum, paths)) for paths in (self.texts, text_files(self.source_text))]
        return content_key(
            files, self.labelled, self.languages, self.rules, self.encoding, self.settings.max_tokens
        )

    @cached_property
    def source_counts(self) -> Counter[str]:
        return count_words(sentence.tokens for sentence in self.labelled)

    @cached_property
    def raw_source(self) -> list[Sentence]:
        most = self.settings.max_tokens
        return read_source_text(self.source_text, self.languages[0], most, self.encoding, self.progress)

    @cached_property
    def _sample_file(self) -> Path:
        def write(path: Path) -> None:
            most, source = self.settings.max_tokens, self.languages[0]
            sample = read_target_text(
                self.texts, self.rules, most, self.source_counts, source, self.encoding, self.progress
            )
            with atomic_text(path) as file:
                file.writelines(" ".join(sentence) + "\n" for sentence in sample)

        return _cached_file("sample.txt", self.key, write)

    def sample(self) -> Iterator[list[str]]:
        """The target-language sentences that every later stage learns from."""
        with self._sample_file.open(encoding="utf-8") as file:
            yield from map(str.split, file)

    @cached_property
    def target_counts(self) -> Counter[str]:
        return count_words(self.sample())

    def dictionary(self, word_list: Dictionary | None) -> Dictionary:
        """The pair's bundled dictionary, or else Apertium's, or else an induced one; under any word list."""
        pair, method = "-".join(self.languages), self.settings.method
        if method == "auto" and pair in BUNDLED_DICTIONARIES:
            method = "bundled"
        elif method == "auto":
            method = "apertium" if find_mode(*self.languages) else "induce"
        if method == "bundled" and pair not in BUNDLED_DICTIONARIES:
            raise XlingError(f"No dictionary for {pair} is bundled. Leave the method as auto.")
        seed = word_list if method == "induce" else None

        def write(path: Path) -> None:
            if method == "apertium":
                made = build_dictionary(self.labelled, *self.languages, progress=self.progress)
            else:
                source = self.labelled + self.raw_source
                made = induce_dictionary(source, self.sample(), self.languages, seed, progress=self.progress)
            write_dictionary(made, path)

        inputs = self.key, method, seed and [(entry.source, entry.target) for entry in seed.entries]
        name = pair if method == "bundled" else _cached_file("dictionary.tsv", inputs, write)
        made = read_dictionary(name, source=self.languages[0])
        return overridden(made, word_list) if word_list and not seed else made

    def vectors(self, dictionary: Dictionary) -> Lexicon:
        """Word vectors of the target text together with the source text, translated word by word."""
        settings = self.settings

        def train() -> Lexicon:
            labelled = [[*map(lookup_key, sentence.tokens)] for sentence in self.labelled]
            source = labelled * settings.source_copies + [sentence.tokens for sentence in self.raw_source]
            tokens = self.target_counts.total() + sum(map(len, source))
            epochs = max(settings.vectors.epochs, min(settings.least_work // tokens, MOST_EPOCHS))
            text = chain(self.sample(), translated(source, dictionary))
            return Lexicon.from_vectors(
                *train_vectors(text, structs.replace(settings.vectors, epochs=epochs), self.progress)
            )

        pairs = {source: entry.target for source, entry in dictionary.main.items()}
        inputs = self.key, pairs, settings.vectors, settings.source_copies, settings.least_work
        names = ", ".join(path.name for path in self.texts)
        origin = f"Skip-gram vectors trained on {names}, and on the source text translated word by word"
        return replace(cached_lexicon("transfer", inputs, train), language=self.languages[1], origin=origin)

    @cached_property
    def training(self) -> TrainSettings:
        """The training settings, with a recipe that records how the shared vectors are made."""
        recipe = Embeddings(
            text=[path.name for path in self.texts],
            language=self.languages[1],
            source_language=self.languages[0],
            **structs.asdict(self.settings.vectors),
        )
        training = self.settings.training
        return structs.replace(training, lexicons=training.lexicons | {VECTORS: recipe})

    def lexicons(self, made: Dictionary, edited: Dictionary) -> dict[str, Lexicon]:
        """The features' lexicons. Vectors learn from the `made` dictionary, so edits do not retrain them."""
        training, vectors = self.training, self.vectors(made)
        ready = _bundled_clusters(training)
        ready[VECTORS] = replace(vectors, aliases=translation_rows(vectors.rows, edited))
        return build_lexicons(
            training.lexicons, self.labelled, self.progress, training.lexicon_names(), ready
        )


def _bundled_clusters(training: TrainSettings) -> dict[str, Lexicon]:
    """The Brown clusters that the bundled Spanish model carries, which spares installing their package."""
    wanted = {name: recipe for name, recipe in training.lexicons.items() if isinstance(recipe, SpacyClusters)}
    if not wanted:
        return {}
    model = load_model(BUNDLED / "data" / "models" / "es")
    own = settings_of(model).lexicons
    return {
        name: model.lexicons[name] for name in wanted if name in model.lexicons and own[name] == wanted[name]
    }
