"""A recogniser of people's names for Presidio, which favours recall."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
from presidio_analyzer import EntityRecognizer, RecognizerResult

from xling.corpus.sentence import Span
from xling.dictionary.spelling import unaccented
from xling.errors import XlingError
from xling.model.tagger import Tagger
from xling.text.tokeniser import Tokens
from xling.text.word_types import word_types

PERSON = "PERSON"
THRESHOLD = 0.15

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_ADDRESS = re.compile(r"[@#/_]|www\.")  # e-mail addresses, handles, links and file names run words together
_IN_ADDRESS = range(4, 25)  # the lengths of the words that are looked for inside one
_COMMON_WORDS = 30_000


class PersonRecogniser(EntityRecognizer):
    """Marks each token whose probability of being in a person's name is `threshold` or more.

    It also marks the people that `tagger.tag` finds, which brings in known names and a teacher's opinion,
    and then every other mention in the text of a marked word.
    """

    def __init__(self, tagger: Tagger, threshold: float = THRESHOLD) -> None:
        if not 0 < threshold <= 1:
            raise XlingError(f"The threshold is a probability above 0 and at most 1, not {threshold}.")
        self._people = {label for label in tagger.labels if Span(0, 0, label).is_person}
        if not self._people:
            raise XlingError(f"This model has no label for people, such as PER: {', '.join(tagger.labels)}.")
        self.tagger, self.threshold = tagger, threshold
        self._columns = [n for n, label in enumerate(tagger.model.labels) if label in self._people]
        rules = tagger.tokeniser.rules
        self._particles = frozenset(map(_folded, [*rules.function_words, *rules.connectors]))
        self._ordinary = _usually_lower_case(tagger.model.common_words(tagger.language, _COMMON_WORDS))
        super().__init__([PERSON], supported_language=tagger.language)

    def load(self) -> None:
        """Presidio's hook for loading a model, which the tagger has already done."""

    def analyze(
        self, text: str, entities: Sequence[str] | None, nlp_artifacts: object = None
    ) -> list[RecognizerResult]:
        """A result for each run of marked tokens in a sentence, with the highest score among them."""
        if entities and PERSON not in entities:
            return []
        tokens, scores = self._scores(text)
        scores = self._with_other_mentions(*word_types(tokens, self.tagger.tokeniser.rules.key), scores)
        return [
            RecognizerResult(PERSON, int(tokens.starts[a]), int(tokens.ends[b - 1]), float(scores[a:b].max()))
            for a, b in _runs(scores > 0, tokens.bounds)
        ]

    def _scores(self, text: str) -> tuple[Tokens, np.ndarray]:
        """The tokens, with a score for each that is marked in its own context, and 0 for the others."""
        tokens, probabilities = self.tagger.token_probabilities(text)
        scores = probabilities[:, self._columns].sum(1).clip(max=1)
        scores[scores < self.threshold] = 0
        for entity in self.tagger.tag(text, confidence=True):
            if entity.label in self._people:
                own = slice(*np.searchsorted(tokens.starts, np.array([entity.start, entity.end], np.int32)))
                scores[own] = np.maximum(scores[own], max(entity.confidence or 0, self.threshold))
        return tokens, scores

    def _with_other_mentions(self, types: np.ndarray, words: list[str], scores: np.ndarray) -> np.ndarray:
        """Give the score of each word of a name to its other mentions, whatever their case and accents.

        An ordinary word in lower case (`dolores`, for `Dolores`) counts only beside another word of a name.
        Token i is `words[types[i]]`.
        """
        parts = [{*_LETTERS.findall(_folded(word))} - self._particles for word in words]
        best = np.zeros(len(words), scores.dtype)
        np.maximum.at(best, types, scores)
        found: dict[str, float] = {}
        for n in np.flatnonzero(best):
            for part in () if _ADDRESS.search(words[n]) else parts[n]:
                found[part] = max(found.get(part, 0), best[n])
        of_words = [
            max((found.get(part, 0) for part in (*own, *_inside_address(word))), default=0)
            for word, own in zip(words, parts, strict=True)
        ]
        as_found = {words[n] for n in np.flatnonzero(best)}
        is_ordinary = np.array([word in self._ordinary and word not in as_found for word in words], bool)
        mentions = np.array(of_words)[types]
        padded = np.pad(mentions > 0, 1)
        mentions[is_ordinary[types] & ~padded[:-2] & ~padded[2:]] = 0
        return np.maximum(scores, mentions)


def _folded(word: str) -> str:
    return unaccented(word).casefold()


def _usually_lower_case(commonest_first: list[str]) -> set[str]:
    """The words that are commoner in lower case than with a capital: `mesa`, but not `juan`."""
    usual = {word.lower(): word for word in reversed(commonest_first)}
    return {word for word in usual.values() if word.islower()}


def _inside_address(word: str) -> Iterator[str]:
    if _ADDRESS.search(word):
        folded = _folded(word)
        yield from (folded[i : i + n] for n in _IN_ADDRESS for i in range(len(folded) - n + 1))


def _runs(marked: np.ndarray, bounds: np.ndarray) -> Iterator[tuple[int, int]]:
    """The ranges of marked tokens, cut where a sentence begins."""
    continues = np.append(False, marked) & np.append(marked, False)
    continues[bounds] = False
    firsts, lasts = np.flatnonzero(marked & ~continues[:-1]), np.flatnonzero(marked & ~continues[1:])
    return zip(firsts.tolist(), (lasts + 1).tolist(), strict=True)
