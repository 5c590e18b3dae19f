"""What a second worker gains, and whether memory grows with the input, for `xling tag` as a whole process.

Usage: python benchmarks/jobs.py [--text TEXT] [--megabytes 100 1000]     (Linux and macOS)
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from xling.corpus.datasets import raw_paths
from xling.text.decoding import read_text

FILE_CHARACTERS = 5_000_000


def fill(folder: Path, text: str, megabytes: int) -> int:
    """Write that much of the text, over and over, and return the number of words."""
    folder.mkdir()
    parts = [text[start : start + FILE_CHARACTERS] for start in range(0, len(text), FILE_CHARACTERS)]
    lengths = [len(part.split()) for part in parts]
    number = size = words = 0
    while size < megabytes * 10**6:
        size += (folder / f"{number:05}.txt").write_bytes(parts[number % len(parts)].encode())
        words += lengths[number % len(parts)]
        number += 1
    return words


def measure(folder: Path, workers: int) -> tuple[float, float, float]:
    """Seconds, CPU seconds, and the peak megabytes of the largest process."""
    command = [sys.executable, "-m", "xling", "tag", str(folder), "--workers", str(workers)]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    peak = usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", default="raw/ca-wikipedia-ww2")
    parser.add_argument("--megabytes", type=int, nargs="+", default=[100, 400])
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--fill", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.fill:
        print(fill(arguments.fill, read_text(raw_paths(arguments.text)[0]), arguments.megabytes[0]))
        return
    print("| Text | Workers | Seconds | CPU seconds | Words/s | Gain | Peak MB |\n" + "| --- " * 7 + "|")
    for megabytes in arguments.megabytes:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "texts")
            # In another process, as a child's peak memory starts from that of its parent.
            filling = [
                __file__,
                "--text",
                arguments.text,
                "--megabytes",
                str(megabytes),
                "--fill",
                str(folder),
            ]
            words = int(subprocess.check_output([sys.executable, *filling]))
            runs = {workers: measure(folder, workers) for workers in arguments.workers}
        for workers, (seconds, cpu, peak) in runs.items():
            gain = runs[arguments.workers[0]][0] / seconds
            figures = f"{seconds:.1f} | {cpu:.1f} | {words / seconds:,.0f} | {gain:.2f} | {peak:.0f}"
            print(f"| {megabytes} MB | {workers} | {figures} |")


if __name__ == "__main__":
    main()
