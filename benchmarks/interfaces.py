"""Every quick command, output format and shape of input, at one size and at ten times that.

    python benchmarks/interfaces.py [--text TEXT] [--words N] [--only WORD]

The times are of whole processes on one core. The commands that learn are in `scaling.py`.
"""

import random
import string
import tempfile
from pathlib import Path

from measuring import first_lines, header, one_core, row, tenfold_options, xling

from xling.corpus.datasets import raw_paths


def write_inputs(folder, text, count):
    """The same number of words in each shape."""
    lines = list(first_lines(raw_paths(text)[0], count))
    words = " ".join(lines).split()
    posts = [" ".join(words[at : at + 12]) + "." for at in range(0, count, 12)]
    chance = random.Random(0)
    unseen = ["".join(chance.choices(string.ascii_lowercase, k=8)).title() for _ in range(count)]
    shapes = {
        "prose": "\n".join(lines),
        "posts": "\n".join(posts),
        "line": " ".join(words),
        "lower": "\n".join(lines).lower(),
        "unseen": "\n".join(" de ".join(unseen[at : at + 20]) + "." for at in range(0, count // 2, 20)),
    }
    for name, content in shapes.items():
        (folder / f"{name}.txt").write_text(content, encoding="utf-8")
    (folder / "tiny").mkdir()
    for number, post in enumerate(posts[::10]):
        (folder / "tiny" / f"{number}.txt").write_text(post, encoding="utf-8")
    xling("tag", folder / "prose.txt", "-o", folder / "gold.conll")
    xling("tag", folder / "gold.conll", "-o", folder / "both.conll")


def commands(folder):
    prose, gold = folder / "prose.txt", folder / "gold.conll"
    return {
        "`tag`, prose": ["tag", prose],
        "`tag`, short posts": ["tag", folder / "posts.txt"],
        "`tag`, one huge line": ["tag", folder / "line.txt"],
        "`tag`, no capitals": ["tag", folder / "lower.txt"],
        "`tag`, every other word new": ["tag", folder / "unseen.txt"],
        "`tag`, a tenth of the words in 12-word files": ["tag", folder / "tiny"],
        "`tag --confidence`": ["tag", prose, "--confidence"],
        **{f"`tag --format {f}`": ["tag", prose, "--format", f] for f in ("conll", "csv", "index", "html")},
        "`tag`, CoNLL input": ["tag", gold, "--format", "conll"],
        "`evaluate`": ["evaluate", gold],
        "`score`": ["score", folder / "both.conll"],
        "`compare`": ["compare", gold, "--model", "ca", "--model", "es"],
        "`convert`": ["convert", gold, "-o", folder / "gold.jsonl"],
        "`pick`": ["pick", prose, "-o", folder / "tasks.jsonl"],
    }


def main():
    arguments = tenfold_options(__doc__, 100_000)
    one_core()
    sizes = arguments.words, 10 * arguments.words
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        folders = Path(small), Path(large)
        for folder, size in zip(folders, sizes, strict=True):
            write_inputs(folder, arguments.text, size)
        header("Seconds", *(f"{size:,} words" for size in sizes))
        for name in (name for name in commands(folders[0]) if arguments.only in name):
            row(name, *(f"{xling(*commands(folder)[name])[0]:.1f}" for folder in folders))


if __name__ == "__main__":
    main()
