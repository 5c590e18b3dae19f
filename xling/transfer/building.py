"""A whole model from one config: train, translate, teach, score. This is how the bundled ones are made."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import structs

from xling.corpus.load import load_sentences
from xling.dictionary.reading import read_dictionary
from xling.errors import XlingError
from xling.files import BUNDLED
from xling.learners.provenance import record_scores, record_step
from xling.learners.training import read_settings, train
from xling.model.model import Model
from xling.progress import Progress, silent
from xling.representations.texts import text_files
from xling.settings import Settings, convert, find_config, read_yaml
from xling.transfer.teaching import TeachingSettings, learn_opinion, read_opinion
from xling.transfer.translation import translate_model


class BuildSettings(Settings, frozen=True, kw_only=True):
    """A config for `xling build`."""

    data: list[str]
    source: str = "es"
    training: str = "full"
    """A training config."""
    language: str | None = None
    """With `dictionary`, the language to translate the model into."""
    dictionary: str = "curated"
    labels: str | None = None
    """A second opinion on `text`: a file, or one among the bundled ones."""
    text: list[str] = []
    teaching: TeachingSettings = TeachingSettings()
    scores: list[str] = []
    """Data to score the model on, for its card."""
    credits: list[str] = []
    notes: list[str] = []


def build(config: str | Path, overrides: Iterable[str] = (), progress: Progress = silent) -> Model:
    """The model that a config describes. Overrides under `training.` go to its training config."""
    path, overrides = find_config(config), list(overrides)
    inner = [override for override in overrides if override.startswith("training.")]
    settings = convert(read_yaml(path, [o for o in overrides if o not in inner]), BuildSettings, path)
    training = read_settings(settings.training, [override.removeprefix("training.") for override in inner])
    sentences = [sentence for name in settings.data for sentence in load_sentences(name)]
    sentences = [structs.replace(s, language=s.language or settings.source) for s in sentences]
    model = train(sentences, training, settings.source, progress=progress)
    record_step(model, f"Trained with {training.learner} on {len(sentences):,} sentences.", settings.data)
    if settings.language:
        dictionary = read_dictionary(settings.dictionary, source=settings.source, target=settings.language)
        model = translate_model(model, dictionary, settings.language)
    if settings.labels:
        labels = next((p for p in (Path(settings.labels), BUNDLED / settings.labels) if p.is_file()), None)
        if labels is None:
            raise XlingError(f"{path}: there is no file {settings.labels}.")
        opinion = read_opinion(
            labels, model, text_files(settings.text), settings.teaching.sure, progress=progress
        )
        model = learn_opinion(model, opinion, sentences, settings.teaching, progress=progress)
        record_step(model, f"Taught with {len(opinion):,} model-labelled sentences of raw text.")
    model.card = structs.replace(model.card, data=model.card.data + settings.credits, notes=settings.notes)
    for name in settings.scores:
        record_scores(model, name, load_sentences(name))
    return model
