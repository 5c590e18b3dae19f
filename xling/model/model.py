"""A model in memory: what every learner produces and the tagger runs."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct

from xling.errors import unknown
from xling.features.describer import Describer
from xling.features.index import FeatureIndex
from xling.features.language import Language
from xling.model.tags import TagSet
from xling.model.trees import Trees
from xling.representations.lexicon import Lexicon
from xling.simd import LANES, aligned, padded, padded_width

CASED, CASELESS = "cased", "caseless"

_BLOCK_ROWS = 4096
_EVERY_FLOAT16 = np.arange(1 << 16, dtype=np.uint16).view(np.float16).astype(np.float32)


def _widened(weights: np.ndarray) -> np.ndarray:
    """float16 weights as float32, several times quicker than `astype`."""
    return _EVERY_FLOAT16.take(weights.view(np.uint16)) if weights.dtype == np.float16 else weights


@dataclass
class Head:
    """One set of weights. A model has one for ordinary text, and may have one for text without case."""

    index: FeatureIndex
    tags: TagSet
    weights: np.ndarray
    """Shape (features, tags)."""
    transitions: np.ndarray
    """Shape (previous tag, tag)."""
    trees: Trees | None = None
    """All of an AdaBoost model. Its `weights` then hold what its stumps say of each feature."""

    @cached_property
    def table_weights(self) -> tuple[np.ndarray, int]:
        """The padded weights that decoders fold, and how many tags are left out of them.

        Only differences between tags matter to a CRF, so O is left out where that saves a group of lanes.
        """
        rows, tags = self.weights.shape
        skipped = int(tags % LANES == 1 and self.trees is None)
        result = aligned(rows, padded_width(tags - skipped))
        for first in range(0, rows, _BLOCK_ROWS):  # in blocks, as fresh memory is slow
            own = _widened(self.weights[first : first + _BLOCK_ROWS])
            result[first : first + _BLOCK_ROWS] = own[:, 1:] - own[:, :1] if skipped else padded(own)
        return result, skipped

    def credits(self) -> np.ndarray:
        """`weights`, or for trees what passing each feature's tests changes, wherever they stand."""
        if self.trees is None:
            return self.weights.astype(np.float32)
        tests, credits = self.trees.tests, np.zeros(self.weights.shape, np.float32)
        own = (tests >= 0) & (tests < len(credits))
        np.add.at(credits, (tests[own], self.trees.tags[own]), self.trees.changes()[own])
        return credits


class Card(Struct, frozen=True, omit_defaults=True):
    """What the model's card says about where it came from."""

    data: list[str] = []
    """Each body of labelled or unlabelled text, with its credit and terms."""
    steps: list[str] = []
    scores: dict[str, str] = {}
    notes: list[str] = []


@dataclass
class Model:
    """Weights over the features of `source` words, and how each of `languages` is read as those."""

    labels: list[str]
    source: str
    language: str
    """The language assumed for text, unless another is named."""
    languages: dict[str, Language]
    lexicons: dict[str, Lexicon] = field(default_factory=dict)
    heads: dict[str, Head] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)
    """The training settings, as plain data."""
    word_counts: dict[str, int] = field(default_factory=dict)
    """How often each source word occurs in the training data."""
    people: list[str] = field(default_factory=list)
    """Source words that are mostly people's names, which translation leaves alone."""
    seen: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint32))
    """The sorted fingerprints of the training sentences."""
    card: Card = field(default_factory=Card)
    loaded_from: Path | None = None
    """The folder of this model or of the one that it derives from, whose unchanged files a save copies."""
    digest: str = field(default="", init=False)
    """A checksum of the folder that this model was loaded from or saved to."""

    @property
    def learner(self) -> str:
        return str(self.settings.get("learner", "crf"))

    def check_language(self, code: str | None) -> str:
        """`code`, or the default language for None, if the model knows it."""
        if code is not None and code.lower() not in self.languages:
            raise unknown("language for this model", code, self.languages)
        return self.language if code is None else code.lower()

    def common_words(self, code: str, count: int) -> list[str]:
        """Some of a language's commonest words, by its own lexicon or else by its dictionary."""
        own = [lexicon.rows for lexicon in self.lexicons.values() if lexicon.language == code]
        return own[0].first(count) if own else list(islice(self.languages[code].readings, count))

    def describer(self, head: str, index: FeatureIndex, code: str | None, grow: bool = False) -> Describer:
        """The describer of one language's words for a head's features."""
        code = self.check_language(code)
        rules, language = self.languages[self.source].rules, self.languages[code]
        return Describer(
            index.layout, index.vocabulary, self.lexicons, rules, code, language, head == CASELESS, grow
        )
