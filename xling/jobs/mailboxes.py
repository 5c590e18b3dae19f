"""Shared memory through which tasks reach workers and results return, several times quicker than a pipe."""

import pickle
from multiprocessing import RawArray
from typing import Any

SIZE = 1 << 22

Ticket = int | bytes
"""The size of what lies in a mailbox, or the thing itself if it is too large for one."""


class Mailboxes:
    """Numbered mailboxes, which a process shares with those that it spawns. Each holds one object."""

    def __init__(self, count: int) -> None:
        self.count, self._memory = count, RawArray("B", count * SIZE)

    def put(self, box: int, content: Any) -> Ticket:
        """Replace what is in a mailbox."""
        data = pickle.dumps(content, pickle.HIGHEST_PROTOCOL)
        if len(data) > SIZE:
            return data
        self._view(box, len(data))[:] = data
        return len(data)

    def take(self, box: int, ticket: Ticket) -> Any:
        """A copy of what was put."""
        return pickle.loads(self._view(box, ticket) if isinstance(ticket, int) else ticket)

    def _view(self, box: int, size: int) -> memoryview:
        return memoryview(self._memory).cast("B")[box * SIZE : box * SIZE + size]
