"""What the benchmarks share: timing a whole process on one core, and printing a table."""

import argparse
import os
import subprocess
import sys
import time

from xling.text.decoding import read_lines

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")


def one_core():
    """Keep this process, and those that it starts, on one core where the system allows it."""
    os.environ.update(ONE_THREAD)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def run(*command, output=os.devnull):
    """The seconds and peak megabytes of a process (Linux and macOS)."""
    with open(output, "wb") as file:  # noqa: PTH123
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=file, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(map(str, command))} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3)


def xling(*arguments, repeats=1, output=os.devnull):
    """The best of some runs of a command."""
    return min(run(sys.executable, "-m", "xling", *arguments, output=output) for _ in range(repeats))


def tenfold_options(description, words):
    """The options of a script that times commands on so many words, and on ten times as many."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--text", default="raw/ca-parlament")
    parser.add_argument("--words", type=int, default=words)
    parser.add_argument("--only", default="", help="time only the rows that hold this word")
    return parser.parse_args()


def first_lines(path, words):
    """The lines that hold a file's first so many words, without the blank ones."""
    for line in filter(None, read_lines(path)):
        yield line
        words -= len(line.split())
        if words <= 0:
            return


def header(*names):
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
