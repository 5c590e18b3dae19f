"""Which features a model has. Each is one row of its weight matrix: singles first, then joints."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from xling.features.joints import JointTable, joint_rows, joint_table
from xling.features.layout import DIMENSION, MAX_PARTS, Layout
from xling.features.values import Vocabulary

FeaturePart = tuple[str, int | str, str]
"""A kind, a slot and a value. A feature is one part, or several for a joint."""


@dataclass
class FeatureIndex:
    """Single features are sorted by value, then slot."""

    layout: Layout
    vocabulary: Vocabulary = field(default_factory=dict)
    row_values: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))
    row_slots: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int32))
    joint_features: np.ndarray = field(default_factory=lambda: np.zeros((0, 1 + MAX_PARTS), np.int32))
    """Each row is a joint's number, then the value of each part, then -1s."""

    def __len__(self) -> int:
        return len(self.row_slots) + len(self.joint_features)

    @property
    def value_count(self) -> int:
        return sum(map(len, self.vocabulary.values()))

    @cached_property
    def row_starts(self) -> np.ndarray:
        """Value v has rows `row_starts[v]` to `row_starts[v + 1]`."""
        return np.concatenate([[0], np.cumsum(np.bincount(self.row_values, minlength=self.value_count))])

    def joint_rows(self, located: np.ndarray, bounds: np.ndarray, parts: np.ndarray) -> np.ndarray:
        """Shape (joints, tokens): the row of each joint feature, or -1. `parts` are those of `Described`."""
        layout = self.layout
        rows: np.ndarray = joint_rows(
            located, bounds, parts, layout.joints, layout.joint_shifts, *self._joint_table
        )
        return rows

    @cached_property
    def _joint_table(self) -> JointTable:
        return joint_table(self.layout, self.joint_features, len(self.row_slots))

    @cached_property
    def value_names(self) -> dict[int, tuple[str, str]]:
        """Each value id's kind and value."""
        return {i: (kind, value) for kind, ids in self.vocabulary.items() for value, i in ids.items()}

    @cached_property
    def vectors(self) -> list[np.ndarray]:
        """For each word vector at each slot, the rows of its dimensions."""
        groups = []
        for kind in self.layout.kinds:
            ids = self.vocabulary.get(kind.name, {}) if kind.setting.lexicon else {}
            dimensions = [i for value, i in ids.items() if value.startswith(DIMENSION)]
            rows = np.flatnonzero(np.isin(self.row_values, dimensions))
            groups += [rows[self.row_slots[rows] == slot] for slot in np.unique(self.row_slots[rows])]
        return groups

    def parts(self, row: int) -> list[FeaturePart]:
        """A feature as data."""
        if row < len(self.row_slots):
            placed = [(self.row_values[row], self.row_slots[row])]
        else:
            joint, *values = self.joint_features[row - len(self.row_slots)]
            placed = [
                (v, slot) for v, (_, slot) in zip(values, self.layout.joints[joint], strict=True) if v >= 0
            ]
        names = self.value_names
        return [(names[value][0], self.layout.slots[slot], names[value][1]) for value, slot in placed]

    def select(self, keep: np.ndarray) -> "FeatureIndex":
        """The rows where `keep` is true, in the same order, with only the values that they use."""
        singles, joints = keep[: len(self.row_slots)], self.joint_features[keep[len(self.row_slots) :]]
        used = np.zeros(self.value_count + 1, bool)  # the last entry takes the -1s
        used[self.row_values[singles]] = used[joints[:, 1:]] = True
        used[-1] = False
        renumbered = np.where(used, np.cumsum(used) - 1, -1).astype(np.int32)
        joints[:, 1:] = renumbered[joints[:, 1:]]
        new = renumbered.tolist()
        vocabulary = {
            kind: {value: new[i] for value, i in ids.items() if new[i] >= 0}
            for kind, ids in self.vocabulary.items()
        }
        values = renumbered[self.row_values[singles]]
        return FeatureIndex(self.layout, vocabulary, values, self.row_slots[singles], joints)
