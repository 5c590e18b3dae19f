"""NO_LEX (Carreras et al., 2003): a tagger that knows no words, and so needs no dictionary."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from msgspec import structs

from xling.corpus.sentence import Sentence
from xling.features.language import plain_language
from xling.features.layout import Feature
from xling.learners.training import TrainSettings, train
from xling.model.model import Model
from xling.progress import Progress, silent
from xling.text.rules import load_rules

_LEXICAL = frozenset({"word", "lower", "prefix", "suffix"})
_STAND_INS = {"outline": "word_type"}  # an outline spells out function words


def train_no_lex(
    sentences: Sequence[Sentence],
    settings: TrainSettings,
    source: str,
    language: str,
    dev: Sequence[Sentence] | None = None,
    progress: Progress = silent,
) -> Model:
    """Train on `source` text a model for `language`, of which it knows only the tokenising rules."""
    dev = dev and [structs.replace(s, language=s.language or language) for s in dev]
    languages = {language: plain_language(load_rules(language))}
    return replace(
        train(sentences, without_words(settings), source, dev, progress, languages), language=language
    )


def without_words(settings: TrainSettings) -> TrainSettings:
    """The settings without word forms, affixes and lexicons. Shapes, word types and tags stay."""
    lexical = _LEXICAL | settings.lexicons.keys()
    features = [_stripped(feature, lexical) for feature in settings.features if not feature.lexicon]
    kept = [feature for feature in features if feature.template or feature.together or feature.column]
    return structs.replace(settings, features=kept, lexicons={})


def _stripped(feature: Feature, lexical: Collection[str]) -> Feature:
    together = []
    for joint in feature.together:
        parts = [part.partition("@")[::2] for part in joint.split()]
        if not any(name in lexical or name.rstrip("0123456789") in _LEXICAL for name, _ in parts):
            together.append(" ".join(f"{_STAND_INS.get(name, name)}@{slot}" for name, slot in parts))
    names = [feature.template] if isinstance(feature.template, str) else feature.template
    names = [_STAND_INS.get(name, name) for name in names if name not in _LEXICAL]
    return structs.replace(feature, template=names[0] if len(names) == 1 else names, together=together)
