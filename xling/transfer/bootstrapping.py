"""Bootstrapping (Carreras et al., 2003): a model labels raw text fold by fold, and learns from it."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, structs

from xling.corpus.sentence import Sentence, Span, fingerprint
from xling.errors import XlingError
from xling.learners.training import adapt, retrain, settings_of
from xling.model.model import CASED, Model
from xling.model.tagger import Tagger
from xling.progress import Progress, silent
from xling.settings import Settings

_OWN_CORPUS = 0.9  # the share of a model's training sentences that lets it be trained afresh
_log = logging.getLogger(__name__)


class BootstrapSettings(Settings, frozen=True, kw_only=True):
    """How much text a model labels, and which of its labels it trusts."""

    steps: Annotated[int, Meta(ge=1, le=1000)] = 7
    fold: Annotated[int, Meta(ge=1, le=10_000_000)] = 1000
    """Sentences tagged in each step."""
    select: Literal["none", "confidence", "agreement"] = "confidence"
    keep: Annotated[float, Meta(gt=0, le=1)] = 0.5
    """By confidence, the share to keep of a fold's sentences with names."""
    seed: Annotated[int, Meta(ge=0)] = 0

    def folds(self, sample: Sequence[list[str]]) -> list[Sequence[list[str]]]:
        """A sample cut into at most `steps` folds. The last may be short."""
        return [sample[at : at + self.fold] for at in range(0, len(sample), self.fold)][: self.steps]


@dataclass
class SelfTraining:
    """The two halves of a step: `label` a fold with the latest model, and `learn` from all folds so far.

    With its own corpus in `labelled`, the model is trained afresh, as in the paper. Otherwise a CRF is
    adapted from `start`. `second` is the model that must agree; by default, another learner's on `labelled`.
    """

    start: Model
    settings: BootstrapSettings
    labelled: Sequence[Sentence] = ()
    second: Model | None = None
    progress: Progress = silent

    def __post_init__(self) -> None:
        if self.start.heads[CASED].index.layout.columns:
            raise XlingError("This model needs a column such as POS, so it cannot label raw text.")
        given = np.fromiter((fingerprint(sentence.tokens) for sentence in self.labelled), np.uint32)
        found = int(np.isin(self.start.seen, given).sum())
        self.afresh = bool(self.labelled) and found >= _OWN_CORPUS * len(self.start.seen)
        if self.start.learner == "adaboost" and not self.afresh:
            if not self.labelled:
                raise XlingError(
                    "An AdaBoost model cannot be adapted. Give its training data with --labelled."
                )
            counts = f"{found:,} of the model's {len(self.start.seen):,} training sentences"
            _log.warning(f"The labelled data holds {counts}. AdaBoost starts afresh, and forgets the others.")
            self.afresh = True
        if self.second and self.settings.select != "agreement":
            raise XlingError("A second model is only used with --select agreement.")
        if self.settings.select == "agreement" and not self.second and not self.afresh:
            cure = "Name one with --second, or give the model's training data with --labelled."
            raise XlingError(f"Agreement needs a second model. {cure}")

    def run(self, sample: Sequence[list[str]]) -> Iterator[tuple[list[Sentence], Model]]:
        """For each fold of `sample`, the sentences that it adds and the model after it."""
        model, added = self.start, list[Sentence]()
        for fold in self.settings.folds(sample):
            new = self.label(model, fold)
            added += new
            model = self.learn(added)
            yield new, model

    def label(self, model: Model, fold: Sequence[list[str]]) -> list[Sentence]:
        """The selected sentences of a fold, with `model`'s labels."""
        sentences = [Sentence(tokens, language=model.language) for tokens in fold]
        predicted = Tagger(model, model.language).predict(sentences, self.settings.select == "confidence")
        chosen: Sequence[int] = range(len(fold))
        if self.settings.select == "confidence":
            means = {i: fmean(s.confidence or 0 for s in spans) for i, spans in enumerate(predicted) if spans}
            best = sorted(means, key=means.__getitem__, reverse=True)
            chosen = sorted(best[: round(self.settings.keep * len(best))])
        elif self.settings.select == "agreement":
            second = self._second()
            others = Tagger(second, model.language).predict(sentences)
            compared = slice(3 if set(second.labels) == set(model.labels) else 2)
            chosen = [i for i in chosen if _parts(predicted[i], compared) == _parts(others[i], compared)]
        spans = ([Span(*parts) for parts in _parts(predicted[i], slice(3))] for i in chosen)
        return [structs.replace(sentences[i], spans=own) for i, own in zip(chosen, spans, strict=True)]

    def learn(self, added: Sequence[Sentence]) -> Model:
        """The model after `added`. It depends on nothing else, so a run can resume from its sentences."""
        if not added:
            return self.start
        fit = retrain if self.afresh else adapt
        return fit(self.start, [*self.labelled, *added], progress=self.progress)

    def _second(self) -> Model:
        if self.second is None:
            own = settings_of(self.start)
            features = [feature for feature in own.features if feature.template != "tag"]
            learner = "crf" if own.learner == "adaboost" else "adaboost"
            other = structs.replace(own, learner=learner, features=features, caseless=False)
            self.second = retrain(self.start, self.labelled, other, progress=self.progress)
        return self.second


def _parts(spans: Sequence[Span], fields: slice) -> list[tuple]:
    return [structs.astuple(span)[fields] for span in spans]
