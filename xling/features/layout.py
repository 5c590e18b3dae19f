"""Feature settings as users write them, and the numbered kinds, slots and joints that they expand to.

A *kind* is a template with its length, a lexicon or a column. A *slot* points from the token being
scored to another: an offset, or a place in the run of capitals around it. A feature is a value of one
kind at one slot, or a *joint* of several.
"""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from xling.errors import XlingError, unknown
from xling.features.templates import find_template
from xling.settings import Settings

NAMED_SLOTS = ("first", "last", "before", "before2", "after", "next_capital", "before_quote")
MAX_OFFSET = 8
MAX_PARTS = 7
FIRST_NAMED_CODE = 100
EDGE = "<edge>"
"""The value of every kind beyond the ends of a sentence."""
MISSING = "<missing>"
"""A lexicon's value for a word that it lacks."""
DIMENSION = "dimension "
"""Starts the values that stand for the dimensions of a word vector."""


class Feature(Settings, frozen=True, omit_defaults=True):
    """One line of `features:`. It has one of `template`, `lexicon`, `column` and `together`."""

    template: str | list[str] = []
    lexicon: str | None = None
    column: Annotated[int, Meta(ge=1, le=50)] | None = None
    """An extra column of the labelled data, such as POS: 1 is the one after the token."""
    together: list[str] = []
    """Joint features, each written like `shape@-1 lower@0`."""
    at: tuple[int | str, ...] = (0,)
    lengths: list[Annotated[int, Meta(ge=1, le=100)]] = []
    as_written: bool = False
    """Describe the word as it stands in the text, not as the model reads it through a dictionary."""
    min_count: Annotated[int, Meta(ge=1)] = 1
    """Times that a feature must occur in training."""
    min_entity_count: Annotated[int, Meta(ge=0)] = 0
    """Times that a value must occur inside training entities."""
    scale: Annotated[float, Meta(gt=0, le=1000)] = 1.0
    """The length of a lexicon's dense vectors. Longer vectors are regularised less."""


class Kind(NamedTuple):
    """One source of values for a word type."""

    name: str
    template: str | None
    length: int
    setting: Feature


