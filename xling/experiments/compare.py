"""Several finished models on one test set."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path

from xling.corpus.document import relabel
from xling.corpus.load import load_sentences
from xling.evaluation.scores import Labelling
from xling.evaluation.signature import DIGEST_LENGTH, signature
from xling.experiments.results import Measure, Report, judge
from xling.jobs.evaluate import caveats
from xling.jobs.job import load_tagger

_log = logging.getLogger(__name__)


def compare(
    data: str | Path,
    models: Sequence[str | Path],
    measure: Measure = "typed",
    lang: str | None = None,
    labels: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> Report:
    """Score each model on DATA, and test it against the first. `labels` renames types on both sides."""
    taggers = [load_tagger(model, lang) for model in models]
    sentences = load_sentences(data, encoding, labels, taggers[0].model.language)
    mapping = ",".join(f"{old}={new}" for old, new in sorted((labels or {}).items())) or None
    baseline: tuple[str, Labelling] | None = None
    rows = []
    for name, tagger in zip(map(str, models), taggers, strict=True):
        predicted = [relabel(spans, labels or {}) for spans in tagger.predict(sentences)]
        for caveat in caveats(tagger, sentences, labels):
            _log.warning("%s: %s", name, caveat)
        about = {
            "name": name,
            "model": name,
            "test": str(data),
            "lang": sentences[0].language or lang,
            "signature": signature(sentences, model=tagger.model.digest[:DIGEST_LENGTH], map=mapping),
        }
        rows.append(judge(sentences, predicted, measure, baseline, **about))
        baseline = baseline or (name, predicted)
    return Report(f"Models on {data}", rows)
