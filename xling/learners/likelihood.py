"""A CRF's negative log-likelihood and its gradient."""

from functools import partial
from itertools import pairwise

import numpy as np

from xling.compiled import compiled
from xling.learners import lanes
from xling.learners.columns import Columns
from xling.learners.lanes import Moves
from xling.learners.lbfgs import dot
from xling.learners.scorer import Scorer
from xling.learners.threads import Threads
from xling.learners.training_set import TrainingSet
from xling.model import scoring
from xling.model.heads import Head
from xling.simd import WIDE

_FORBIDDEN = np.float32(-1e4)
_LONGEST_CHAIN = 4096  # a longer sentence is cut between entities, as it would leave the other lanes idle


class Labels:
    """The right tag of each token, and for partly labelled sentences the tags that are `allowed`."""

    def __init__(self, data: TrainingSet) -> None:
        sentences, bounds, self._count = data.sentences, data.encoded.bounds, len(data.tags)
        self.tags = data.tags.encode(sentences)
        self.weights = np.repeat(np.array([s.weight for s in sentences], np.float32), np.diff(bounds))
        self.allowed = np.eye(self._count, dtype=bool)[self.tags]
        for sentence, (start, end) in zip(sentences, pairwise(bounds.tolist()), strict=True):
            if data.tags.is_partial(sentence):
                self.allowed[start:end] = data.tags.allowed(sentence, self.tags[start:end])
        self.choices = np.count_nonzero(self.allowed, axis=1).astype(np.float32)
        starts = np.flatnonzero(data.tags.can_start[self.tags])
        cuts = [
            np.arange(bounds[s], bounds[s + 1], _LONGEST_CHAIN)
            for s in np.flatnonzero(np.diff(bounds) > _LONGEST_CHAIN)
        ]
        self.bounds = np.unique(
            np.concatenate([bounds, *(starts[starts.searchsorted(c, "right") - 1] for c in cuts)])
        )

    def shares(self) -> np.ndarray:
        """Shape (tokens, tags): each token's weight, shared among its possible tags."""
        return np.asarray(self.allowed * (self.weights / self.choices)[:, None])

    def move_counts(self, tokens: np.ndarray | bool = True) -> np.ndarray:
        """How often each transition occurs, or leads to one of `tokens`, taking open tokens as O."""
        weights = self.weights * tokens
        weights[self.bounds[:-1]] = 0
        counts = np.bincount(self.tags[:-1] * self._count + self.tags[1:], weights[1:], self._count**2)
        return counts.reshape(self._count, -1)


