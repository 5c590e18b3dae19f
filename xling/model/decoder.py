"""Runs one head on one language: tokens in, entity spans out."""

from typing import NamedTuple

import numpy as np

from xling.features import slots
from xling.features.describer import Described, Describer, Words
from xling.features.type_table import TypeTable
from xling.model import chain, scoring
from xling.model.heads import Head
from xling.model.tags import TagSet, find_spans
from xling.simd import padded_width
from xling.text.tokeniser import sentence_blocks

_BLOCK_TOKENS = 1 << 13  # few enough for their scores to stay in the processor's cache
_MAX_TYPES = 1 << 18
_MAX_TABLE_BYTES = 1 << 28
_BARRED = 100  # far more than any sum of weights


class Found(NamedTuple):
    """The entities of a batch."""

    spans: np.ndarray
    """Rows of (first token, token after the last, label)."""
    confidences: np.ndarray | None

    def placed(self, at: np.ndarray) -> "Found":
        """The same entities in a larger batch, in which this one's tokens stand `at` these places."""
        first, end, label = self.spans.T
        return Found(np.column_stack([at[first], at[end - 1] + 1, label]).astype(np.int32), self.confidences)

    def select(self, indices: np.ndarray) -> "Found":
        """Some of the entities."""
        sure = self.confidences
        return Found(self.spans.take(indices, axis=0), None if sure is None else sure[indices])


def joined(pieces: list[Found]) -> Found:
    """The entities of several pieces of one batch, in order."""
    spans = np.concatenate([found.spans for found in pieces])
    confidences = [found.confidences for found in pieces if found.confidences is not None]
    every = Found(spans, np.concatenate(confidences) if confidences else None)
    return every.select(np.argsort(spans[:, 0], kind="stable"))


class Decoder:
    """Runs a CRF, with a table of scores for the word types in `types`, whose numbers its methods take."""

    def __init__(self, head: Head, describer: Describer, constrained: bool = True) -> None:
        self.head, self.describer = head, describer
        self.links = chain.chain_links(self.head.tags, self.head.transitions, constrained)
        self._layout = head.index.layout
        row_bytes = self._layout.table_slots * padded_width(len(head.tags)) * 4
        self.types = TypeTable(describer, min(_MAX_TYPES, _MAX_TABLE_BYTES // row_bytes))

    def catch_up(self) -> None:
        """Score the types that are new."""
        for first, words in self.types.take_new():
            if first == slots.EDGE_TYPE:
                self.weights, self._skipped = self.head.table_weights
                rows = len(self.types.traits)
                self._table = scoring.new_table(rows, self._layout.table_slots, self.weights.shape[1])
                self._parts = np.empty((rows, len(self._layout.joint_kinds)), np.int32)
            self._learn(words, first)

    def _learn(self, words: Words, first: int) -> Described:
        types = self.describer.describe(words, with_edge=first == slots.EDGE_TYPE)
        new, index = slice(first, first + len(types.traits)), self.head.index
        scoring.fill_table(*types[:3], index.row_starts, index.row_slots, self.weights, self._table[new])
        self._parts[new] = types.parts
        if words.separators:  # slot 0 is the token itself
            rows = np.add(words.separators, new.stop - len(words.traits))
            self._table[rows, 0, 1 - self._skipped : len(self.head.tags)] -= _BARRED
        return types

    def locate(self, types: np.ndarray, bounds: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The type at each slot and the row of each joint, with a column for each token."""
        self.catch_up()
        located = slots.locate(types, bounds, self.types.traits, self._layout.slot_codes)
        return located, self.head.index.joint_rows(located, bounds, self._parts)

    def scores(self, types: np.ndarray, bounds: np.ndarray) -> np.ndarray:
        """The score of each tag at each token, before transitions, up to a constant for the token."""
        located, joints = self.locate(types, bounds)
        scores: np.ndarray = scoring.token_scores(self._table, located, self.weights, joints, self._skipped)
        return scores

    def decode(self, types: np.ndarray, bounds: np.ndarray, confidence: bool) -> Found:
        """The best legal entities of each sentence."""
        if len(types) <= _BLOCK_TOKENS:
            return self._decode(types, bounds, confidence)
        pieces = []
        for first, last in sentence_blocks(bounds, _BLOCK_TOKENS):
            start, end = bounds[first], bounds[last]
            pieces.append(self._decode(types[start:end], bounds[first : last + 1] - start, confidence))
            pieces[-1].spans[:, :2] += start
        return joined(pieces)

    def _decode(self, types: np.ndarray, bounds: np.ndarray, confidence: bool) -> Found:
        return best_entities(self.scores(types, bounds), bounds, self.links, self.head.tags, confidence)

    def marginals(self, types: np.ndarray, bounds: np.ndarray) -> np.ndarray:
        """The probability of each tag at each token."""
        posterior = chain.forward_backward(self.scores(types, bounds), bounds, self.links)
        return posterior.marginals[:, : len(self.head.tags)]


def best_entities(
    scores: np.ndarray, bounds: np.ndarray, links: np.ndarray, tag_set: TagSet, confidence: bool
) -> Found:
    """The entities on each sentence's best path."""
    tags = chain.viterbi(scores, bounds, links)
    spans = find_spans(tags, bounds, tag_set.label_of, tag_set.can_start)
    if not confidence:
        return Found(spans, None)
    posterior = chain.forward_backward(scores, bounds, links)
    return Found(spans, chain.span_probabilities(posterior, bounds, tags, spans, tag_set.can_start))
