"""Tasks: amounts of input that are worth sending to a worker."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from stat import S_ISREG

from xling.jobs.batches import Batch, Excerpt, Problem, Reading, parse, read_parts
from xling.jobs.inputs import Input
from xling.text.decoding import is_compressed

TASK_CHARACTERS = 1_000_000

_FILE_COST = 1000  # in characters

Part = Input | Excerpt | Batch | Problem
Task = list[Part]


def read_tasks(inputs: Iterable[Input], reading: Reading) -> Iterator[Task]:
    """All the inputs in order. Small files share a task, and are left for the worker to read."""
    task: Task = []
    total = 0
    for found in inputs:
        for part, size in _sized_parts(found, reading):
            task.append(part)
            total += size
            if total >= TASK_CHARACTERS:
                yield task
                task, total = [], 0
    if task:
        yield task


def contents(parts: Iterable[Part], reading: Reading) -> Iterator[Batch | Problem]:
    """Read and parse what a task has left undone."""
    for part in parts:
        if isinstance(part, Input):
            yield from contents(read_parts(part, reading), reading)
        elif isinstance(part, Excerpt):
            yield from parse(part, reading)
        else:
            yield part


def _sized_parts(found: Input, reading: Reading) -> Iterable[tuple[Part, int]]:
    path = found.path
    if path and not is_compressed(path):  # a small compressed file may hold a large one
        with suppress(OSError):
            status = path.stat()
            if S_ISREG(status.st_mode) and status.st_size <= TASK_CHARACTERS:
                return [(found, status.st_size + _FILE_COST)]
    return ((part, part.size()) for part in read_parts(found, reading))
