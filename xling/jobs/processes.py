"""Tasks on several processes of one machine, with results in order and memory bounded."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext

from xling.errors import XlingError
from xling.jobs.job import Piece, Worker
from xling.jobs.mailboxes import Mailboxes, Ticket
from xling.jobs.tasks import Task
from xling.runtime import tune_memory

_TASKS_AHEAD = 3
_worker: Worker
_mail: Mailboxes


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


def _start(worker: Worker, mail: Mailboxes) -> None:
    global _worker, _mail
    _worker, _mail = worker, mail
    tune_memory()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _work(box: int, task: Ticket) -> tuple[int, Ticket]:
    return box, _mail.put(box, _worker(_mail.take(box, task)))


def in_processes(worker: Worker, tasks: Iterable[Task], count: int) -> Generator[Piece, None, None]:
    """`map(worker, tasks)` on `count` processes, which are spawned, as they must be on Windows and macOS."""
    mail = Mailboxes(_TASKS_AHEAD * count)
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start, (worker, mail))
    running: deque[Future[tuple[int, Ticket]]] = deque()
    try:
        for number, task in enumerate(tasks):
            with _deaf_to_ctrl_c() if number < count else nullcontext():
                box = number % mail.count
                running.append(pool.submit(_work, box, mail.put(box, task)))
            if len(running) == mail.count:
                yield mail.take(*running.popleft().result())
        while running:
            yield mail.take(*running.popleft().result())
    except BrokenExecutor as error:
        raise XlingError(
            "A worker died, perhaps for lack of memory. Run again with fewer --workers."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)
