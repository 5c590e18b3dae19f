"""Why a model found a name, and what a model relies on most."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np
from msgspec import Struct

from xling.corpus.sentence import Sentence, Span
from xling.errors import XlingError
from xling.features.encoding import encode
from xling.features.index import FeaturePart
from xling.features.language import FALSE_FRIEND
from xling.features.layout import DIMENSION
from xling.model.decoder import Decoder
from xling.model.heads import Term
from xling.model.model import CASED, Model
from xling.model.tagger import Tagger
from xling.text.strings import packed, unpacked
from xling.text.tokeniser import Tokens


class SourceWord(Struct, frozen=True):
    """A word of the text, the source word that the model took it for, and the dictionary's `file:line`."""

    word: str
    source: str
    line: str


class Evidence(Struct, frozen=True):
    """One feature at one token: its weight for the token's tag, and for the rival's."""

    token: str
    feature: str
    weight: float
    rival_weight: float
    readings: list[SourceWord] = []


class Explanation(Struct, frozen=True):
    """An entity, whose `score` is the sum of its evidence's weights.

    `rival` is the best other label for the same tokens, or O. The most decisive evidence comes first.
    """

    start: int
    end: int
    text: str
    label: str
    confidence: float | None
    score: float
    rival: str
    rival_score: float
    evidence: list[Evidence]


def feature_name(parts: list[FeaturePart]) -> str:
    """A feature as it is shown: `suffix3@-1=ent`. All dimensions of a word vector share one name."""
    shown = ((kind.removeprefix("lexicon:"), slot, value.rstrip(FALSE_FRIEND)) for kind, slot, value in parts)
    return " & ".join(
        f"{kind}@{slot}" + f"={value}" * (not value.startswith(DIMENSION)) for kind, slot, value in shown
    )


def explain(tagger: Tagger, text: str) -> list[Explanation]:
    """Explain each entity that the tagger's model finds in `text`."""
    if tagger.model.heads[CASED].index.layout.columns:
        raise XlingError("This model needs a column such as POS, so it cannot explain raw text.")
    explanations = []
    for offsets in tagger.tokeniser.sentences(text):
        words = [text[start:end] for start, end in offsets]
        spans = tagger.predict([Sentence(words)], confidence=True)[0]
        sentence = _Sentence(tagger.model, tagger.decoder_for(Tokens.given([words])), words, spans)
        for span in spans:
            rival = max(
                (x for x in ["O", *tagger.model.labels] if x != span.label), key=partial(sentence.score, span)
            )
            start, end = offsets[span.start][0], offsets[span.end - 1][1]
            scores = sentence.score(span, span.label), rival, sentence.score(span, rival)
            evidence = sentence.evidence(span, rival)
            explanations.append(
                Explanation(start, end, text[start:end], span.label, span.confidence, *scores, evidence)
            )
    return explanations


def heaviest_features(model: Model, most: int = 15) -> dict[str, list[tuple[str, float]]]:
    """For each label, the features whose weight for one of its tags is furthest above that for any other."""
    head = model.heads[CASED]
    weights = head.credits()
    heaviest = {}
    for number, label in enumerate(model.labels):
        tags = head.tags.label_of == number
        margins = weights[:, tags].max(1) - weights[:, ~tags].max(1)
        ranked = ((head.index.parts(row), float(margins[row])) for row in np.argsort(-margins)[: 50 * most])
        kept = [
            (feature_name(parts), m) for parts, m in ranked if m > 0 and not parts[0][2].startswith(DIMENSION)
        ]
        heaviest[label] = kept[:most]
    return heaviest


class _Sentence:
    """A tagged sentence with its features spelt out."""

    def __init__(self, model: Model, decoder: Decoder, words: list[str], spans: list[Span]) -> None:
        self._head, self._words, self._spans = decoder.head, words, spans
        encoded = encode([Sentence(words)], self._head.index, lambda *_: decoder.describer)
        matrix, self._located = encoded.matrix(), encoded.located
        rows, strengths = matrix.indices.tolist(), matrix.data.tolist()
        self._features = [
            dict(zip(rows[a:b], strengths[a:b], strict=True)) for a, b in pairwise(matrix.indptr)
        ]
        self._key = model.languages[decoder.describer.code].rules.key
        distinct = list(dict.fromkeys(words))
        written, read = map(unpacked, decoder.describer.read(packed(distinct))[:2])
        lines = _dictionary_lines(
            model.languages[decoder.describer.code].sources, {w.lower() for w in written}
        )
        self._readings = {
            number: SourceWord(word, source, lines[key])
            for number, (word, source) in enumerate(zip(distinct, read, strict=True), 1)
            if word != source and (key := (written[number - 1].lower(), source.lower())) in lines
        }

    def score(self, span: Span, label: str) -> float:
        """The score of giving the span's tokens this label."""
        return sum(term.weight for term in self._terms(span, label))

    def evidence(self, span: Span, rival: str) -> list[Evidence]:
        """The terms of both scores, feature by feature."""
        totals: dict[tuple[int, str, tuple[SourceWord, ...]], list[float]] = defaultdict(lambda: [0.0, 0.0])
        for side, label in enumerate([span.label, rival]):
            for token, parts, weight, name in self._terms(span, label):
                slots = self._head.index.layout.slots
                types = [self._located[slots.index(slot), token] for kind, slot, _ in parts if kind != "tag"]
                readings = tuple(self._readings[t] for t in dict.fromkeys(types) if t in self._readings)
                totals[token, feature_name(parts) or name, readings][side] += weight
        found = [
            Evidence(self._key(self._words[t]), name, w, r, list(read))
            for (t, name, read), (w, r) in totals.items()
        ]
        return sorted(found, key=lambda one: -abs(one.weight - one.rival_weight))

    def _terms(self, span: Span, label: str) -> Iterator[Term]:
        spans = [
            s if s is not span else Span(s.start, s.end, label)
            for s in self._spans
            if s is not span or label != "O"
        ]
        tags = self._head.tags.encode([Sentence(self._words, spans)]).tolist()
        return self._head.terms(self._features, tags, range(span.start, span.end))


def _dictionary_lines(sources: str, words: set[str]) -> dict[tuple[str, str], str]:
    """Where the dictionary pairs each of `words` with each of its sources."""
    rows = (
        row for line in sources.split("\n") if len(row := line.split("\t")) == 4 and row[0].lower() in words
    )
    return {(word.lower(), source.lower()): line for word, source, _, line in reversed(list(rows))}
