"""Score a model on labelled data, or a file that holds its predictions already."""

import logging
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xling.corpus.conll import read_columns
from xling.corpus.document import relabel
from xling.corpus.load import load_sentences
from xling.corpus.sentence import Sentence, fingerprint
from xling.errors import XlingError, input_error
from xling.evaluation.scores import Labelling, Scores, score
from xling.evaluation.signature import DIGEST_LENGTH, signature
from xling.text.decoding import read_lines

if TYPE_CHECKING:
    from xling.model.tagger import Tagger

_TELLING_TOKENS = 6
"""Shorter sentences, such as datelines, recur in unrelated texts."""
_log = logging.getLogger(__name__)


class Evaluation(Scores, frozen=True):
    """Scores, and what produced them."""

    signature: str


def _evaluation(sentences: Sequence[Sentence], predicted: Labelling, signed: str) -> Evaluation:
    scores = score([sentence.spans for sentence in sentences], predicted)
    return Evaluation(scores.typed, scores.untyped, scores.by_label, signed)


def score_file(path: Path | None, encoding: str | None = None) -> Evaluation:
    """Score CoNLL columns whose last two are the gold and the predicted tag. None is standard input."""
    source, sentences, predicted = path or "standard input", [], []
    for block in read_columns(read_lines(path, encoding), source):
        if len(block.columns) == 1:
            raise input_error(
                source, block.line, "expected columns, the last two the gold and the predicted tag."
            )
        if block.columns:
            try:
                gold = block.spans(source, -2)
            except XlingError as error:
                raise XlingError(
                    f"{error} The last two columns must be the gold and the predicted tag."
                ) from None
            sentences.append(Sentence(list(block.columns[0]), gold))
            predicted.append(block.spans(source))
    if not sentences:
        raise XlingError(f"{source} holds no sentences.")
    return _evaluation(sentences, predicted, signature(sentences))


def _caveats(tagger: "Tagger", sentences: Sequence[Sentence], labels: Mapping[str, str]) -> list[str]:
    """Why a score on these sentences may mislead: the model learnt from them, or the labels differ."""
    import numpy as np

    found = []
    telling = [s for s in sentences if len(s.tokens) >= _TELLING_TOKENS] or sentences
    fingerprints = np.array([fingerprint(s.tokens) for s in telling], np.uint32)
    seen = int(np.isin(fingerprints, tagger.model.seen).sum())
    by_chance = len(telling) * len(tagger.model.seen) / 2**32  # fingerprints have 32 bits
    if seen > round(25 * by_chance):
        found.append(
            f"The data overlaps the model's training sentences: {seen:,} of {len(telling):,} "
            f"({seen / len(telling):.1%}). Scores on those are too high."
        )
    in_data = {span.label for sentence in sentences for span in sentence.spans}
    in_model = {labels.get(label, label) for label in tagger.labels} - {"O"}
    if in_data != in_model:
        sides = {"the data": in_data - in_model, "the model": in_model - in_data}
        only = "; ".join(f"only {side} has {', '.join(sorted(own))}" for side, own in sides.items() if own)
        found.append(
            f"The labels differ: {only}. Rename one with --map OLD=NEW, or drop one with --map OLD=O."
        )
    return found


def predictions(
    tagger: "Tagger",
    sentences: Sequence[Sentence],
    labels: Mapping[str, str],
    prefix: str = "",
    **settings: Any,
) -> tuple[Labelling, str]:
    """The tagger's entities with types renamed, and their signature. Caveats are logged after `prefix`."""
    predicted = [relabel(spans, labels) for spans in tagger.predict(sentences)]
    for caveat in _caveats(tagger, sentences, labels):
        _log.warning(prefix + caveat)
    mapping = ",".join(f"{old}={new}" for old, new in sorted(labels.items())) or None
    return predicted, signature(sentences, model=tagger.model.digest[:DIGEST_LENGTH], map=mapping, **settings)


def evaluate(
    tagger: "Tagger",
    data: str | Path,
    labels: Mapping[str, str] | None = None,
    encoding: str | None = None,
    **settings: Any,
) -> Evaluation:
    """Score a tagger on DATA's own tokens. `labels` renames types on both sides. Caveats are logged.

    `settings` go into the signature: whatever the tagger was given besides its model.
    """
    sentences = load_sentences(data, encoding, labels, tagger.language)
    return _evaluation(sentences, *predictions(tagger, sentences, labels or {}, **settings))
