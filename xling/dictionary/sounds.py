"""Candidate translations by spelling, and the regular correspondences between two spellings (-ción, -ció)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein, Prefix
from rapidfuzz.process import cdist
from scipy import sparse

from xling.dictionary.spelling import unaccented

_BLOCK = 512


def similar_pairs(sources: Sequence[str], targets: Sequence[str], k: int, least: float) -> np.ndarray:
    """Rows of (source, target) numbers: for each source word, up to `k` targets spelt most like it.

    Of equally alike targets the earlier wins, so give the commonest first.
    """
    plain_sources, plain_targets = (
        np.array([*map(unaccented, words)], object) for words in (sources, targets)
    )
    source_lengths, target_lengths = (np.array([*map(len, words)]) for words in (sources, targets))
    found = [np.zeros((0, 2), np.intp)]
    for length in np.unique(source_lengths):
        near = np.flatnonzero(np.abs(target_lengths - length) <= 2 + length // 8)
        same = np.flatnonzero(source_lengths == length)
        for block in np.split(same, range(_BLOCK, len(same), _BLOCK)):
            distances = cdist(
                plain_sources[block], plain_targets[near], scorer=Indel.distance, dtype=np.uint8
            )
            total = length + target_lengths[near]
            close = np.flatnonzero(distances <= (total * (1 - least)).astype(np.uint8))
            rows, columns = np.divmod(close, max(len(near), 1))
            order = np.lexsort((distances[rows, columns] / total[columns], rows))
            rows, columns = rows[order], columns[order]
            best = np.arange(len(rows)) - np.searchsorted(rows, rows) < k
            found.append(np.column_stack([block[rows[best]], near[columns[best]]]))
    return np.concatenate(found)


def by_endings(
    believed: np.ndarray, sources: Sequence[str], targets: Sequence[str]
) -> Iterator[tuple[int, int]]:
    """The pairs of word numbers that differ by an ending as several `believed` pairs do: -dad, -tat."""
    seen: Counter[tuple[str, str]] = Counter()
    for s, t in believed.tolist():
        first, second = unaccented(sources[s]), unaccented(targets[t])
        if (stem := Prefix.similarity(first, second)) > 2 and first != second:
            seen[first[stem - 1 :], second[stem - 1 :]] += 1
    rules, spelt = defaultdict(list), defaultdict(list)
    for (ending, becomes), times in seen.items():
        if times >= 3:
            rules[ending].append(becomes)
    for t, word in enumerate(targets):
        spelt[unaccented(word)].append(t)
    for s, word in enumerate(map(unaccented, sources)):
        for cut in range(1, len(word)):
            for becomes in rules.get(word[cut:], ()):
                yield from ((s, t) for t in spelt.get(word[:cut] + becomes, ()))


class Correspondences:
    """The differences between the two words of each candidate pair, such as `ón$ → ó$`."""

    def __init__(self, pairs: Sequence[tuple[str, str]]) -> None:
        changes: dict[tuple[str, str], int] = defaultdict(count().__next__)
        ids, starts = [], [0]
        for source, target in pairs:
            source, target = f"^{source}$", f"^{target}$"
            start = None
            for tag, i, _, j, _ in Levenshtein.opcodes(source, target).as_list():
                if tag != "equal":
                    start = start or (max(i, 1), max(j, 1))
                elif start:  # each change is seen with the letter before it, and with the one after
                    ids.append(changes[source[start[0] - 1 : i], target[start[1] - 1 : j]])
                    ids.append(changes[source[start[0] : i + 1], target[start[1] : j + 1]])
                    start = None
            starts.append(len(ids))
        self.changes = list(changes)
        self._uses = sparse.csr_array((np.ones(len(ids)), ids, starts), shape=(len(pairs), len(changes)))

    def regularity(self, belief: np.ndarray) -> np.ndarray:
        """For each pair, the summed log share of believed pairs among the others with each of its changes."""
        uses = self._uses.tocoo()
        believed = (belief @ self._uses)[uses.col] - belief[uses.row]
        seen = self._uses.sum(axis=0)[uses.col] - 1
        return np.bincount(uses.row, np.log((np.maximum(believed, 0) + 0.02) / (seen + 3)), len(belief)) / 2
