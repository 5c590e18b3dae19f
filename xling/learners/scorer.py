"""The linear part of a CRF in training: from parameters to each token's scores, and gradients back.

A common feature has a row of parameters, one for each tag. Rows are summed once for each *cell*, which is a
word type at a slot, and the cells for each token. Only differences between tags matter, so O is subtracted
from the others, and 17 tags fit one cache line. A rare feature has parameters for only a tag or two, which
go straight to the few tokens that have it.
"""

from functools import partial
from itertools import pairwise

import numpy as np

from xling.compiled import compiled
from xling.learners import lanes
from xling.learners.columns import Column, Columns
from xling.learners.sums import Sums, shares
from xling.learners.threads import Threads
from xling.simd import WIDE, aligned

_RARE = 12  # a feature's occurrences times its parameters, up to which they cost less one by one
_BLOCK_TYPES = 1024
_BLOCKS_A_THREAD = 4  # between two meetings of the threads

_Terms = tuple[np.ndarray, np.ndarray, np.ndarray]


class Scorer:
    """Parameter p is the weight `positions[p]` of the flattened (features, tags). Those not `free` stay 0.

    `tokens` has the token at each place, or -1, and `steps` the first step of each block, then their end.
    Blocks are scored a *round* at a time, in buffers that the next round uses again.
    """

    def __init__(
        self, columns: Columns, free: np.ndarray, tokens: np.ndarray, steps: np.ndarray, threads: Threads
    ) -> None:
        self._threads, self._tags, self._vectors = threads, free.shape[1], columns.vectors
        every = columns.slots + columns.joints
        placed = threads.map(lambda column: np.append(column.units, np.int32(-1)).take(tokens), every)
        occurrences, free_counts = columns.occurrences(), np.count_nonzero(free, axis=1)
        common = occurrences * free_counts > _RARE
        common[columns.vector_rows[columns.vector_rows >= 0]] = True
        self._common = np.count_nonzero(common)
        number = np.append(np.where(common, np.cumsum(common) - 1, -1), -1).astype(np.int32)

        # The table has the common features' rows, a spare row of zeros, and then the cells that occur.
        slots, keys = len(columns.slots), np.random.default_rng(0).integers(1, 1 << 56, len(common)) * common
        alike = np.column_stack(
            [_stand_ins(own, None if columns.vectors.size else keys) for own in columns.slots]
        )
        occurs = alike == np.arange(len(alike))[:, None]
        cell_of = self._common + np.cumsum(occurs).reshape(occurs.shape)
        cell_of = np.where(alike >= 0, np.take_along_axis(cell_of, alike, 0), -1).astype(np.int32)
        types = np.append(np.arange(0, len(occurs), _BLOCK_TYPES), len(occurs))
        self._type_blocks = [slice(*own) for own in pairwise(types.tolist())]
        cells = self._common + 1 + np.append(0, np.cumsum(occurs.sum(1)))[types]
        self._cell_blocks = [slice(*own) for own in pairwise(cells.tolist())]
        self._occurring = [np.flatnonzero(occurs[own]) for own in self._type_blocks]
        self._vector_rows = np.where(columns.vector_rows >= 0, number[columns.vector_rows], self._common)
        width = -(-(self._tags - 1) // WIDE) * WIDE
        self._table, self._table_gradient = aligned(cells[-1], width), aligned(cells[-1], width)
        self._table[: self._common + 1] = 0

        def cell_terms(slot: int) -> _Terms:
            own = np.flatnonzero(occurs[:, slot])
            terms = columns.slots[slot].features[own][:, common].tocoo()
            to = cell_of[own, slot][terms.row]
            return to, terms.col, np.searchsorted(to, cells)

        self._cells = Sums(threads.map(cell_terms, range(slots)))

        per_round = 1 if threads.count == 1 else _BLOCKS_A_THREAD * threads.count
        count = len(steps) - 1
        self.rounds = [range(first, min(first + per_round, count)) for first in range(0, count, per_round)]
        starts = steps[:-1] - steps[np.arange(count) // per_round * per_round]
        self._steps = [slice(*own) for own in zip(starts, starts + np.diff(steps), strict=True)]
        in_round = np.arange(len(tokens)) - np.repeat((steps[:-1] - starts) * WIDE, np.diff(steps) * WIDE)
        in_round = in_round.astype(np.int32)  # the terms, a dozen for each token, are most of the memory
        room = max(own.stop for own in self._steps)
        self._rows, self._scores = aligned(room * WIDE, width), aligned(room, self._tags, WIDE)
        self._flat_scores = self._scores.reshape(-1)

        def token_terms(column: int) -> _Terms:
            row_of: np.ndarray = np.append(cell_of[:, column], np.int32(-1)) if column < slots else number
            rows = row_of[placed[column]]
            own = np.flatnonzero(rows >= 0)
            return in_round[own], rows[own], np.searchsorted(own, steps * WIDE)

        self._tokens = Sums(threads.map(token_terms, range(len(every))))

        rare = np.where(common, 0, free_counts).astype(np.int8)
        positions = [(np.flatnonzero(common)[:, None] * self._tags + np.arange(self._tags)).ravel()]

        def rare_terms(column: int) -> tuple[_Terms, np.ndarray]:
            features = every[column].features
            size = every[column].counts @ (features @ rare.astype(np.float64))
            to, at, own = np.empty((3, int(size)), np.int32)
            lists = features.indptr.astype(np.int32), features.indices.astype(np.int32)
            cuts, used = _list_rare(placed[column], steps * WIDE, in_round, *lists, rare, free, to, at, own)
            return (to, at, cuts), own[:used]

        terms = []
        for (to, at, cuts), own in threads.map(rare_terms, range(len(every))):
            at += sum(map(len, positions))
            terms.append((to, at, cuts))
            positions.append(own)
        self._rare, self.positions = Sums(terms), np.concatenate(positions)
        self._token_shares = shares(2 * self._tokens.sizes + self._rare.sizes, threads.count)

    def begin(self, parameters: np.ndarray, gradient: np.ndarray) -> None:
        """Start a pass over the blocks, which will add to `gradient`."""
        self._parameters, self._gradient = parameters, gradient
        rows = parameters[: self._common * self._tags].reshape(-1, self._tags)
        np.subtract(rows[:, 1:], rows[:, :1], out=self._table[: self._common, : self._tags - 1])
        self._table_gradient[: self._common + 1] = 0
        self._threads.map(
            partial(self._fill_cells, self._table[self._vector_rows]), range(len(self._type_blocks))
        )

    def scores(self, block: int) -> np.ndarray:
        """Shape (steps, tags, lanes). Overwrite them with their gradient, and then call `hand_back`."""
        rows, scores = self._buffers(block)
        rows.fill(0)
        self._tokens.forwards(block, self._rows, self._table)
        lanes.turn(rows, scores, False)
        self._rare.forwards(block, self._flat_scores, self._parameters)
        return scores

    def hand_back(self, block: int) -> None:
        """Take the gradient of a block's scores."""
        lanes.turn(*self._buffers(block), True)

    def end_round(self, blocks: range) -> None:
        """Collect the gradients of a round's blocks."""

        def collect(columns: np.ndarray) -> None:
            own = slice(blocks.start, blocks.stop)
            self._tokens.backwards(own, columns, self._rows, self._table_gradient)
            self._rare.backwards(own, columns, self._flat_scores, self._gradient)

        self._threads.map(collect, self._token_shares)

    def end(self) -> None:
        """Complete the gradient, after the last round."""
        table = self._table_gradient
        collect = partial(self._cells.backwards, slice(None), sums=table, source=table)
        self._threads.map(collect, shares(self._cells.sizes, self._threads.count))
        if self._vector_rows.size:
            table[self._vector_rows] = sum(
                self._threads.map(self._vector_gradient, range(len(self._type_blocks)))
            )
        rows = self._gradient[: self._common * self._tags].reshape(-1, self._tags)
        own = table[: self._common, : self._tags - 1]
        rows[:, 1:] += own
        rows[:, 0] -= np.einsum("ij->i", own)

    def _buffers(self, block: int) -> tuple[np.ndarray, np.ndarray]:
        steps = self._steps[block]
        return self._rows[steps.start * WIDE : steps.stop * WIDE], self._scores[steps]

    def _fill_cells(self, vector_weights: np.ndarray, block: int) -> None:
        cells = self._cell_blocks[block]
        if len(vector_weights):
            products = self._vectors[self._type_blocks[block]] @ vector_weights.reshape(
                len(vector_weights), -1
            )
            products.reshape(-1, self._table.shape[1]).take(
                self._occurring[block], 0, self._table[cells], "clip"
            )
        else:
            self._table[cells].fill(0)
        self._cells.forwards(block, self._table, self._table)
        self._table_gradient[cells].fill(0)

    def _vector_gradient(self, block: int) -> np.ndarray:
        """Shape (dimensions, slots, width)."""
        vectors, width = self._vectors[self._type_blocks[block]], self._table.shape[1]
        cells = np.zeros((len(vectors) * self._vector_rows.shape[1], width), np.float32)
        cells[self._occurring[block]] = self._table_gradient[self._cell_blocks[block]]
        return np.reshape(vectors.T @ cells.reshape(len(vectors), -1), (*self._vector_rows.shape, width))


def _stand_ins(slot: Column, keys: np.ndarray | None) -> np.ndarray:
    """For each word type, the first with the same common features at a slot, or -1 if it needs no cell.

    `keys` has a random number for each common feature. With word vectors there are none, as all types differ.
    """
    stand_ins = np.where(slot.counts > 0, np.arange(len(slot.counts)), -1)
    if keys is not None:
        hashes = slot.features.astype(np.int64) @ keys
        stand_ins[hashes == 0] = -1
        own = np.flatnonzero(stand_ins >= 0)
        _, firsts, groups = np.unique(hashes[own], return_index=True, return_inverse=True)
        stand_ins[own] = own[firsts][groups]
    return stand_ins


@compiled
def _list_rare(
    units: np.ndarray,
    blocks: np.ndarray,
    in_round: np.ndarray,
    starts: np.ndarray,
    features: np.ndarray,
    sizes: np.ndarray,
    free: np.ndarray,
    to: np.ndarray,
    at: np.ndarray,
    positions: np.ndarray,
) -> tuple[np.ndarray, int]:
    """Fill in a column's terms for the rare features, which have `sizes` parameters, and their `positions`.

    Parameters are numbered by first use, which is kind to the cache. Returns the cuts and their count.
    """
    tags, first_of, cuts = free.shape[1], np.zeros(len(free), np.int32), np.zeros(len(blocks), np.int64)
    terms = used = 0
    for block in range(len(blocks) - 1):
        for place in range(blocks[block], blocks[block + 1]):
            if units[place] < 0:
                continue
            step, lane = in_round[place] // WIDE, in_round[place] % WIDE
            for n in range(starts[units[place]], starts[units[place] + 1]):
                row = features[n]
                if sizes[row] and not first_of[row]:
                    first_of[row] = used + 1
                    for tag in range(tags):
                        if free[row, tag]:
                            positions[used], used = row * tags + tag, used + 1
                for k in range(sizes[row]):
                    at[terms] = first_of[row] - 1 + k
                    to[terms], terms = (
                        (step * tags + positions[at[terms]] - row * tags) * WIDE + lane,
                        terms + 1,
                    )
        cuts[block + 1] = terms
    return cuts, used