class Likelihood:
    """Sum over sentences of weight * -log P(any tagging that the labels allow).

    Its parameters are changes to the starting weights, at the `positions` of the flattened (features, tags).
    """

    def __init__(
        self,
        data: TrainingSet,
        columns: Columns,
        labels: Labels,
        free: np.ndarray,
        constrained: bool,
        threads: Threads,
    ) -> None:
        tags, self._threads = data.tags, threads
        self._legal = tags.legal | (not constrained)
        self._edges = tags.can_start | (not constrained), tags.can_end | (not constrained)

        firsts, lengths = labels.bounds[:-1], np.diff(labels.bounds)
        starts, steps = lanes.pack(lengths, np.maximum.reduceat(labels.choices, firsts) > 1)
        places = np.repeat(starts - firsts * WIDE, lengths) + np.arange(len(labels.tags)) * WIDE
        tokens = np.full(steps[-1] * WIDE, -1, np.int32)
        tokens[places] = np.arange(len(places))
        self._scorer = Scorer(columns, free, tokens, steps, threads)
        self.positions = self._scorer.positions

        # An empty place is a sentence of one token, with no weight.
        marks = np.ones((2, len(tokens)), np.float32)
        marks[:, places] = 0
        marks[0, starts] = marks[1, starts + (lengths - 1) * WIDE] = 1
        self._steps = [slice(*own) for own in pairwise(steps.tolist())]
        self._marks = np.ascontiguousarray(marks.reshape(2, -1, WIDE).swapaxes(0, 1))
        self._weights = np.append(labels.weights, np.float32(0))[tokens].reshape(-1, WIDE)
        self._gold = labels.tags[tokens].reshape(-1, WIDE)
        is_open = (labels.choices[tokens] > 1) & (tokens >= 0)
        is_partial = np.maximum.reduceat(is_open, steps[:-1] * WIDE)
        blocks = np.split(tokens, steps[1:-1] * WIDE)
        self._allowed = {n: _in_lanes(labels.allowed[blocks[n]]) for n in np.flatnonzero(is_partial).tolist()}
        self._gold_moves = labels.move_counts(~np.repeat(is_partial, np.diff(steps) * WIDE)[places])
        base = _scores_of(data.start, data) if data.start else None
        self._base = [] if base is None else [_in_lanes(base[own]) for own in blocks]

    def evaluate(
        self, parameters: np.ndarray, transitions: np.ndarray, gradient: np.ndarray
    ) -> tuple[float, np.ndarray]:
        """The loss and its gradient for `transitions`. That for `parameters` is added to `gradient`."""
        into = Moves.of(self._legal.T, transitions.T, self._edges[0])
        out_of = Moves.of(self._legal, transitions, self._edges[1])
        loss, moved = -float(np.sum(self._gold_moves * transitions)), np.zeros((len(out_of.odds), WIDE))
        self._scorer.begin(parameters, gradient)
        for blocks in self._scorer.rounds:
            for own_loss, own_moved in self._threads.map(partial(self._block, into, out_of), blocks):
                loss, moved = loss + own_loss, moved + own_moved
            self._scorer.end_round(blocks)
        self._scorer.end()
        move_gradient = -self._gold_moves
        move_gradient[self._legal] += moved.sum(1) * out_of.odds
        return loss, move_gradient

    def _block(self, into: Moves, out_of: Moves, block: int) -> tuple[float, np.ndarray]:
        """A block's loss and expected transitions. Its scores' gradient is expected tags minus right ones."""
        scores, steps = self._scorer.scores(block), self._steps[block]
        marks, weights = self._marks[steps], self._weights[steps]
        if self._base:
            scores += self._base[block]
        if block in self._allowed:
            right = _restricted(scores, self._allowed[block])
            (right_tops, right_sums), right_moved = lanes.expect(right, marks, weights, into, out_of)
            (tops, sums), moved = lanes.expect(scores, marks, weights, into, out_of)
            scores -= right
            moved -= right_moved
            tops -= right_tops + np.log(right_sums)
        else:
            right = _at_tags(scores, self._gold[steps])
            (tops, sums), moved = lanes.expect(scores, marks, weights, into, out_of)
            _lower_tags(scores, self._gold[steps], weights)
            tops -= right
        self._scorer.hand_back(block)
        return dot(tops + np.log(sums), weights.ravel()), moved


def _in_lanes(by_place: np.ndarray) -> np.ndarray:
    """From (places, tags) to (steps, tags, lanes)."""
    return np.ascontiguousarray(by_place.reshape(-1, WIDE, by_place.shape[1]).swapaxes(1, 2))


def _scores_of(head: Head, data: TrainingSet) -> np.ndarray:
    """Shape (tokens, tags), as the tagger would score them."""
    encoded, (weights, skipped) = data.encoded, head.table_weights
    table = scoring.new_table(len(encoded.types.traits), head.index.layout.table_slots, weights.shape[1])
    scoring.fill_table(*encoded.types[:3], head.index.row_starts, head.index.row_slots, weights, table)
    scores: np.ndarray = scoring.token_scores(table, encoded.located, weights, encoded.joint_rows, skipped)
    return scores[:, : len(head.tags)]


@compiled
def _restricted(scores: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    result = np.empty_like(scores)
    for i in range(scores.size):
        score = scores.flat[i]
        result.flat[i] = score if allowed.flat[i] else _FORBIDDEN
    return result


@compiled
def _at_tags(scores: np.ndarray, tags: np.ndarray) -> np.ndarray:
    result = np.empty(tags.size, np.float32)
    for t in range(len(tags)):
        for lane in range(WIDE):
            result[t * WIDE + lane] = scores[t, np.uint32(tags[t, lane]), lane]
    return result


@compiled
def _lower_tags(scores: np.ndarray, tags: np.ndarray, amounts: np.ndarray) -> None:
    for t in range(len(tags)):
        for lane in range(WIDE):
            scores[t, np.uint32(tags[t, lane]), lane] -= amounts[t, lane]
