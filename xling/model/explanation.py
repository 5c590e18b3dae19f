"""Why a model found a name, and what a model relies on most."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from msgspec import Struct

from xling.corpus.document import Offsets
from xling.corpus.sentence import Sentence, Span
from xling.errors import XlingError
from xling.features.encoding import encode
from xling.features.index import FeaturePart
from xling.features.language import FALSE_FRIEND
from xling.features.layout import DIMENSION
from xling.model.decoder import Decoder
from xling.model.heads import Head, Term, TokenFeatures
from xling.model.model import CASED, Model
from xling.model.tagger import Tagger
from xling.text.strings import packed, unpacked
from xling.text.tokeniser import Tokens

_SENTENCES_TOGETHER = 200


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
    offsets = tagger.tokeniser.sentences(text)
    given = [Sentence([text[start:end] for start, end in own]) for own in offsets]
    found = zip(offsets, given, tagger.predict(given, confidence=True), strict=True)
    by_decoder: dict[Decoder, list[tuple[Offsets, Sentence]]] = defaultdict(list)
    for own, sentence, spans in found:
        if spans:
            decoder = tagger.decoder_for(Tokens.given([sentence.tokens]))
            by_decoder[decoder].append((own, Sentence(sentence.tokens, spans)))
    explanations: list[Explanation] = []
    for decoder, placed in by_decoder.items():
        for first in range(0, len(placed), _SENTENCES_TOGETHER):
            places, sentences = zip(*placed[first : first + _SENTENCES_TOGETHER], strict=True)
            for own, spelt in zip(places, _spelt_out(tagger.model, decoder, sentences), strict=True):
                explanations += spelt.explanations(text, own)
    return sorted(explanations, key=lambda one: one.start)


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


@dataclass
class _Sentence:
    """A tagged sentence with the features of its entities' tokens."""

    head: Head
    tagged: Sentence
    shown: list[str]
    """Each token as it is looked up."""
    features: dict[int, TokenFeatures]
    located: np.ndarray
    readings: dict[int, SourceWord]
    """By word type."""

    def explanations(self, text: str, offsets: Offsets) -> Iterator[Explanation]:
        """One for each entity, given where the sentence's tokens are in `text`."""
        for span in self.tagged.spans:
            terms = {label: list(self._terms(span, label)) for label in ["O", *self.head.tags.labels]}
            scores = {label: sum(term.weight for term in own) for label, own in terms.items()}
            score, rival = scores.pop(span.label), max(scores, key=scores.__getitem__)
            start, end = offsets[span.start][0], offsets[span.end - 1][1]
            found = start, end, text[start:end], span.label, span.confidence
            evidence = self._evidence(terms[span.label], terms[rival])
            yield Explanation(*found, score, rival, scores[rival], evidence)

    def _evidence(self, *sides: list[Term]) -> list[Evidence]:
        """The terms of both scores, feature by feature."""
        totals: dict[tuple[int, str, tuple[SourceWord, ...]], list[float]] = defaultdict(lambda: [0.0, 0.0])
        slots = self.head.index.layout.slots
        for side, terms in enumerate(sides):
            for token, parts, weight, name in terms:
                types = [self.located[slots.index(slot), token] for kind, slot, _ in parts if kind != "tag"]
                readings = tuple(self.readings[t] for t in dict.fromkeys(types) if t in self.readings)
                totals[token, feature_name(parts) or name, readings][side] += weight
        found = [
            Evidence(self.shown[t], name, w, r, list(read)) for (t, name, read), (w, r) in totals.items()
        ]
        return sorted(found, key=lambda one: -abs(one.weight - one.rival_weight))

    def _terms(self, span: Span, label: str) -> Iterator[Term]:
        """What the span's tokens score with this label."""
        spans = [
            s if s is not span else Span(s.start, s.end, label)
            for s in self.tagged.spans
            if s is not span or label != "O"
        ]
        tags = self.head.tags.encode([Sentence(self.tagged.tokens, spans)]).tolist()
        return self.head.terms(self.features, tags, range(span.start, span.end))


def _spelt_out(model: Model, decoder: Decoder, sentences: Sequence[Sentence]) -> Iterator[_Sentence]:
    """Sentences that one decoder tagged."""
    encoded = encode(sentences, decoder.head.index, lambda *_: decoder.describer)
    inside = [[t for span in sentence.spans for t in range(span.start, span.end)] for sentence in sentences]
    matrix = encoded.matrix(
        np.concatenate([start + own for start, own in zip(encoded.bounds, inside, strict=False)])
    )
    features = (TokenFeatures(matrix.indices[a:b], matrix.data[a:b]) for a, b in pairwise(matrix.indptr))
    language = model.languages[decoder.describer.code]
    distinct = list(dict.fromkeys(word for sentence in sentences for word in sentence.tokens))
    written, read = map(unpacked, decoder.describer.read(packed(distinct))[:2])
    lines = _dictionary_lines(language.sources, {word.lower() for word in written})
    readings = {
        number: SourceWord(word, source, lines[key])
        for number, (word, source) in enumerate(zip(distinct, read, strict=True), 1)
        if word != source and (key := (written[number - 1].lower(), source.lower())) in lines
    }
    for sentence, start, own in zip(sentences, encoded.bounds, inside, strict=False):
        shown, of_tokens = [*map(language.rules.key, sentence.tokens)], {t: next(features) for t in own}
        yield _Sentence(decoder.head, sentence, shown, of_tokens, encoded.located[:, start:], readings)


def _dictionary_lines(sources: str, words: set[str]) -> dict[tuple[str, str], str]:
    """Where the dictionary pairs each of `words` with each of its sources."""
    rows = (
        row for line in sources.split("\n") if len(row := line.split("\t")) == 4 and row[0].lower() in words
    )
    return {(word.lower(), source.lower()): line for word, source, _, line in reversed(list(rows))}
