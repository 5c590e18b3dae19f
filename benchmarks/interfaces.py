"""Every quick command, output format and shape of input, at one size and at ten times that.

    python benchmarks/interfaces.py [--text TEXT] [--words N] [--only WORD]

The times are of whole processes on one core. Training, clustering and experiments have their own scripts.
"""

import argparse
import random
import string
import tempfile
from pathlib import Path

from measuring import header, one_core, row, xling

from xling.corpus.datasets import raw_paths
from xling.text.decoding import read_lines


def write_inputs(folder, text, count):
    """The same number of words in each shape."""
    lines, words = [], []
    for line in filter(None, read_lines(raw_paths(text)[0])):
        lines.append(line)
        words += line.split()
        if len(words) >= count:
            break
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", default="raw/ca-parlament")
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("--only", default="", help="time only the rows that hold this word")
    arguments = parser.parse_args()
    one_core()
    sizes = arguments.words, 10 * arguments.words
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        folders = Path(small), Path(large)
        for folder, size in zip(folders, sizes, strict=True):
            write_inputs(folder, arguments.text, size)
        header("Seconds", *(f"{size:,} words" for size in sizes))
        for name in (name for name in commands(folders[0]) if arguments.only in name):
            row(name, *(f"{xling(*commands(folder)[name])[0]:.1f}" for folder in folders))
        row("`translate-model`", f"{xling('translate-model', '-o', folders[0] / 'model')[0]:.1f}", "")
        row("`explain`, one sentence", f"{xling('explain', 'Viu a Vic.')[0]:.1f}", "")


if __name__ == "__main__":
    main()
