"""The tagger that users call."""

import reprlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import accumulate, groupby, pairwise, repeat
from typing import Any, Protocol

import numpy as np
from msgspec import Struct

from xling.compiled import compiled
from xling.corpus.sentence import Sentence, Span
from xling.errors import XlingError
from xling.features.describer import type_keys
from xling.model import warm_up
from xling.model.decoder import Decoder, Found, joined
from xling.model.locks import fork_safe_lock
from xling.model.model import CASED, Model
from xling.model.names import KnownNames, Names
from xling.model.routing import Router
from xling.text.batching import grouped
from xling.text.tokeniser import Tokeniser, Tokens, sentence_blocks
from xling.text.units import unit_starts

_BATCH_TOKENS = 1 << 18
_COMMON_WORDS = 30_000


class NotTextError(XlingError, TypeError):
    """Something other than a string was given to tag."""


class Entity(Struct, frozen=True, gc=False, omit_defaults=True, repr_omit_defaults=True):
    """A name at `text[start:end]`. Offsets count code points."""

    start: int
    end: int
    text: str
    label: str
    confidence: float | None = None

    def to_dict(self) -> dict[str, Any]:
        """The entity as plain data, as in JSON Lines output: with `confidence` only if it was asked for."""
        fields = {"start": self.start, "end": self.end, "text": self.text, "label": self.label}
        return fields if self.confidence is None else fields | {"confidence": self.confidence}


class SecondOpinion(Protocol):
    """Another model, which has the last word on the entities."""

    def decide(self, tokens: Tokens, marginals: np.ndarray, confidence: bool) -> Found:
        """The entities of a batch, given the model's probability of each tag at each token."""


