"""Trains a row by its transfer strategy, and bootstraps the result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from xling.corpus.sentence import Sentence
from xling.dictionary.checking import count_words
from xling.dictionary.entries import Dictionary
from xling.experiments.config import Bootstrap, Row
from xling.learners.training import train
from xling.model.model import Model
from xling.progress import Progress, silent
from xling.representations.texts import text_files
from xling.transfer.bootstrapping import SelfTraining
from xling.transfer.cross_linguistic import train_cross_linguistic
from xling.transfer.mixed import read_dictionaries
from xling.transfer.no_lex import train_no_lex
from xling.transfer.sampling import sample_sentences
from xling.transfer.translation import translate_model


def train_by_strategy(
    row: Row, sentences: Sequence[Sentence], dev: Sequence[Sentence] | None, progress: Progress = silent
) -> Model:
    """The row's model, before any bootstrapping."""
    source = row.language
    if row.strategy == "no-lex":
        return train_no_lex(sentences, row.training, source, row.target, dev, progress)
    if row.strategy == "cross-linguistic":
        dictionaries = {row.target: dictionary_of(row, sentences)}
        return train_cross_linguistic(sentences, row.training, source, dictionaries, dev, progress)
    model = train(sentences, row.training, source, dev, progress)
    if row.strategy == "translation":
        return translate_model(model, dictionary_of(row, sentences), row.target)
    return model


def dictionary_of(row: Row, sentences: Sequence[Sentence]) -> Dictionary:
    """The row's dictionary, cut to the `dictionary_size` commonest source words of its training data."""
    whole = read_dictionaries([row.dictionary or ""], sentences, row.language, row.target)[row.target]
    if row.dictionary_size is None:
        return whole
    counts = count_words(s.tokens for s in sentences if s.language in (None, row.language))
    found = (whole.find(word) for word, _ in counts.most_common(row.dictionary_size))
    kept = {entry.source for entry in found if entry}
    return replace(whole, entries=[entry for entry in whole.entries if entry.source in kept])


def bootstrapped(
    model: Model,
    settings: Bootstrap,
    labelled: Sequence[Sentence],
    exclude: Sequence[Sentence],
    progress: Progress = silent,
) -> Iterator[Model]:
    """The model after each step, from step 0."""
    rules, count = model.languages[model.language].rules, settings.steps * settings.fold
    sample = sample_sentences(text_files(settings.text), rules, count, exclude, settings.seed, None, progress)
    yield model
    yield from (after for _, after in SelfTraining(model, settings, labelled, progress=progress).run(sample))
