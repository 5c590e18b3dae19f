"""What the benchmarks share: timing a whole process on one core, and printing a table."""

import os
import subprocess
import sys
import time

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


def header(*names):
    row(*names)
    row(*["---"] * len(names))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
