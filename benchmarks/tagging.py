"""`xling tag` as a whole process on one core, beside spaCy's ca_core_news_md with only its NER running.

    python benchmarks/tagging.py --peer PYTHON_WITH_SPACY [--text TEXT] [--model MODEL]

spaCy is timed on every 100th line, without its start-up and with no output written.
The figures are medians of three runs.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path
from statistics import median

from measuring import header, one_core, row, run, xling

from xling import load
from xling.corpus.datasets import raw_paths
from xling.text.decoding import open_bytes, read_lines


def seconds_per_call(model, sentences):
    """With a new tagger, to which every word is new at first."""
    tagger = load(model)
    tagger.tag("Viu a Vic.")
    tagger.tag("viu a vic.")
    start = time.perf_counter()
    for sentence in sentences:
        tagger.tag(sentence)
    return (time.perf_counter() - start) / len(sentences)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", default=sys.executable)
    parser.add_argument("--text", default="raw/ca-wikipedia-ww2")
    parser.add_argument("--sentences", default="raw/ca-newswire-cc0", help="short sentences, one a line")
    parser.add_argument("--model", default="ca")
    arguments = parser.parse_args()
    one_core()
    with tempfile.TemporaryDirectory() as scratch:
        text, sample, short, one, output = (Path(scratch, f"{name}.txt") for name in "abcde")
        with open_bytes(raw_paths(arguments.text)[0]) as source, text.open("wb") as copy:
            shutil.copyfileobj(source, copy)
        words = sum(len(line.split()) for line in read_lines(text))
        sample.write_text("\n".join(islice(filter(None, read_lines(text)), 0, None, 100)), encoding="utf-8")
        sentences = list(islice(read_lines(raw_paths(arguments.sentences)[0]), 0, 50_000, 25))
        short.write_text("\n".join(sentences), encoding="utf-8")
        one.write_text(sentences[0], encoding="utf-8")

        start_up = xling("tag", one, "--model", arguments.model, repeats=3)[0]
        runs = []
        for _ in range(3):  # in turn, so that a busy spell of the machine slows both
            seconds, peak = xling("tag", text, "--model", arguments.model, output=output)
            script = Path(__file__).with_name("spacy_peer.py")
            _, peer_peak = run(arguments.peer, script, sample, short, output=output)
            peer = json.loads(output.read_bytes())
            own = words / seconds, seconds_per_call(arguments.model, sentences)
            runs.append([*own, peer["words_per_second"], peer["seconds_per_call"]])
    rate, call, peer_rate, peer_call = map(median, zip(*runs, strict=True))

    header("", "xling", "spaCy", "Ratio")
    rates = rate, peer_rate
    row(
        f"Words a second ({words:,} words)", *(f"{rate:,.0f}" for rate in rates), f"{rates[0] / rates[1]:.0f}"
    )
    calls = call, peer_call
    row("One short sentence in Python, µs", *(f"{1e6 * one:,.0f}" for one in calls), f"{calls[1] / call:.0f}")
    row("Peak memory, MB", f"{peak:.0f}", f"{peer_peak:.0f}", "")
    row("One sentence as a whole process, s", f"{start_up:.2f}", "", "")
    row("`--help`, s", f"{xling('--help', repeats=3)[0]:.2f}", "", "")


if __name__ == "__main__":
    main()
