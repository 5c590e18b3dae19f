"""Confidence-rated AdaBoost over small trees, one classifier for each tag (Carreras et al., 2003)."""

import logging
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import Annotated

import numpy as np
from msgspec import Meta
from scipy import sparse

from xling.errors import XlingError
from xling.features.cells import cell_rows
from xling.features.encoding import Encoded
from xling.features.index import FeatureIndex
from xling.learners import boosting_loops as loops
from xling.learners.training_set import TrainingSet
from xling.model.heads import TreeHead
from xling.model.tags import TagSet
from xling.model.trees import MAX_DEPTH, NO_TEST, Trees, fold_stumps, history_test
from xling.settings import Settings

DEFAULT_HISTORY = [-2, -1]
_ROUNDS_PER_SAMPLE = 10
_log = logging.getLogger(__name__)


class AdaBoostSettings(Settings, frozen=True):
    """The `adaboost:` block."""

    rounds: Annotated[int, Meta(ge=1, le=100_000)] = 1000
    depth: Annotated[int, Meta(ge=1, le=MAX_DEPTH)] = 1
    """The most tests on the way to a leaf. 1 gives stumps."""
    smoothing: Annotated[float, Meta(ge=1e-12, le=1)] = 3e-4
    """Added to the weight of each class in a leaf, out of a total of 1."""
    rate: Annotated[float, Meta(gt=0, le=1)] = 1.0
    """Each leaf's value is multiplied by this."""
    sample: Annotated[int, Meta(ge=10)] = 20_000
    """Splits are chosen on at most this many examples: all heavy ones, and others by their weight."""
    check_every: Annotated[int, Meta(ge=1)] = 50
    """With dev data, score every so many rounds, and keep the best."""


class Examples:
    """Which tests each token passes, as two sparse matrices: tokens by cells, and cells by tests.

    A cell is a word type at a slot, a joint feature, or a tag at an offset.
    """

    def __init__(self, encoded: Encoded, gold: np.ndarray, tags: int, offsets: list[int]) -> None:
        index, slots = encoded.index, encoded.index.layout.table_slots
        starts, rows = cell_rows(encoded.types, index)
        self.test_count = len(index) + len(offsets) * (tags + 1)
        others = np.arange(len(index.row_slots), self.test_count, dtype=np.int32)
        shift = len(starts) - 1 - len(index.row_slots)  # from one of the other tests to its own cell
        self.tests = np.append(starts, starts[-1] + 1 + np.arange(len(others))), np.append(rows, others)

        positions = np.arange(len(gold)) - np.repeat(encoded.bounds[:-1], np.diff(encoded.bounds))
        left = [np.where(positions >= -offset, np.roll(gold, -offset), tags) for offset in offsets]
        history = [history_test(len(index), tags, place, tag) for place, tag in enumerate(left)]
        cells = np.column_stack([*encoded.located[:slots], *encoded.joint_rows, *history])
        present = cells >= 0
        cells[:, :slots] = cells[:, :slots] * slots + np.arange(slots)
        cells[:, slots:] += shift
        self.cells = np.append(0, np.cumsum(present.sum(1))), cells[present]
        self.cells_of = _transposed(self.tests, self.test_count)
        self.examples_of = _transposed(self.cells, len(self.tests[0]) - 1)


def _transposed(lists: loops.Lists, columns: int) -> loops.Lists:
    starts, items = lists
    starts = starts.astype(np.int32) if starts[-1] < 2**31 else starts  # or SciPy widens the items too
    matrix = sparse.csr_array((np.ones(len(items), bool), items, starts), (len(starts) - 1, columns)).tocsc()
    return matrix.indptr, matrix.indices


