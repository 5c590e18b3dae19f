"""One row of a results table: scores, an interval, and a paired test against a baseline."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from xling.corpus.sentence import Sentence
from xling.evaluation.errors import confusion, error_kinds
from xling.evaluation.scores import Labelling, Score, score
from xling.evaluation.significance import confidence_interval, count_matrix, paired_test

Measure = Literal["typed", "untyped"]


class Gain(Struct, frozen=True):
    """F1 minus that of the row named `baseline`, with its 95% interval and two-sided p-value."""

    baseline: str
    f1: float
    low: float
    high: float
    p_value: float


class Result(Struct, frozen=True, kw_only=True):
    """How one system did on one test set."""

    name: str
    learner: str | None = None
    dictionary: str | None = None
    lang: str | None = None
    test: str
    typed: Score
    untyped: Score
    by_label: dict[str, Score]
    measure: Measure
    """Which F1 `interval`, `paper` and `gain` are about."""
    interval: tuple[float, float]
    paper: float | None = None
    gain: Gain | None
    errors: dict[str, int]
    confusion: dict[str, dict[str, int]]
    """Counts by gold type, then predicted type."""
    signature: str
    table: str = ""
    selection: str | None = None
    curve: list[float] | None = None
    """With bootstrapping, the F1 after each step, from step 0. The scores above are the last step's."""
    model: str | None = None
    """Where the model is, for `--model`."""

    @property
    def score(self) -> Score:
        """The typed or the untyped score, by `measure`."""
        return self.typed if self.measure == "typed" else self.untyped


class Report(Struct, frozen=True):
    """All that an experiment or a comparison found."""

    title: str
    rows: list[Result]
    prototypes: dict[str, dict[str, list[str]]] = {}
    """For each lexicon of prototypes, those of each tag, best first."""


def judge(
    sentences: Sequence[Sentence],
    predicted: Labelling,
    measure: Measure = "typed",
    baseline: tuple[str, Labelling] | None = None,
    **about: object,
) -> Result:
    """Score predictions. `baseline` is a name with its own predictions; `about` fills the other fields."""
    gold = [sentence.spans for sentence in sentences]
    scores = score(gold, predicted)
    counts = count_matrix(gold, predicted, measure == "typed")
    gain = None
    if baseline:
        gain = Gain(baseline[0], *paired_test(count_matrix(gold, baseline[1], measure == "typed"), counts))
    confused: dict[str, dict[str, int]] = {}
    for (wanted, found), count in sorted(confusion(gold, predicted).items()):
        confused.setdefault(wanted, {})[found] = count
    return Result(
        typed=scores.typed,
        untyped=scores.untyped,
        by_label=scores.by_label,
        measure=measure,
        interval=confidence_interval(counts),
        gain=gain,
        errors=error_kinds(gold, predicted),
        confusion=confused,
        **about,  # type: ignore[arg-type]
    )
