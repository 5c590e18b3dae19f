"""`--careful`: the teacher's opinion where the fast model is in doubt."""

from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np

from xling.errors import XlingError
from xling.model import chain
from xling.model.decoder import Found, best_entities
from xling.model.model import CASED, Model
from xling.model.tags import TagSet
from xling.simd import padded
from xling.teacher.settings import Careful
from xling.teacher.teacher import Teacher, load_teacher
from xling.teacher.windows import windows
from xling.text.keys import lookup_key
from xling.text.tokeniser import Tokens

_DOUBT = 0.03  # a token is in doubt if its likeliest tag leaves this much probability to the others
_CONTEXT = 10  # tokens on each side of it that the teacher sees
_MODEL_POWER, _TEACHER_POWER = 0.25, 0.9
_SHARPNESS = 0.7  # both models are surer than they are right; this changes confidences, and no entity
_LEAST = 1e-12
_REMEMBERED = 50_000  # windows


class TeacherOpinion:
    """A `SecondOpinion` that multiplies the teacher's probabilities into the model's.

    Types that the teacher never learnt keep the model's probability, and so do words that the user corrected.
    """

    def __init__(self, model: Model, careful: Careful) -> None:
        model.require_crf("--careful")
        self.teacher, self.share = load_teacher(careful.teacher), careful.share
        self.tokens = self.tokens_asked = 0
        """How many tokens have been tagged, and how many of those the teacher had a say in."""
        self._tags, self._corrected = model.heads[CASED].tags, frozenset(model.corrected)
        self._links = chain.chain_links(self._tags)
        self._to_own = _correspondence(self.teacher, self._tags)
        self.teacher.fetch()  # so that a failure comes now, and not at the first doubt
        self._answers: dict[tuple[str, ...], np.ndarray] = {}

    def decide(self, tokens: Tokens, marginals: np.ndarray, confidence: bool) -> Found:
        """The entities of a batch, given the model's probability of each tag at each token."""
        ranges = self._choose(1 - marginals.max(1, initial=0), tokens.bounds)
        self.tokens += len(marginals)
        if ranges:
            at = np.concatenate([np.arange(*own) for own in ranges])
            words = [
                lookup_key(tokens.text[a:b]) for a, b in zip(tokens.starts[at], tokens.ends[at], strict=True)
            ]
            cuts = np.cumsum([0, *(end - start for start, end in ranges)])
            answers = self._ask([tuple(words[start:end]) for start, end in pairwise(cuts)])
            free = np.array([word.lower() not in self._corrected for word in words])
            marginals[at[free]] = self._combined(marginals[at[free]], answers[free])
            self.tokens_asked += len(at)
        scores = padded(_SHARPNESS * np.log(np.maximum(marginals, _LEAST)))
        return best_entities(scores, tokens.bounds, self._links, self._tags, confidence)

    def _choose(self, doubts: np.ndarray, bounds: np.ndarray) -> list[tuple[int, int]]:
        """The windows to ask about."""

        def around(chosen: np.ndarray) -> list[tuple[int, int]]:
            cuts = np.searchsorted(chosen, bounds)
            return [
                (bounds[s] + start, bounds[s] + end)
                for s in np.flatnonzero(np.diff(cuts))
                for start, end in windows(
                    (chosen[cuts[s] : cuts[s + 1]] - bounds[s]).tolist(), bounds[s + 1] - bounds[s], _CONTEXT
                )
            ]

        if self.share is None:
            return around(np.flatnonzero(doubts > _DOUBT))
        order, budget = np.argsort(-doubts, kind="stable"), self.share * len(doubts)
        fits, too_many = 1, len(order) + 1  # one window is always allowed, for the sake of short texts
        while too_many - fits > 1:
            middle = (fits + too_many) // 2
            within = sum(end - start for start, end in around(np.sort(order[:middle]))) <= budget
            fits, too_many = (middle, too_many) if within else (fits, middle)
        return around(np.sort(order[:fits]))

    def _ask(self, questions: Sequence[tuple[str, ...]]) -> np.ndarray:
        """The teacher's probabilities, end to end. It is not asked what it has lately answered."""
        answers = self._answers
        if new := [words for words in dict.fromkeys(questions) if words not in answers]:
            rows = np.split(self.teacher.probabilities(new), np.cumsum([*map(len, new)]))
            answers.update(zip(new, map(np.copy, rows), strict=False))
        result = np.concatenate([answers[words] for words in questions])
        for words in list(islice(answers, max(len(answers) - _REMEMBERED, 0))):
            del answers[words]
        return result

    def _combined(self, own: np.ndarray, answers: np.ndarray) -> np.ndarray:
        """Shares out again the probability that the model gives to tags which the teacher knows."""
        known = self._to_own.any(0)
        product = np.maximum(own, _LEAST) ** _MODEL_POWER * (answers @ self._to_own) ** _TEACHER_POWER
        product *= own[:, known].sum(1, keepdims=True) / np.maximum(product.sum(1, keepdims=True), _LEAST)
        return np.where(known, product, own)


def _correspondence(teacher: Teacher, own: TagSet) -> np.ndarray:
    """Shape (teacher's tags, own tags): which speaks for which. A type that the model lacks speaks for O."""
    theirs = teacher.tags
    if set(theirs.labels).isdisjoint(own.labels):
        raise XlingError(
            f"The teacher knows {', '.join(theirs.labels)}, and this model {', '.join(own.labels)}, "
            "so --careful has nothing to add."
        )
    as_bio = [name[0].translate(str.maketrans("SE", "BI")) + name[1:] for name in own.names]
    spoken = [name if name in as_bio else "O" for name in theirs.names]
    return np.array([[mine == name for mine in as_bio] for name in spoken], np.float32)
