"""Learning from a person's corrections."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from msgspec import structs

from xling.corpus.sentence import Sentence
from xling.errors import XlingError
from xling.learners.crf import CrfSettings
from xling.learners.training import adapt
from xling.model.model import Model
from xling.progress import Progress, silent

L2 = 1.0


def learn_corrections(
    model: Model,
    files: Sequence[Sequence[Sentence]],
    marked: Collection[str] | None = None,
    l2: float | None = None,
    dev: Sequence[Sentence] | None = None,
    progress: Progress = silent,
) -> Model:
    """Adapt a model to the sentences of some files.

    A type that a file never marks stays open in it, and is not learned as O, unless it is among `marked`.
    """
    sentences: list[Sentence] = []
    for file in files:
        found = {span.label for sentence in file for span in sentence.spans}
        if not found and not marked:
            raise XlingError(
                "A file marks no entity. If it has none, name the types you looked for with --only."
            )
        looked_for = frozenset(found.union(marked or ()))
        sentences += [structs.replace(sentence, marked_labels=looked_for) for sentence in file]
    # What the card says of the labels that the model has never seen stops being true.
    start = replace(model, card=structs.replace(model.card, notes=[]))
    return adapt(start, sentences, CrfSettings(l2=l2 or L2, prune=1e-3), dev, progress)