class Tagger:
    """Finds names. It may be pickled, and shared between threads.

    Without `lang`, each sentence is read in the model's own language unless its words show that it is in
    the source language. `names` maps known names to their labels: O for one that is never a name, and
    several for one among which the model is to choose.
    """

    def __init__(
        self,
        model: Model,
        lang: str | None = None,
        names: Names | None = None,
        second_opinion: SecondOpinion | None = None,
    ) -> None:
        self.model, self.second_opinion = model, second_opinion
        self.language = model.check_language(lang)
        self.labels = list(model.labels)
        self._routers: dict[str, Router] = {}
        self._mixed = lang is None
        self._columns = model.heads[CASED].index.layout.columns
        self._lock = fork_safe_lock()
        if not self._columns and warm_up.is_worth_sharing():
            with warm_up.second_process():
                self._router(self.language).prepare(["A"])
        self.tokeniser = Tokeniser(model.languages[self.language].rules)
        self._arguments = model, lang, names, second_opinion
        self._names = None
        if names:
            ordinary = model.common_words(self.language, _COMMON_WORDS) + self.tokeniser.rules.function_words
            self._names = KnownNames(names, self.tokeniser, self.labels, ordinary)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, self._arguments

    def prepare(self, words: int = _COMMON_WORDS) -> "Tagger":
        """Describe the commonest words now, in one batch, which is far quicker than a few in each call."""
        if not self._columns:
            with self._lock:
                self._router(self.language).prepare(self.model.common_words(self.language, words))
        return self

    def tag(self, text: str, confidence: bool = False) -> list[Entity]:
        """The entities of one text. Names may cross the line ends of hard-wrapped prose, and no others."""
        if not isinstance(text, str):
            raise _not_text(text, "The text to tag")
        return self._tag([text], confidence, split=True)[0]

    def tag_many(self, texts: Iterable[str], confidence: bool = False) -> Iterator[list[Entity]]:
        """`tag` for each text in turn, working in batches."""
        if isinstance(texts, str | bytes) or (
            not hasattr(texts, "__iter__") and not hasattr(texts, "__getitem__")
        ):
            raise NotTextError("tag_many takes a list of texts. For one text, call tag.")
        if hasattr(type(texts), "columns"):  # iterating over a data frame gives the names of its columns
            raise NotTextError("tag_many takes a list of texts, not a table. Give it the column of texts.")
        for batch in grouped(_only_texts(texts), str):
            yield from self._tag(batch, confidence, split=True)

    def tag_units(self, units: Sequence[str], confidence: bool = False) -> list[list[Entity]]:
        """The entities of a batch of lines or paragraphs, in which a line end counts as a space."""
        return self._tag(units, confidence, split=False)

    def predict(self, sentences: Sequence[Sentence], confidence: bool = False) -> list[list[Span]]:
        """The entities of sentences that are already tokenised, as token spans."""
        results: list[list[Span]] = []
        for language, group in groupby(sentences, self.language_of):
            tokens = Tokens.given([type_keys(sentence, self._columns) for sentence in group])
            found = self._find(tokens, language, confidence)
            owners = np.searchsorted(tokens.bounds, found.spans[:, 0], "right") - 1
            offsets = (found.spans[:, :2] - tokens.bounds[owners, None]).T.tolist()
            spans = list(map(Span, *offsets, *self._labels_and_confidences(found)))
            cuts = np.searchsorted(found.spans[:, 0], tokens.bounds).tolist()
            results += [spans[first:last] for first, last in pairwise(cuts)]
        return results

    def token_probabilities(self, text: str) -> tuple[Tokens, np.ndarray]:
        """A text's tokens, and the model's own probability of each of its labels at each, with O last."""
        if not isinstance(text, str):
            raise _not_text(text, "The text to tag")
        tokens = self._scan([text], split=True)[0]
        probabilities = np.empty((len(tokens.starts), len(self.model.labels) + 1), np.float32)
        for own in sentence_blocks(tokens.bounds, _BATCH_TOKENS):
            part, at = tokens.select(np.arange(*own))
            with self._lock:
                probabilities[at] = self._by_label(self._router(self.language), part)
        return tokens, probabilities

    def language_of(self, sentence: Sentence) -> str:
        """The language that the tagger was given, or else the sentence's own if the model knows it."""
        if self._mixed and sentence.language in self.model.languages:
            return str(sentence.language)
        return self.language

    def decoder_for(self, sentence: Tokens) -> Decoder:
        """The decoder that tags a batch of one sentence."""
        with self._lock:
            return self._router(self.language).decoder_for(sentence)

    def _scan(self, texts: Sequence[str], split: bool) -> tuple[Tokens, list[int]]:
        """The tokens of the texts joined by line ends, and where each text begins."""
        if self._columns:
            raise XlingError(
                "This model needs a column such as POS, so it tags CoNLL files and not raw text."
            )
        text = "\n".join(texts)
        origins = [0, *accumulate(len(piece) + 1 for piece in texts)]
        unit_ends = [origin - 1 for origin in origins[1:]]
        if split and (text.count("\n") >= len(texts) or "\r" in text):
            inner = (
                origin + cut
                for origin, one in zip(origins, texts, strict=False)
                for cut in unit_starts(one)[1:]
            )
            unit_ends = sorted([*unit_ends, *inner])
        return self.tokeniser.scan(text, unit_ends), origins

    def _tag(self, texts: Sequence[str], confidence: bool, split: bool) -> list[list[Entity]]:
        tokens, origins = self._scan(texts, split)
        text = tokens.text
        found = self._find(tokens, self.language, confidence)
        offsets, cuts = _place(found.spans, tokens.starts, tokens.ends, np.array(origins))
        starts, ends, firsts, lasts = (line.data for line in offsets)  # quicker to walk than lists
        names = [text[first:last] for first, last in zip(firsts, lasts, strict=True)]
        entities = list(map(Entity, starts, ends, names, *self._labels_and_confidences(found)))
        return [entities[first:last] for first, last in pairwise(cuts.tolist())]

    def _labels_and_confidences(self, found: Found) -> tuple[Iterable[str], Iterable[Any]]:
        labels = map(self.labels.__getitem__, found.spans[:, 2].tolist())
        return labels, repeat(None) if found.confidences is None else found.confidences.round(4).tolist()

    def _router(self, language: str) -> Router:
        if language not in self._routers:
            self._routers[language] = Router(self.model, language, self._mixed)
        return self._routers[language]

    def _find(self, tokens: Tokens, language: str, confidence: bool) -> Found:
        if len(tokens.starts) <= _BATCH_TOKENS:
            return self._find_batch(tokens, language, confidence)
        parts = (tokens.select(np.arange(*own)) for own in sentence_blocks(tokens.bounds, _BATCH_TOKENS))
        return joined([self._find_batch(part, language, confidence).placed(at) for part, at in parts])

    def _find_batch(self, tokens: Tokens, language: str, confidence: bool) -> Found:
        with self._lock:
            router = self._router(language)
            if self.second_opinion:
                found = self.second_opinion.decide(tokens, router.marginals(tokens), confidence)
            else:
                found = router.decode(tokens, confidence)
            if self._names:
                return self._names.apply(tokens, found, cache(partial(self._by_label, router, tokens)))
            return found

    def _by_label(self, router: Router, tokens: Tokens) -> np.ndarray:
        """The probability of each label at each token, with O last."""
        of_tags = np.eye(len(self.model.labels) + 1, dtype=np.float32)[self.model.heads[CASED].tags.label_of]
        return np.asarray(router.marginals(tokens) @ of_tags)


def _only_texts(items: Iterable[object]) -> Iterator[str]:
    for position, item in enumerate(items):
        if not isinstance(item, str):
            raise _not_text(item, f"Item {position:,} of the texts (counting from 0)")
        yield item


def _not_text(item: object, subject: str) -> NotTextError:
    if isinstance(item, bytes | bytearray):
        cure = "Decode it first, as with .decode('utf-8')."
    elif isinstance(item, Iterable):
        cure = "`tag` takes one string, and `tag_many` a list of them."
    else:
        cure = "Convert it, or give '' for a missing text, as with fillna('') in pandas."
    return NotTextError(f"{subject} is {reprlib.repr(item)} ({type(item).__name__}), not a string. {cure}")


@compiled
def _place(
    spans: np.ndarray, starts: np.ndarray, ends: np.ndarray, origins: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each span's offsets in its own text and in the joined one, and where each text's spans begin."""
    offsets, cuts = np.empty((4, len(spans)), np.int64), np.zeros(len(origins), np.int64)
    n = 0
    for text in range(len(origins) - 1):
        while n < len(spans) and starts[spans[n, 0]] < origins[text + 1]:
            offsets[2, n], offsets[3, n] = starts[spans[n, 0]], ends[spans[n, 1] - 1]
            offsets[0, n], offsets[1, n] = offsets[2, n] - origins[text], offsets[3, n] - origins[text]
            n += 1
        cuts[text + 1] = n
    return offsets, cuts
