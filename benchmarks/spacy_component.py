"""The spaCy component against `xling tag` and spaCy's own NER, on the raw text of Catalan dev.

Usage: python benchmarks/spacy_component.py [--spacy-model ca_core_news_md]
"""

import argparse
import time

import spacy

import xling
from xling.corpus.datasets import data_folder, fetch
from xling.corpus.load import load_sentences
from xling.corpus.sentence import Sentence, Span
from xling.evaluation.scores import score
from xling.files import cache_folder

DATA = "ancora-ca/dev"


def raw_texts() -> list[str]:
    """The `# text` lines of the treebank that the data set was converted from."""
    folder = fetch(DATA).parent if data_folder() else cache_folder() / "downloads"
    lines = next(folder.glob("*ca_ancora-ud-dev.conllu")).read_text("utf-8").split("\n")
    return [line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")]


def gold_spans(sentence: Sentence, text: str) -> list[Span]:
    ends = [0]
    for token in sentence.tokens:
        ends.append(text.index(token, ends[-1]) + len(token))
    return [
        Span(ends[s.start + 1] - len(sentence.tokens[s.start]), ends[s.end], s.label) for s in sentence.spans
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spacy-model", default="ca_core_news_md")
    peer = spacy.load(parser.parse_args().spacy_model, enable=["ner"])
    ours = spacy.blank("ca")
    ours.add_pipe("xling_ner")
    tagger = xling.load("ca")
    texts = raw_texts()
    gold = [gold_spans(*pair) for pair in zip(load_sentences(DATA), texts, strict=True)]

    def through(nlp: spacy.Language, batch: list[str]) -> list[list[Span]]:
        return [[Span(e.start_char, e.end_char, e.label_) for e in doc.ents] for doc in nlp.pipe(batch)]

    systems = {
        "xling alone": lambda batch: [
            [Span(e.start, e.end, e.label) for e in own] for own in tagger.tag_many(batch)
        ],
        "spaCy with xling_ner": lambda batch: through(ours, batch),
        "spaCy with its own NER": lambda batch: through(peer, batch),
        "spaCy's tokeniser alone": lambda batch, nlp=spacy.blank("ca"): through(nlp, batch),  # noqa: B008
    }
    words = sum(len(text.split()) for text in texts)
    print("| Pipeline | Typed F1 | Words/s, first pass | Words/s, second pass |\n" + "| --- " * 4 + "|")
    for name, system in systems.items():
        system(["Viu a Vic."])
        speeds = []
        for _ in range(2):  # spaCy's tokeniser and xling both remember the words that they have met
            start = time.process_time()
            predicted = system(texts)
            speeds.append(f"{words / (time.process_time() - start):,.0f}")
        print(f"| {name} | {score(gold, predicted).typed.f1:.2f} | {' | '.join(speeds)} |")


if __name__ == "__main__":
    main()
