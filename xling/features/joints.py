"""Which joint features are on at each token.

Joints that differ only by a shift, as `lower@-1 lower@0` and `lower@0 lower@1` do, form a *family*. They test
the same n-grams, so each n-gram of the text is looked up once for all of them. An n-gram's key is the sum of
its values, each plus 1 and times the family's factor for that part.
"""

from typing import NamedTuple

import numpy as np

from xling.compiled import compiled, helper
from xling.features.layout import MAX_PARTS, Layout
from xling.hashing import find, first_cell, may_hold, sieve_of, table_of
from xling.simd import prefetch

_AHEAD = 16  # keys whose cells are on their way from memory


class JointTable(NamedTuple):
    """A model's joint features, by n-gram."""

    factors: np.ndarray
    sieve: np.ndarray
    """Of the n-grams' keys, since most searches miss."""
    numbers: np.ndarray
    """A hash table of the n-grams."""
    rows: np.ndarray
    """At [shift, number + 1]: the n-gram's weight row in that joint of its family, or -1."""


def joint_table(layout: Layout, features: np.ndarray, first_row: int) -> JointTable:
    """The table of stored `features`, whose weights begin at `first_row`."""
    keys, numbers = np.unique(ngram_keys(layout, features), return_inverse=True)
    rows = np.full((layout.joint_shifts.max(initial=0) + 1, len(keys) + 1), -1, np.int32)
    rows[layout.joint_shifts[features[:, 0]], numbers + 1] = first_row + np.arange(len(features))
    return JointTable(_factors(layout), sieve_of(keys), table_of(keys, np.arange(len(keys))), rows)


def ngram_keys(layout: Layout, features: np.ndarray) -> np.ndarray:
    """The key of each row of a joint's number, its values and -1s."""
    keys, factors = np.zeros(len(features), np.int64), _factors(layout)
    for p in range(features.shape[1] - 1):
        keys += factors[features[:, 0], p] * (features[:, 1 + p] + 1)
    return keys


def _factors(layout: Layout) -> np.ndarray:
    """Shape (joints, parts): odd numbers of 64 random bits, the same within a family."""
    odd = np.random.PCG64(0).random_raw((len(layout.joints), MAX_PARTS)).view(np.int64) | 1
    return np.asarray(odd[np.arange(len(odd)) - layout.joint_shifts])


@helper
def _hash(
    located: np.ndarray,
    parts: np.ndarray,
    joint: np.ndarray,
    factors: np.ndarray,
    at: np.ndarray,
    keys: np.ndarray,
) -> None:
    """Write a joint's key `at` some tokens. An absent part adds nothing, and so matches no stored n-gram."""
    for n in range(len(at)):
        keys[n] = 0
    for p in range(len(joint)):
        kind, slot, factor = np.uint64(joint[p, 0]), np.uint64(joint[p, 1]), factors[p]
        for n in range(len(at) if joint[p, 0] >= 0 else 0):
            word = located[slot, at[n]]
            keys[n] += factor * ((parts[np.uint32(max(word, 0)), kind] | word >> 31) + 1)


@helper
def _find(
    sieve: np.ndarray, numbers: np.ndarray, at: np.ndarray, keys: np.ndarray, found: np.ndarray
) -> None:
    """Write each key's number plus 1 `at` its token, if it has one. `at` and `keys` are spoilt."""
    count = 0
    for n in range(len(at)):
        key = keys[n]
        at[np.uint64(count)], keys[np.uint64(count)] = at[n], key
        count += may_hold(sieve, key)
    for n in range(count):
        prefetch(numbers, 2 * np.int64(first_cell(numbers, keys[np.uint64(min(n + _AHEAD, count - 1))])))
        found[at[n]] = find(numbers, keys[n]) + 1


@compiled
def joint_rows(
    located: np.ndarray,
    bounds: np.ndarray,
    parts: np.ndarray,
    joints: np.ndarray,
    shifts: np.ndarray,
    factors: np.ndarray,
    sieve: np.ndarray,
    numbers: np.ndarray,
    weight_rows: np.ndarray,
) -> np.ndarray:
    """The weight row of each joint at each token, or -1; shape (joints, tokens)."""
    tokens = located.shape[1]
    rows, ngrams = np.empty((len(joints), tokens), np.int32), np.empty(tokens + len(joints), np.uint32)
    keys, at = np.empty(tokens, np.int64), np.empty(tokens, np.uint32)
    for j, shift in enumerate(shifts):
        found, slot, count = ngrams[shift:], np.uint64(joints[j, 0, 1]), 0
        if shift:  # the joint before has found all but the last n-gram of each sentence
            for s in range(len(bounds) - 1):
                if bounds[s] < bounds[s + 1]:
                    found[bounds[s + 1] - 1], at[count], count = 0, bounds[s + 1] - 1, count + 1
        else:
            for i in range(tokens):
                found[i], at[np.uint64(count)] = 0, i
                count += located[slot, i] >= 0
        _hash(located, parts, joints[j], factors[j], at[:count], keys)
        _find(sieve, numbers, at[:count], keys, found)
        for i in range(tokens):
            rows[j, i] = weight_rows[np.uint64(shift), found[i]]
    return rows
