"""Several finished models on one test set."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from xling.corpus.load import load_sentences
from xling.evaluation.scores import Labelling
from xling.experiments.results import Measure, Report, judge
from xling.jobs.evaluate import predictions
from xling.jobs.job import load_tagger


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
    baseline: tuple[str, Labelling] | None = None
    rows = []
    for name, tagger in zip(map(str, models), taggers, strict=True):
        predicted, signed = predictions(tagger, sentences, labels or {}, f"{name}: ")
        about = {
            "name": name,
            "model": name,
            "test": str(data),
            "lang": sentences[0].language or lang,
            "signature": signed,
        }
        rows.append(judge(sentences, predicted, measure, baseline, **about))
        baseline = baseline or (name, predicted)
    return Report(f"Models on {data}", rows)
