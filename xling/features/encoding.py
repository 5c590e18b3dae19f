"""Labelled sentences as arrays over word types, with the features that occur in them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np
from scipy import sparse

from xling.corpus.sentence import Sentence
from xling.features import slots
from xling.features.describer import Described, Describer, type_keys
from xling.features.index import FeatureIndex
from xling.features.joints import ngram_keys
from xling.features.layout import MAX_PARTS
from xling.text.strings import packed

DescriberFor = Callable[[FeatureIndex, str | None, bool], Describer]
"""Makes the describer for an index and a language, growing the vocabulary or not."""


@dataclass
class Encoded:
    """What a learner sees of a corpus."""

    index: FeatureIndex
    types: Described
    bounds: np.ndarray
    """Sentence s is tokens `bounds[s]` to `bounds[s + 1]`."""
    located: np.ndarray
    """Shape (slots, tokens): the type at each slot, or -1."""
    joint_rows: np.ndarray
    """Shape (joints, tokens): the row of each joint feature, or -1."""

    def dense_rows(self) -> np.ndarray:
        """The rows of word vectors' dimensions, whose strengths are not 1."""
        dense = np.zeros(self.index.value_count, bool)
        dense[self.types.values[self.types.strengths != 1]] = True
        return np.flatnonzero(dense[self.index.row_values])

    def matrix(self, tokens: slice | np.ndarray = slice(None)) -> sparse.csr_array:
        """The features spelt out per token, shape (tokens, rows), for learners that need them so."""
        index, located, joint_rows = self.index, self.located[:, tokens], self.joint_rows[:, tokens]
        by_type = _type_matrix(self.types, index.value_count)
        joint, at = np.nonzero(joint_rows >= 0)
        matrix = _ones(at, joint_rows[joint, at], (located.shape[1], len(index)))
        for slot in range(index.layout.table_slots):
            rows, at = np.flatnonzero(index.row_slots == slot), np.flatnonzero(located[slot] >= 0)
            to_types = _ones(at, located[slot, at], (located.shape[1], by_type.shape[0]))
            matrix += (
                to_types @ by_type @ _ones(index.row_values[rows], rows, (index.value_count, len(index)))
            )
        return sparse.csr_array(matrix)


def encode(sentences: Sequence[Sentence], index: FeatureIndex, describer_for: DescriberFor) -> Encoded:
    """Encode with the features that `index` already has."""
    types, bounds, located = _describe(sentences, index, describer_for, grow=False)
    return _with_joints(index, types, bounds, located)


def encode_and_extend(
    sentences: Sequence[Sentence], base: FeatureIndex, describer_for: DescriberFor
) -> tuple[Encoded, np.ndarray]:
    """Add the features of `sentences` to a copy of `base`. Also return where `base`'s rows went."""
    layout = base.layout
    vocabulary = {kind: dict(ids) for kind, ids in base.vocabulary.items()}
    types, bounds, located = _describe(sentences, FeatureIndex(layout, vocabulary), describer_for, grow=True)

    kind_of = np.zeros(sum(map(len, vocabulary.values())), np.int64)
    for number, kind in enumerate(layout.kinds):
        kind_of[list(vocabulary[kind.name].values())] = number
    has_value = _type_matrix(types._replace(strengths=np.ones_like(types.strengths)), len(kind_of)).T

    def value_counts(ids: np.ndarray) -> np.ndarray:
        type_counts = np.bincount(ids + 1, minlength=len(types.traits) + 1)[1:]
        return np.asarray(has_value @ type_counts.astype(np.float32))

    counts = np.column_stack([value_counts(located[slot]) for slot in range(layout.table_slots)])
    keep = counts >= layout.min_counts[kind_of]
    if layout.min_entity_counts.any():
        spans = (
            range(b + s.start, b + s.end) for b, x in zip(bounds, sentences, strict=False) for s in x.spans
        )
        inside = np.fromiter(chain.from_iterable(spans), np.int64)
        keep &= (
            value_counts(located[layout.slots.index(0), inside])[:, None] >= layout.min_entity_counts[kind_of]
        )
    keep[base.row_values, base.row_slots] = True
    row_values, row_slots = (part.astype(np.int32) for part in np.nonzero(keep))

    new_joints = [_new_joints(base, j, types, located) for j in range(len(layout.joints))]
    index = FeatureIndex(
        layout, vocabulary, row_values, row_slots, np.vstack([base.joint_features, *new_joints])
    )
    singles = np.cumsum(keep).reshape(keep.shape)[base.row_values, base.row_slots] - 1
    moved = np.concatenate([singles, len(row_slots) + np.arange(len(base.joint_features))])
    return _with_joints(index, types, bounds, located), moved


def _describe(
    sentences: Sequence[Sentence], index: FeatureIndex, describer_for: DescriberFor, grow: bool
) -> tuple[Described, np.ndarray, np.ndarray]:
    """Describe each language's distinct words once, after an edge type of its own."""
    numbers: dict[str | None, dict[str, int]] = defaultdict(lambda: defaultdict(count(1).__next__))
    columns = index.layout.columns
    ids = chain.from_iterable(map(numbers[s.language].__getitem__, type_keys(s, columns)) for s in sentences)
    types = np.fromiter(ids, np.int32)
    lengths = [len(sentence.tokens) for sentence in sentences]
    pieces = []
    for code, words in numbers.items():
        describer = describer_for(index, code, grow)
        pieces.append(describer.describe(describer.read(packed(words)), with_edge=True))
    firsts = dict(zip(numbers, np.cumsum([0, *(len(piece.traits) for piece in pieces)]), strict=False))
    types += np.repeat(np.array([firsts[s.language] for s in sentences], np.int32), lengths)
    starts = np.concatenate([[0], np.cumsum(np.concatenate([np.diff(piece.starts) for piece in pieces]))])
    described = Described(starts, *map(np.concatenate, list(zip(*pieces, strict=True))[1:]))
    bounds = np.cumsum([0, *lengths], dtype=np.int32)
    return described, bounds, slots.locate(types, bounds, described.traits, index.layout.slot_codes)


def _with_joints(index: FeatureIndex, types: Described, bounds: np.ndarray, located: np.ndarray) -> Encoded:
    return Encoded(index, types, bounds, located, index.joint_rows(located, bounds, types.parts))


def _new_joints(base: FeatureIndex, j: int, types: Described, located: np.ndarray) -> np.ndarray:
    """The features of joint j that are common enough, and that `base` lacks."""
    layout = base.layout
    parts = [(kind, slot) for kind, slot in layout.joints[j] if kind >= 0]
    values = np.vstack([types.parts, np.full(types.parts.shape[1], -1, np.int32)])  # the last is for ABSENT
    every = np.column_stack(
        [np.full(located.shape[1], j, np.int32), *(values[:, kind][located[slot]] for kind, slot in parts)]
    )
    keys = ngram_keys(layout, every)
    order = np.argsort(keys)  # `np.unique` would sort stably, which is several times slower
    starts = np.flatnonzero(np.diff(keys[order], prepend=keys[order[:1]] - 1))
    common = order[starts[np.diff(starts, append=len(keys)) >= layout.joint_min_counts[j]]]
    known = ngram_keys(layout, base.joint_features[base.joint_features[:, 0] == j])
    new = every[common[(every[common] >= 0).all(1) & ~np.isin(keys[common], known)]]
    return np.pad(new, [(0, 0), (0, MAX_PARTS - len(parts))], constant_values=-1)


def _type_matrix(types: Described, value_count: int) -> sparse.csr_array:
    return sparse.csr_array((types.strengths, types.values, types.starts), (len(types.traits), value_count))


def _ones(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)
