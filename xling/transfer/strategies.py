"""Chooses among the ways to train for a language other than the data's."""

from collections.abc import Mapping, Sequence

from xling.corpus.sentence import Sentence
from xling.errors import XlingError
from xling.learners.training import TrainSettings
from xling.model.model import Model
from xling.progress import Progress, silent
from xling.text.rules import check_language
from xling.transfer.cross_linguistic import train_cross_linguistic
from xling.transfer.mixed import load_mixed, read_dictionaries, source_language
from xling.transfer.no_lex import train_no_lex


def train_across(
    data: Sequence[str],
    settings: TrainSettings,
    language: str | None = None,
    dictionaries: Sequence[str] = (),
    no_lex: bool = False,
    dev: Sequence[Sentence] | None = None,
    encoding: str | None = None,
    labels: Mapping[str, str] | None = None,
    progress: Progress = silent,
) -> tuple[Model, int]:
    """X-LING through `dictionaries`, or NO_LEX, from labelled DATA. Also returns the number of sentences.

    The model's default language is `language`, or else the first dictionary's target.
    """
    if no_lex == bool(dictionaries):
        raise XlingError(
            "Choose one of --no-lex and --dictionary: a model without words needs no dictionary."
        )
    language = language and check_language(language)
    sentences = load_mixed(data, encoding=encoding, labels=labels)
    source = source_language(sentences, language)
    if no_lex:
        return train_no_lex(sentences, settings, source, language or source, dev, progress), len(sentences)
    read = read_dictionaries(dictionaries, sentences, source, language, encoding)
    model = train_cross_linguistic(sentences, settings, source, read, dev, progress, language=language)
    return model, len(sentences)
