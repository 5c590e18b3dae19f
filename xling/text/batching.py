"""Streams of texts in batches, large enough to be quick and small enough to keep memory flat."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from xling.errors import XlingError

BATCH_CHARACTERS = 1 << 17
RECORD_COST = 50
"""In characters, so that a batch of empty records is bounded too."""

_Item = TypeVar("_Item")


def grouped(items: Iterable[_Item], text: Callable[[_Item], str]) -> Iterator[list[_Item]]:
    """Batches of items. Those read before an error are not lost with it."""
    group, size = [], 0
    try:
        for item in items:
            group.append(item)
            if (size := size + len(text(item)) + RECORD_COST) >= BATCH_CHARACTERS:
                yield group
                group, size = [], 0
    except XlingError:
        yield from filter(None, [group])
        raise
    yield from filter(None, [group])
