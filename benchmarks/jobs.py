"""`xling tag` as a whole process: what a second worker gains, its memory, and the share of a Ray driver.

Usage: python benchmarks/jobs.py [--megabytes 400] [--kinds folder txt csv conll dump] [--ray]

It runs on Linux and macOS.
With --ray, a cluster is started on this machine's loopback, and the text is tagged into a folder of parts.
The driver's CPU time is set against that of the same job in one process, which leaves out what Ray adds.
"""

import argparse
import csv
import io
import os
import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from html import escape
from pathlib import Path
from statistics import median_low

from measuring import first_lines, header, row, xling

from xling.corpus.datasets import raw_paths

WORDS_A_FILE = 800_000


def write(path: Path, name: str, megabytes: int) -> int:
    """Write that much of the text, over and over, in the format of `path`. Return the number of words."""
    lines = list(first_lines(raw_paths(name)[0], 10 * WORDS_A_FILE))
    step = max(len(lines) * WORDS_A_FILE // sum(len(line.split()) for line in lines), 1)
    parts = [lines[start : start + step] for start in range(0, len(lines), step)]
    encoded = [(encode(part, path.suffix), sum(len(line.split()) for line in part)) for part in parts]
    if path.suffix == ".folder":
        path.mkdir()
    else:
        path.write_text({".csv": "id,text\n", ".dump": "<mediawiki>\n"}.get(path.suffix, ""))
    number = size = words = 0
    while size < megabytes * 10**6:
        data, count = encoded[number % len(encoded)]
        with (path / f"{number:05}.txt" if path.is_dir() else path).open("ab") as file:
            size, words, number = size + file.write(data), words + count, number + 1
    if path.suffix == ".dump":
        with path.open("a") as dump:
            dump.write("</mediawiki>\n")
    return words


def encode(lines: list[str], suffix: str) -> bytes:
    if suffix == ".csv":
        csv.writer(table := io.StringIO()).writerows(enumerate(lines))
        return table.getvalue().encode()
    if suffix == ".dump":
        articles = (escape("\n\n".join(lines[at : at + 20]), quote=False) for at in range(0, len(lines), 20))
        return "".join(f"<page>\n<ns>0</ns>\n<text>{text}</text>\n</page>\n" for text in articles).encode()
    if suffix == ".conll":
        return "".join("".join(f"{word} O\n" for word in line.split()) + "\n" for line in lines).encode()
    return "".join(f"{line}\n\n" for line in lines).encode()


def made(path: Path, name: str, megabytes: int) -> int:
    with ProcessPoolExecutor(1) as pool:  # a child's peak memory starts from that of its parent
        return pool.submit(write, path, name, megabytes).result()


def workers(arguments: argparse.Namespace) -> None:
    header("Input", "Workers", "Seconds", "Words/s", "Gain", "Peak MB")
    for megabytes in arguments.megabytes:
        for kind in arguments.kinds:
            with tempfile.TemporaryDirectory() as scratch:
                words = made(path := Path(scratch, f"text.{kind}"), arguments.text, megabytes)
                rounds = [
                    [xling("tag", path, "--workers", count) for count in arguments.workers]
                    for _ in range(arguments.repeats)
                ]
            medians = [median_low(runs) for runs in zip(*rounds, strict=True)]
            for count, (seconds, peak) in zip(arguments.workers, medians, strict=True):
                speed, gain = f"{words / seconds:,.0f}", f"{medians[0][0] / seconds:.2f}"
                row(f"{megabytes} MB, {kind}", count, f"{seconds:.1f}", speed, gain, f"{peak:.0f}")


def cpu_seconds(path: Path, output: str, *options: str) -> float:
    """Of one job with a new output. A cluster's processes are not its children, so they do not count."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as folder:
        xling("tag", path, "-o", f"{folder}/{output}", *options)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def driver(arguments: argparse.Namespace, scratch: Path) -> None:
    # These keep Ray on loopback: no statistics, no outward address, no look for a cloud's metadata server.
    os.environ.update(RAY_USAGE_STATS_ENABLED="0", RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0", HOME=str(scratch))
    (scratch / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    import ray

    if ray.util.get_node_ip_address() != "127.0.0.1":
        sys.exit("This version of Ray would not stay on loopback.")
    header("Text", "Output", "One process, CPU s", "Driver, CPU s", "Share")
    with ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=500_000_000) as cluster:
        address = cluster.address_info["gcs_address"]
        for megabytes in arguments.megabytes:
            made(path := scratch / f"{megabytes}.txt", arguments.text, megabytes)
            alone = cpu_seconds(path, "out/")
            for output in ["out/", "out.jsonl"]:
                own = cpu_seconds(path, output, "--ray", address)
                row(f"{megabytes} MB", output, f"{alone:.1f}", f"{own:.2f}", f"{own / alone:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", default="raw/ca-wikipedia-ww2")
    parser.add_argument("--megabytes", type=int, nargs="+", default=[400])
    parser.add_argument("--kinds", nargs="+", default=["folder", "txt", "csv", "conll", "dump"])
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--ray", action="store_true")
    arguments = parser.parse_args()
    if arguments.ray:
        with tempfile.TemporaryDirectory() as scratch:
            driver(arguments, Path(scratch))
    else:
        workers(arguments)


if __name__ == "__main__":
    main()
