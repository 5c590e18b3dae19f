"""Every quick Python entry point, at one size and at ten times that, in one warm process on one core.

    python benchmarks/python_api.py [--text TEXT] [--words N] [--only WORD]     (needs spacy and presidio)

Each call has a tagger that has not seen the text. Labelled data is the text, model-labelled.
"""

import tempfile
import time
from pathlib import Path

import spacy
from measuring import first_lines, header, one_core, row, tenfold_options

import xling
from xling.corpus.datasets import raw_paths
from xling.integrations.presidio_recogniser import PersonRecogniser

EXPLAINED_SHARE, CORRECTED_SHARE = 100, 20


def calls(folder, text, words):
    lines, tagger = list(first_lines(raw_paths(text)[0], words)), xling.load()
    raw, labelled = folder / "text.txt", folder / "gold.conll"
    raw.write_text(whole := "\n".join(lines), encoding="utf-8")
    xling.tag_files(raw, output=labelled)
    sentences, nlp = xling.read_data(labelled), spacy.blank("ca")
    nlp.add_pipe("xling_ner")
    corrections = sentences[: len(sentences) // CORRECTED_SHARE]
    return {
        "`tag`, one string": lambda: tagger.tag(whole),
        "`tag`, a call for each line": lambda: [*map(tagger.tag, lines)],
        "`tag_many`": lambda: [*tagger.tag_many(lines)],
        "`tag_files`": lambda: xling.tag_files(raw, output=folder / "out.jsonl"),
        "`index_files`": lambda: xling.index_files(raw, folder / "names.csv"),
        "`read_data`": lambda: xling.read_data(labelled),
        "`evaluate`": lambda: xling.evaluate(tagger, sentences),
        "`explain`, a hundredth": lambda: xling.explain(tagger, whole[: len(whole) // EXPLAINED_SHARE]),
        "`adapt`, a twentieth": lambda: xling.adapt(tagger, corrections),
        "`train`": lambda: xling.train(sentences),
        "`load`, whatever the text": xling.load,
        "`translate`, whatever the text": lambda: xling.translate("es", "ca"),
        "`save`, whatever the text": lambda: xling.save(tagger, folder / "model"),
        "spaCy's `pipe`": lambda: [*nlp.pipe(lines)],
        "`PersonRecogniser`, one string": lambda: PersonRecogniser(tagger).analyze(whole, ["PERSON"]),
    }


def seconds(text, words, name):
    with tempfile.TemporaryDirectory() as folder:
        call, start = calls(Path(folder), text, words)[name], time.perf_counter()
        call()
        return time.perf_counter() - start


def main():
    arguments = tenfold_options(__doc__, 100_000)
    one_core()
    sizes = arguments.words, 10 * arguments.words
    with tempfile.TemporaryDirectory() as folder:
        chosen = {
            n: call for n, call in calls(Path(folder), arguments.text, 5000).items() if arguments.only in n
        }
        for call in chosen.values():  # imports and compiled code
            call()
    header("Seconds", *(f"{size:,} words" for size in sizes))
    for name in chosen:
        row(name, *(f"{seconds(arguments.text, size, name):.2f}" for size in sizes))


if __name__ == "__main__":
    main()