class Layout:
    """The expansion of a feature list. `lexicons` are the names that it may refer to."""

    def __init__(self, features: Sequence[Feature], lexicons: Collection[str]) -> None:
        self.features = list(features)
        self._lexicons = lexicons
        self._kinds: dict[str, Kind] = {}
        self.history: list[int] = []
        """Offsets of tags already predicted, from `template: tag`."""
        placed: dict[tuple[str, int | str], Feature] = {}
        joints: list[list[tuple[str, int | str]]] = []
        joint_counts: list[int] = []
        for feature in features:
            given = [feature.template, feature.lexicon, feature.column, feature.together]
            if sum(map(bool, given)) != 1:
                raise XlingError("Each feature needs exactly one of: template, lexicon, column, together.")
            if feature.template == "tag":
                if not all(isinstance(slot, int) and -MAX_OFFSET <= slot < 0 for slot in feature.at):
                    raise XlingError("`template: tag` needs offsets to the left, such as `at: [-2, -1]`.")
                self.history = sorted({*self.history, *map(int, feature.at)})
                continue
            placed |= {(name, _slot(slot)): feature for name in self._add(feature) for slot in feature.at}
            joints += [self._joint(written) for written in feature.together]
            joint_counts += [feature.min_count] * len(feature.together)

        # Lexicons come last, because a word has one value of every other kind and any number of theirs.
        self.kinds = sorted(self._kinds.values(), key=lambda kind: kind.setting.lexicon is not None)
        kind_number = {kind.name: number for number, kind in enumerate(self.kinds)}
        # Slots of single features come first: only they need room in the score table.
        scored = sorted({slot for _, slot in placed} | {0}, key=_slot_order)
        self.slots = list(dict.fromkeys([*scored, *(slot for joint in joints for _, slot in joint)]))
        self.table_slots = len(scored)
        self.slot_codes = np.array([_slot_code(slot) for slot in self.slots], np.int64)

        self.min_counts = np.full((len(self.kinds), self.table_slots), np.inf)
        """Per kind and slot; infinite where the kind is not used there."""
        self.min_entity_counts = np.zeros_like(self.min_counts)
        for (name, slot), feature in placed.items():
            cell = kind_number[name], self.slots.index(slot)
            self.min_counts[cell], self.min_entity_counts[cell] = feature.min_count, feature.min_entity_count

        self.joint_kinds = list(dict.fromkeys(kind_number[name] for joint in joints for name, _ in joint))
        self.joint_min_counts = joint_counts
        self.joints = np.full((len(joints), MAX_PARTS, 2), -1, np.int64)
        """Each part as (position in `joint_kinds`, slot)."""
        for row, joint in zip(self.joints, joints, strict=True):
            row[: len(joint)] = [
                (self.joint_kinds.index(kind_number[k]), self.slots.index(s)) for k, s in joint
            ]
        self.joint_shifts = np.zeros(len(joints), np.int64)
        """How many joints in a row, up to each, are the one before moved a token on."""
        for j, (before, joint) in enumerate(pairwise(joints), 1):
            if joint == [(kind, slot + 1 if isinstance(slot, int) else None) for kind, slot in before]:
                self.joint_shifts[j] = self.joint_shifts[j - 1] + 1
        self.columns = max((kind.setting.column or 0 for kind in self.kinds), default=0)
        if not self.kinds:
            raise XlingError("The feature list is empty. Add a line such as `{template: word, at: [0]}`.")

    def _add(self, feature: Feature) -> list[str]:
        """Register a setting's kinds, and return their names."""
        kinds = []
        if feature.lexicon:
            if feature.lexicon not in self._lexicons:
                raise unknown("lexicon", feature.lexicon, self._lexicons)
            kinds.append(Kind(f"lexicon:{feature.lexicon}", None, 0, feature))
        if feature.column:
            kinds.append(Kind(f"column{feature.column}", None, 0, feature))
        for name in [feature.template] if isinstance(feature.template, str) else feature.template:
            needs_length = find_template(name).needs_length
            if needs_length and not feature.lengths:
                raise XlingError(f"The template {name!r} needs lengths, such as `lengths: [2, 3]`.")
            for length in feature.lengths if needs_length else [0]:
                title = f"{'written:' * feature.as_written}{name}{length or ''}"
                kinds.append(Kind(title, name, length, feature))
        for kind in kinds:
            self._kinds.setdefault(kind.name, kind)
        return [kind.name for kind in kinds]

    def _joint(self, written: str) -> list[tuple[str, int | str]]:
        parts = [part.partition("@") for part in written.split()]
        if not 2 <= len(parts) <= MAX_PARTS or not all(slot for _, _, slot in parts):
            raise XlingError(f"Expected 2 to {MAX_PARTS} parts like `shape@-1 lower@0`, not {written!r}.")
        return [(self._part(name), _slot(slot)) for name, _, slot in parts]

    def _part(self, name: str) -> str:
        if name in self._kinds:
            return name
        if name in self._lexicons:
            return self._add(Feature(lexicon=name))[0]
        stem = name.rstrip("0123456789")
        number = [int(name[len(stem) :][:2])] if stem != name else []
        if stem == "column" and number:
            return self._add(Feature(column=number[0]))[0]
        return self._add(Feature(template=stem, lengths=number))[0]


def _slot(slot: int | str) -> int | str:
    if slot in NAMED_SLOTS:
        return slot
    offsets = {f"{n:{sign}}": n for n in range(-MAX_OFFSET, MAX_OFFSET + 1) for sign in "+-"}
    if str(slot) not in offsets:
        raise unknown(f"place (an offset within ±{MAX_OFFSET}, or a name)", str(slot), NAMED_SLOTS)
    return offsets[str(slot)]


def _slot_code(slot: int | str) -> int:
    return slot if isinstance(slot, int) else FIRST_NAMED_CODE + NAMED_SLOTS.index(slot)


def _slot_order(slot: int | str) -> tuple[int, int]:
    """Nearest first, so that a kind with a narrow window has neighbouring rows."""
    return abs(_slot_code(slot)), _slot_code(slot)
