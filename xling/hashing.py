"""A hash table from 64-bit keys to ids, as an array of (key, id) rows that compiled code can probe."""

import numpy as np

from xling.compiled import compiled, inlined

SEED = 1 << 32
"""The key of nothing. Mixing in an equal value would give 0, so it lies above them all."""

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@inlined
def mix(key: int, value: int) -> np.int64:
    """Fold one more value into a key."""
    product = (np.uint64(key) ^ np.uint64(value)) * _MULTIPLIER
    return np.int64(product ^ (product >> np.uint64(29)))


@inlined
def first_cell(table: np.ndarray, key: int) -> np.uint64:
    """Where the search for a key starts."""
    return (np.uint64(key) >> np.uint64(24)) & np.uint64(len(table) - 1)


@inlined
def find_cell(table: np.ndarray, key: int) -> np.uint64:
    """The row that holds `key`, or the empty one (id -1) where it belongs."""
    cell, mask = first_cell(table, key), np.uint64(len(table) - 1)
    while table[cell, 0] != key and table[cell, 1] >= 0:
        cell = (cell + np.uint64(1)) & mask
    return cell


@inlined
def find(table: np.ndarray, key: int) -> int:
    """The key's id, or -1."""
    return table[find_cell(table, key), 1]


@compiled
def find_all(table: np.ndarray, keys: np.ndarray, ids: np.ndarray) -> None:
    """Write each key's id, or -1. First probes have no branch, so that their reads from memory overlap."""
    collided, count = np.empty(len(keys) + 1, np.uint32), 0
    for i in range(len(keys)):
        cell = first_cell(table, keys[i])
        ids[i], collided[count] = table[cell, 1], i
        count += (table[cell, 0] != keys[i]) & (table[cell, 1] >= 0)
    for i in collided[:count]:
        ids[i] = find(table, keys[i])


@compiled
def sieve_of(keys: np.ndarray) -> np.ndarray:
    """A bit for each key among some 16 times as many: small enough to stay in the cache, unlike a table."""
    size = 1
    while size < 2 * len(keys):
        size *= 2
    sieve = np.zeros(size, np.uint8)
    for key in keys:
        sieve[(key >> 3) & (size - 1)] |= 1 << (key & 7)
    return sieve


@inlined
def may_hold(sieve: np.ndarray, key: int) -> int:
    """1 if the key passes a `sieve_of` some keys, as all of those do, and else 0."""
    return (sieve[np.uint64((key >> 3) & (len(sieve) - 1))] >> (key & 7)) & 1


def empty_table(keys: int) -> np.ndarray:
    """A table that stays at most half full with this many keys."""
    return np.full((2 << max(keys - 1, 1).bit_length(), 2), -1, np.int64)


def table_of(keys: np.ndarray, ids: np.ndarray, room: int = 0) -> np.ndarray:
    """A table of these entries, with `room` for more. Those whose id is negative are left out."""
    table = empty_table(len(keys) + room)
    _insert_all(table, np.ascontiguousarray(keys), ids.astype(np.int64))
    return table


def grown(table: np.ndarray) -> np.ndarray:
    """The same entries with twice the room."""
    return table_of(table[:, 0], table[:, 1])


@compiled
def _insert_all(table: np.ndarray, keys: np.ndarray, ids: np.ndarray) -> None:
    for i in range(len(keys)):
        if ids[i] >= 0:
            cell = find_cell(table, keys[i])
            table[cell, 0], table[cell, 1] = keys[i], ids[i]