def boost(
    examples: Examples, labels: np.ndarray, weights: np.ndarray, settings: AdaBoostSettings, seed: int
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """One binary classifier's trees without end, each as the tests, parents and values of `Trees`."""
    places, weights = labels.astype(np.uint8), (weights / weights.sum()).astype(np.float32)
    random, done = np.random.default_rng(seed), 0
    threshold = 1 / settings.sample if len(labels) > settings.sample else 0.0
    while True:
        chosen, factors = loops.draw(weights, threshold, random.random())
        sample, names = loops.gather(chosen, examples.cells, examples.tests, examples.test_count)
        sums = np.empty((2 ** (settings.depth - 1), 2, len(names) + 1), np.float32)
        drawn = chosen, factors, sample, names, sums, examples.cells_of, examples.examples_of
        for _ in range(min(1 + done // 5, _ROUNDS_PER_SAMPLE)):  # the first rounds move the weights most
            tests, parents = loops.grow(settings.depth, settings.smoothing, places, weights, *drawn)
            yield (
                tests,
                parents,
                loops.reweigh(places, weights, len(tests), settings.smoothing, settings.rate),
            )
            done += 1


def fit(data: TrainingSet, settings: AdaBoostSettings) -> TreeHead:
    """Train every tag against the rest, with the right tags to the left as features."""
    index, count = data.encoded.index, len(data.tags)
    gold, offsets = data.tags.encode(data.sentences), index.layout.history or DEFAULT_HISTORY
    examples = Examples(data.encoded, gold, count, offsets)
    weights = np.repeat([sentence.weight for sentence in data.sentences], np.diff(data.encoded.bounds))
    doubtful = _doubtful(data, gold)
    grown = []
    for tag in range(count):
        own = weights * ~doubtful[:, tag]
        trees = (
            boost(examples, gold == tag, own, settings, data.seed * count + tag) if own.any() else iter(())
        )
        for done, (tests, parents, values) in enumerate(islice(trees, settings.rounds), 1):
            grown.append((tests, parents, values, np.full_like(tests, tag), np.full_like(tests, done)))
            data.report(tag * settings.rounds + done, count * settings.rounds)
    if not grown:
        raise XlingError("No token of the training data has both a certain tag and some weight.")
    head = _head(
        index,
        data.tags,
        Trees._make([*map(np.concatenate, zip(*grown, strict=True)), np.array(offsets, np.int32)]),
    )
    if not data.score_on_dev:
        return head
    checked = [*range(settings.check_every, settings.rounds, settings.check_every), settings.rounds]
    scores = {rounds: data.score_on_dev(after_round(head, rounds)) for rounds in checked}
    best = max(reversed(checked), key=scores.__getitem__)
    if best < settings.rounds:
        _log.warning(f"Keeping the first {best:,} of {settings.rounds:,} rounds, which score best on dev.")
    return after_round(head, best)


def after_round(head: TreeHead, rounds: int) -> TreeHead:
    """The head as it stood after so many rounds, so that one fit gives a whole learning curve."""
    return _head(head.index, head.tags, head.trees.select(head.trees.rounds <= rounds))


def _head(index: FeatureIndex, tags: TagSet, trees: Trees) -> TreeHead:
    """With only the features that the trees test, and with their stumps as weights."""
    used = np.zeros(len(index) + len(trees.offsets) * (len(tags) + 1) + 1, bool)
    used[trees.tests] = used[len(index) :] = True
    renumbered = np.append(np.cumsum(used[:-1]) - 1, NO_TEST).astype(np.int32)
    trees, index = trees._replace(tests=renumbered[trees.tests]), index.select(used[: len(index)])
    weights = fold_stumps(trees, index, len(tags))[0][: len(index)]
    return TreeHead(index, tags, weights, np.zeros((len(tags), len(tags))), trees)


def _doubtful(data: TrainingSet, gold: np.ndarray) -> np.ndarray:
    """Shape (tokens, tags): where partial labels leave it open whether the token has the tag."""
    doubtful = np.zeros((len(gold), len(data.tags)), bool)
    for sentence, (start, end) in zip(data.sentences, pairwise(data.encoded.bounds.tolist()), strict=True):
        if data.tags.is_partial(sentence):
            allowed = data.tags.allowed(sentence, gold[start:end])
            doubtful[start:end] = allowed & (allowed.sum(1, keepdims=True) > 1)
    return doubtful
