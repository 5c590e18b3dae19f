"""Tag files, folders or standard input into one output."""

import codecs
import logging
import os
import stat
import sys
from collections import Counter, deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from xling.errors import XlingError
from xling.files import atomic_path, refuse_overwriting_inputs
from xling.jobs.inputs import Input, find_inputs, leave_receipt
from xling.jobs.job import Job, Piece, Worker, model_checksum
from xling.jobs.tasks import read_tasks
from xling.progress import Progress, silent
from xling.text.decoding import is_compressed

if TYPE_CHECKING:
    from xling.jobs.checkpoint import Checkpoint

RESUMABLE_BYTES = 200_000_000
"""A job with an output file can resume if it has several inputs, or one of this size."""
LISTED_PROBLEMS = 100
"""Bad records of one file past this many are only counted."""

_log = logging.getLogger(__name__)


class Summary(Struct):
    """What a job did. Each problem is a file or record that could not be read."""

    files: int
    records: int = 0
    entities: int = 0
    resumed: int = 0
    """Records that an earlier run had tagged."""
    problems: int = 0


def _pieces(
    worker: Worker, inputs: list[Input], workers: int | None, ray: str | None
) -> Generator[Piece, None, None]:
    if ray:
        from xling.jobs.cluster import on_ray

        return on_ray(worker, inputs, ray, workers)
    tasks = read_tasks(inputs, worker.job.reading)
    if workers and workers > 1:
        from xling.jobs.processes import in_processes

        return in_processes(worker, tasks, workers)
    worker.tagger  # noqa: B018 - a bad model is reported before any input is awaited
    return (worker(task) for task in tasks)


def _counted(
    pieces: Generator[Piece, None, None], inputs: list[Input], summary: Summary, progress: Progress
) -> Iterator[Piece]:
    """Report problems as they come. If there is nothing else, fail, so that no output is replaced."""
    numbers = {found.source: number for number, found in enumerate(inputs)}
    counts: Counter[str] = Counter()
    unreported: list[str] = []
    with closing(pieces):
        for piece in pieces:
            summary.records += piece.records
            summary.entities += piece.entities
            summary.problems += len(piece.problems)
            for problem in piece.problems:
                counts[problem.source] += 1
                if counts[problem.source] <= LISTED_PROBLEMS:
                    unreported.append(problem.message)
            # While a lone input has given no record, its last problem may turn out to be the job's error.
            while len(unreported) > (len(inputs) == 1 and not summary.records):
                _log.warning(unreported.pop(0))
            progress("Tagging", numbers.get(piece.source, 0), len(inputs) if len(inputs) > 1 else None)
            if piece.records or piece.data != b"":
                yield piece
    if summary.problems and not summary.records:
        raise XlingError(unreported[0] if unreported else "None of the input could be read.")


def _redirected_output() -> os.stat_result | None:
    with suppress(OSError):
        status = os.fstat(sys.stdout.fileno())
        return status if stat.S_ISREG(status.st_mode) else None
    return None


def _write(path: Path, job: Job, data: Iterable[bytes]) -> None:
    """Write the pieces, compressed if the name says so. Excel needs a BOM to read a CSV as UTF-8."""
    from xopen import xopen

    with xopen(path, "wb", threads=0) as file:
        file.write(codecs.BOM_UTF8 if job.output.name in ("csv", "index") else b"")
        for chunk in job.output.assemble(data):
            file.write(chunk)


def _is_long(inputs: list[Input]) -> bool:
    first = inputs[0]
    return (
        len(inputs) > 1
        or first.in_folder
        or bool(first.path and first.path.stat().st_size >= RESUMABLE_BYTES)
    )


def tag_files(
    given: Sequence[str | Path],
    job: Job,
    output: Path | None = None,
    workers: int | None = None,
    ray: str | None = None,
    progress: Progress = silent,
) -> Summary:
    """Tag files, folders and data sets (`-` is standard input) into `output`, or standard output.

    The output appears whole or not at all, and does not depend on `workers` or on `ray`, a cluster's address.
    A long job with an `output` carries on from where an earlier run of it stopped.
    """
    inputs = find_inputs(given, output, None if output else _redirected_output())
    summary = Summary(len(inputs))

    def run(worker: Worker) -> Iterator[Piece]:
        pieces = _counted(_pieces(worker, inputs, workers, ray), inputs, summary, progress)
        first = next(pieces, None)  # a job that fails at once writes nothing, not even a header
        return chain([first] if first else [], pieces)

    if output is None:
        stream = sys.stdout.buffer
        for chunk in job.output.assemble(_data(run(Worker(job)))):
            stream.write(chunk)
            stream.flush()
        return summary
    refuse_overwriting_inputs(output, [job.templates, *(Path(job.model).glob("*"))])
    if not _is_long(inputs) or (output.exists() and not output.is_file()):
        with atomic_path(output) as draft:
            _write(draft, job, _data(run(Worker(job))))
        return summary

    from xling.jobs.checkpoint import checkpoint_for

    digest = model_checksum(job.model)
    with checkpoint_for(output) as checkpoint:
        data = _kept(run(Worker(job, digest, set(checkpoint.saved))), checkpoint, summary)
        if job.output.assemble is iter and not is_compressed(output) and not checkpoint.saved:
            finished = checkpoint.data  # the pieces are the output, so they are written only once
            deque(data, maxlen=0)
        else:
            finished = checkpoint.folder / f"finished-{output.name}"
            _write(finished, job, data)
        leave_receipt(output, finished, given)
        with atomic_path(output) as draft:
            finished.replace(draft)
    return summary


def _kept(pieces: Iterable[Piece], checkpoint: "Checkpoint", summary: Summary) -> Iterator[bytes]:
    """The data of each piece: saved on the way, or loaded if an earlier run saved it."""
    for piece in pieces:
        if piece.data is None:
            summary.resumed += piece.records
            summary.entities += checkpoint.saved[piece.key].entities
            yield checkpoint.load(piece.key)
        else:
            checkpoint.save(piece.key, piece.entities, piece.data)
            yield piece.data


def _data(pieces: Iterable[Piece]) -> Iterator[bytes]:
    return (piece.data for piece in pieces if piece.data)
