"""Tasks on several processes of one machine, with results in order and memory bounded."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from itertools import cycle
from typing import Any

from msgspec.structs import replace

from xling.errors import XlingError
from xling.jobs.tasks import Task
from xling.jobs.worker import Result, Worker
from xling.runtime import one_blas_thread, tune_memory

_TASKS_AHEAD = 3
_MOST_ON_WINDOWS = 61  # it waits on no more processes at once
_TRAY_BYTES = 3 << 20  # room for the usual output of a task
_worker: Worker
_trays: memoryview


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process spawned in this block ignores Ctrl-C from its first moment, and so prints no traceback."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _start(worker: Worker, threads: int, trays: Any) -> None:
    global _worker, _trays
    _worker, _trays = worker, memoryview(trays).cast("B")
    tune_memory()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    one_blas_thread()
    os.environ.setdefault("OMP_NUM_THREADS", str(threads))
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _work(task: Task, tray: int) -> tuple[Result, slice | None]:
    """The result, and where its data lies if that fits in its tray of shared memory. A pipe is far slower."""
    result = _worker(task)
    if not result.data or len(result.data) > _TRAY_BYTES:
        return result, None
    place = slice(tray * _TRAY_BYTES, tray * _TRAY_BYTES + len(result.data))
    _trays[place], result.data = result.data, b""
    return result, place


def process_count(wanted: int) -> int:
    """As many of the wanted processes as the system allows."""
    return min(wanted, _MOST_ON_WINDOWS) if sys.platform == "win32" else wanted


def in_processes(worker: Worker, tasks: Iterable[Task], count: int) -> Generator[Result, None, None]:
    """`map(worker, tasks)` on `count` processes, which are spawned, as they must be on Windows and macOS."""
    count = process_count(count)
    threads = max((os.cpu_count() or 1) // count, 1) if worker.job.careful else 1
    context, ahead = multiprocessing.get_context("spawn"), _TASKS_AHEAD * count
    trays, numbers = context.RawArray("B", ahead * _TRAY_BYTES), cycle(range(ahead))
    pool = ProcessPoolExecutor(count, context, _start, (worker, threads, trays))
    running: deque[Future[tuple[Result, slice | None]]] = deque()

    def oldest() -> Result:
        result, place = running.popleft().result()
        return replace(result, data=bytes(memoryview(trays)[place])) if place else result

    try:
        for task in tasks:
            if task:
                starting = len(multiprocessing.active_children()) < count
                with _deaf_to_ctrl_c() if starting else nullcontext():
                    running.append(pool.submit(_work, task, next(numbers)))
            while len(running) >= (ahead if task else 1):  # a paused pipe waits for all
                yield oldest()
        while running:
            yield oldest()
    except BrokenExecutor as error:
        raise XlingError(
            "A worker died, perhaps for lack of memory. Run again with fewer --workers."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)
