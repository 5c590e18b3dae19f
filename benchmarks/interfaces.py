"""Every quick command, output format and shape of input, at one size and at ten times that.

    python benchmarks/interfaces.py [--text TEXT] [--words N] [--only WORD]     (needs pandas and pyarrow)

The times are of whole processes on one core. The commands that learn are in `scaling.py`.
"""

import gzip
import json
import random
import string
import tempfile
from email.message import EmailMessage
from html import escape
from pathlib import Path

import pandas as pd
from measuring import first_lines, header, one_core, row, tenfold_options, xling

from xling.corpus.datasets import raw_paths
from xling.jobs.outputs import OUTPUTS
from xling.model.finding import bundled_models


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
    write_formats(folder, lines)
    (folder / "names.csv").write_text("".join(f"{name} de Dalt,LOC\n" for name in unseen[::100]))
    xling("tag", folder / "prose.txt", "-o", folder / "gold.conll")
    xling("tag", folder / "gold.conll", "-o", folder / "both.conll")


def write_formats(folder, lines):
    """A record for each line. `documents.py` has the formats that need a word processor."""
    records = [{"id": number, "text": line} for number, line in enumerate(lines)]
    paragraphs = "".join(f"<p>{escape(line)}</p>\n" for line in lines)
    cues = (f"{n}\n00:00:01,000 --> 00:00:02,000\n{line}\n" for n, line in enumerate(lines, 1))
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "arxiu@example.org", "Actes"
    mail.set_content("\n\n".join(lines), cte="quoted-printable")
    texts = {
        "jsonl": "\n".join(map(json.dumps, records)),
        "json": json.dumps(records),
        "html": f'<html><meta charset="utf-8"><body>{paragraphs}</body></html>',
        "xml": f"<TEI><text><body>{paragraphs}</body></text></TEI>",
        "srt": "\n".join(cues),
        "eml": mail.as_string(),
    }
    for suffix, content in texts.items():
        (folder / f"in.{suffix}").write_text(content, encoding="utf-8")
    (folder / "in.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    table = pd.DataFrame(records)
    table.to_csv(folder / "in.csv", index=False)
    table.to_excel(folder / "in.xlsx", index=False)
    table.to_parquet(folder / "in.parquet")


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
        "`tag --names`, one for each 100 words": ["tag", prose, "--names", folder / "names.csv"],
        **{f"`tag --model {model}`": ["tag", prose, "--model", model] for model in bundled_models()},
        **{f"`tag` from {path.suffix}": ["tag", path] for path in sorted(folder.glob("in.*"))},
        **{f"`tag` to {name}": ["tag", prose, "-f", name, "-o", folder / f"out.{name}"] for name in OUTPUTS},
        "`tag` to a folder of parts": ["tag", prose, "-o", f"{folder}/parts/"],
        **{
            f"`index` to .{s}": ["index", prose, "-o", folder / f"index.{s}"] for s in ("csv", "xlsx", "html")
        },
        "`index --edits`": ["index", prose, "--edits", folder / "index.xlsx", "-o", folder / "edited.csv"],
        "`tag`, CoNLL input": ["tag", gold, "--format", "conll"],
        "`evaluate`": ["evaluate", gold],
        "`score`": ["score", folder / "both.conll"],
        "`compare`": ["compare", gold, "--model", "ca", "--model", "es"],
        "`convert`": ["convert", gold, "-o", folder / "gold.jsonl"],
        "`pick`": ["pick", prose, "-o", folder / "tasks.jsonl"],
        "`pick` to .xlsx": ["pick", prose, "-o", folder / "tasks.xlsx"],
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
