"""What every learner is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from xling.corpus.sentence import Sentence
from xling.features.encoding import Encoded
from xling.model.model import Head
from xling.model.tags import TagSet


@dataclass
class Task:
    """One head to train."""

    sentences: Sequence[Sentence]
    encoded: Encoded
    tags: TagSet
    report: Callable[[float, float], None]
    """Takes the iterations done and their total."""
    seed: int = 0
    start: Head | None = None
    """Weights to start from and to stay near, over the features and tags of this task."""
    score_on_dev: Callable[[Head], float] | None = None


def is_partial(sentence: Sentence) -> bool:
    """Whether a sentence leaves some of its tags open."""
    return bool(sentence.open_tokens) or sentence.marked_labels is not None
