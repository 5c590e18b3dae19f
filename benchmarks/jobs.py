"""What a second worker gains, and whether memory grows with the input, for `xling tag` as a whole process.

Usage: python benchmarks/jobs.py [--text TEXT] [--megabytes 100 1000]     (Linux and macOS)
"""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median_low

from measuring import header, row, xling

from xling.corpus.datasets import raw_paths
from xling.text.decoding import read_text

FILE_CHARACTERS = 5_000_000


def fill(folder: Path, name: str, megabytes: int) -> int:
    """Write that much of the text, over and over, and return the number of words."""
    folder.mkdir()
    text = read_text(raw_paths(name)[0])
    parts = [text[start : start + FILE_CHARACTERS] for start in range(0, len(text), FILE_CHARACTERS)]
    lengths = [len(part.split()) for part in parts]
    number = size = words = 0
    while size < megabytes * 10**6:
        size += (folder / f"{number:05}.txt").write_bytes(parts[number % len(parts)].encode())
        words += lengths[number % len(parts)]
        number += 1
    return words


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", default="raw/ca-wikipedia-ww2")
    parser.add_argument("--megabytes", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    header("Text", "Workers", "Seconds", "Words/s", "Gain", "Peak MB")
    for megabytes in arguments.megabytes:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "texts")
            with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts from that of its parent
                words = pool.submit(fill, folder, arguments.text, megabytes).result()
            rounds = [
                [xling("tag", folder, "--workers", workers) for workers in arguments.workers]
                for _ in range(arguments.repeats)
            ]
        medians = [median_low(runs) for runs in zip(*rounds, strict=True)]
        for workers, (seconds, peak) in zip(arguments.workers, medians, strict=True):
            figures = (
                f"{seconds:.1f}",
                f"{words / seconds:,.0f}",
                f"{medians[0][0] / seconds:.2f}",
                f"{peak:.0f}",
            )
            row(f"{megabytes} MB", workers, *figures)


if __name__ == "__main__":
    main()
