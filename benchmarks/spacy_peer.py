"""Times spaCy's Catalan NER alone on the lines of a file, and prints JSON. `tagging.py` runs it."""

import json
import sys
import time
from pathlib import Path

import spacy

nlp = spacy.load("ca_core_news_md", enable=["ner"])
lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
sentences = Path(sys.argv[2]).read_text(encoding="utf-8").splitlines()
nlp("Viu a Vic.")
start = time.perf_counter()
for _ in nlp.pipe(lines):
    pass
middle = time.perf_counter()
for sentence in sentences:
    nlp(sentence)
rates = {
    "words_per_second": sum(len(line.split()) for line in lines) / (middle - start),
    "seconds_per_call": (time.perf_counter() - middle) / len(sentences),
}
print(json.dumps(rates))
