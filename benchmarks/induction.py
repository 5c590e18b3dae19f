"""Score dictionaries on Wiktionary's Spanish-Catalan pairs, and by the Catalan tagger that each one gives.

Usage: python benchmarks/induction.py SPANISH_MODEL DICTIONARY…   (needs XLING_DATA)
"""

import os
import sys
from collections import defaultdict
from pathlib import Path

from xling.corpus.load import load_sentences
from xling.dictionary.entries import Dictionary
from xling.dictionary.reading import read_dictionary
from xling.evaluation.scores import score
from xling.model.folder import load_model
from xling.model.tagger import Tagger
from xling.text.decoding import read_lines
from xling.transfer.translation import translate_model


def main(model_name: str, *names: str) -> None:
    truth = defaultdict(set)
    for line in read_lines(Path(os.environ["XLING_DATA"], "lexicons", "wiktionary-first.es-ca.tsv")):
        source, target = line.split("\t")
        truth[source].add(target.lower())
    model, dev = load_model(model_name), load_sentences("ancora-ca/dev")
    print("| Dictionary | Coverage | Accuracy | Typed F1 on dev | Untyped |\n| --- | --- | --- | --- | --- |")
    for dictionary in [Dictionary([], "none"), *map(read_dictionary, names)]:
        right = [entry.target.lower() in truth[word] for word in truth if (entry := dictionary.find(word))]
        found = Tagger(translate_model(model, dictionary, "ca"), "ca").predict(dev)
        scores = score([sentence.spans for sentence in dev], found)
        shares = f"{len(right) / len(truth):.1%} | {sum(right) / max(len(right), 1):.1%}"
        print(f"| {dictionary.name} | {shares} | {scores.typed.f1:.1f} | {scores.untyped.f1:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
