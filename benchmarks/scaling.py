"""The commands that learn or build, at a usual size and at ten times that.

    python benchmarks/scaling.py [--text TEXT] [--words N] [--only WORD]     (needs Apertium's spa-cat)

Each is a whole process on one core, with an empty cache. Labelled data is the text's start, model-labelled.
"""

import os
import shutil
import tempfile
from itertools import islice
from pathlib import Path

from measuring import first_lines, header, one_core, row, tenfold_options, xling

from xling.corpus.datasets import raw_paths
from xling.dictionary.reading import read_dictionary

LABELLED_SHARE, EXPLAINED_SHARE, ROWS_SHARE = 20, 5000, 25


def write_inputs(folder, text, words):
    """Raw text, labelled text in both languages, a word list and an experiment."""

    def write(name, lines):
        (folder / name).write_text("\n".join(lines), encoding="utf-8")

    write("text.txt", first_lines(raw_paths(text)[0], words))
    for code, source in [("ca", text), ("es", "raw/es-parlamint")]:
        write("start.txt", first_lines(raw_paths(source)[0], words // LABELLED_SHARE))
        xling("tag", folder / "start.txt", "--model", code, "-o", folder / f"{code}.conll")
    pairs = [(entry.source, entry.target) for entry in read_dictionary("automatic").entries]
    endings = ["", *"abcdefghijklmnopqrstuvwxyz"]
    rows = (f"{source}{ending}\t{target}{ending}" for ending in endings for source, target in pairs)
    write("list.tsv", islice(rows, words // ROWS_SHARE))
    labelled = (folder / "ca.conll").as_posix()
    write("table.yaml", [f"rows: [{{name: one, language: ca, train: '{labelled}', test: '{labelled}'}}]"])


def commands(folder, words):
    text, out, pairs = folder / "text.txt", folder / "out", folder / "list.tsv"
    sentences = " ".join(first_lines(text, words // EXPLAINED_SHARE))
    return {
        "`brown`": ["brown", text, "--lang", "ca", "-o", out],
        "`embeddings`": ["embeddings", text, "--lang", "ca", "-o", out],
        "`bootstrap`": ["bootstrap", text, "--fold", words // 500, "-o", out],
        "`transfer`": ["transfer", text, "--to", "ca", "-o", out],
        "`dictionary induce`": ["dictionary", "induce", text, "--to", "ca", "-o", out],
        "`dictionary build`": ["dictionary", "build", folder / "es.conll", "-o", out],
        "`dictionary check`": ["dictionary", "check", "--text", text],
        "`dictionary review`": ["dictionary", "review", pairs],
        "`translate-model`": ["translate-model", "--dictionary", pairs, "-o", out],
        "`adapt`": ["adapt", folder / "ca.conll", "-o", out],
        "`experiment`": ["experiment", folder / "table.yaml"],
        "`explain`": ["explain", sentences],
    }


def measure(folder, command):
    with tempfile.TemporaryDirectory() as cache:
        os.environ["XLING_CACHE"] = cache
        seconds, peak = xling(*command)
    out = folder / "out"
    shutil.rmtree(out, ignore_errors=True)
    out.unlink(missing_ok=True)
    return seconds, peak


def main():
    arguments = tenfold_options(__doc__, 500_000)
    one_core()
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        sizes = {Path(small): arguments.words, Path(large): 10 * arguments.words}
        for folder, words in sizes.items():
            write_inputs(folder, arguments.text, words)
        runs = {folder: commands(folder, words) for folder, words in sizes.items()}
        header("", "Seconds", "At ten times", "Ratio", "Peak MB", "At ten times")
        for name in (name for name in runs[Path(small)] if arguments.only in name):
            (usual, memory), (tenfold, more) = (measure(folder, own[name]) for folder, own in runs.items())
            row(
                name,
                f"{usual:.1f}",
                f"{tenfold:.1f}",
                f"{tenfold / usual:.1f}",
                f"{memory:.0f}",
                f"{more:.0f}",
            )


if __name__ == "__main__":
    main()
