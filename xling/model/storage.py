"""The parts of a model as plain arrays. Reading checks all that compiled code will take on trust."""

from itertools import chain
from typing import Any, TypeVar

import msgspec
import numpy as np

from xling.features.index import FeatureIndex
from xling.features.layout import MAX_OFFSET, MAX_PARTS, Layout
from xling.features.values import Vocabulary
from xling.model.archives import Arrays
from xling.model.heads import Head, TreeHead
from xling.model.tags import TagSet
from xling.model.trees import MAX_LEAVES, NO_TEST, Trees

T = TypeVar("T")

_LARGEST_WEIGHT = 1e6


def packed(data: Any) -> np.ndarray:
    """Plain data as the bytes of its JSON."""
    return np.frombuffer(msgspec.json.encode(data), np.uint8)


def unpacked(arrays: Arrays, name: str, kind: type[T]) -> T:
    """The inverse of `packed`."""
    return msgspec.json.decode(checked(arrays, name, "u", None).tobytes(), type=kind)


def checked(arrays: Arrays, name: str, kind: str, *shape: int | None) -> np.ndarray:
    """An array of a NumPy kind (`f`, `i` or `u`) and shape, in which None is any size. Raises ValueError."""
    array = arrays[name]
    fits = array.ndim == len(shape) and all(
        size in (None, real) for size, real in zip(shape, array.shape, strict=True)
    )
    if array.dtype.kind != kind or not fits:
        raise ValueError(f"{name} has the wrong type or shape")
    if kind == "f" and not _is_plausible(array):
        raise ValueError(f"{name} holds impossible weights")
    return array


def _is_plausible(weights: np.ndarray) -> bool:
    if weights.dtype == np.float16:  # NumPy converts these slowly, and only the top exponent is not finite
        return bool((weights.view(np.uint16) & 0x7FFF).max(initial=0) < 0x7C00)
    return bool(np.abs(weights).max(initial=0) < _LARGEST_WEIGHT)


def indices(array: np.ndarray, name: str, low: int, high: int) -> np.ndarray:
    """`array` as int32, if all of it is in `range(low, high)`."""
    if array.size and not low <= array.min() <= array.max() < high:
        raise ValueError(f"{name} is out of range")
    return array.astype(np.int32, order="C")


def head_to_arrays(head: Head) -> dict[str, np.ndarray]:
    """What `head_from_arrays` needs, besides the settings in the manifest."""
    index, trees = head.index, head.trees._asdict() if isinstance(head, TreeHead) else {}
    return {
        "vocabulary": packed(index.vocabulary),
        "row_values": index.row_values,
        "row_slots": index.row_slots.astype(np.int8),
        "joint_features": index.joint_features,
        "weights": head.weights,
        "transitions": head.transitions,
        **{f"tree_{name}": array for name, array in trees.items()},
    }


def head_from_arrays(arrays: Arrays, layout: Layout, tags: TagSet) -> Head:
    """Raises KeyError or ValueError if the arrays do not make a head that is safe to run."""
    vocabulary = unpacked(arrays, "vocabulary", Vocabulary)
    size = sum(map(len, vocabulary.values()))
    ids = np.fromiter(chain.from_iterable(kind.values() for kind in vocabulary.values()), np.int64, size)
    if not np.array_equal(np.sort(ids), np.arange(size)):
        raise ValueError("the values are not numbered in turn")
    values = indices(checked(arrays, "row_values", "i", None), "row_values", 0, size)
    slots = indices(checked(arrays, "row_slots", "i", len(values)), "row_slots", 0, layout.table_slots)
    if (np.diff(values.astype(np.int64) * layout.table_slots + slots) <= 0).any():
        raise ValueError("the features are out of order")
    joints = checked(arrays, "joint_features", "i", None, 1 + MAX_PARTS)
    indices(joints[:, 0], "a joint's number", 0, len(layout.joints))
    indices(joints[:, 1:], "a joint's value", -1, size)
    index = FeatureIndex(layout, vocabulary, values, slots, np.ascontiguousarray(joints, np.int32))
    weights = checked(arrays, "weights", "f", len(index), len(tags))
    transitions = checked(arrays, "transitions", "f", len(tags), len(tags))
    if "tree_tests" in arrays:
        return TreeHead(index, tags, weights, transitions, _trees_from_arrays(arrays, len(index), len(tags)))
    return Head(index, tags, weights, transitions)


def _trees_from_arrays(arrays: Arrays, rows: int, tags: int) -> Trees:
    def integers(name: str, size: int | None, low: int, high: int) -> np.ndarray:
        return indices(checked(arrays, f"tree_{name}", "i", size), f"tree_{name}", low, high)

    offsets, values = integers("offsets", None, -MAX_OFFSET, 0), checked(arrays, "tree_values", "f", None)
    if not 0 < len(offsets) <= MAX_OFFSET:
        raise ValueError("the trees look at too few or too many tags")
    trees = Trees(
        integers("tests", len(values), NO_TEST, rows + len(offsets) * (tags + 1)),
        integers("parents", len(values), 0, MAX_LEAVES),
        values.astype(np.float32),
        integers("tags", len(values), 0, tags),
        integers("rounds", len(values), 1, 2**31),
        offsets,
    )
    owners = trees.owners()
    numbers = indices(np.arange(len(values)) - owners, "a leaf's number", 0, MAX_LEAVES)
    whole = (
        (trees.tests[owners] == NO_TEST)
        & (trees.tags[owners] == trees.tags)
        & (trees.rounds[owners] == trees.rounds)
    )
    if not (whole & (trees.parents < np.maximum(numbers, 1))).all():
        raise ValueError("the leaves do not make trees")
    return trees
