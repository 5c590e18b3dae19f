"""AdaBoost on CoNLL-2002 with the paper's features: a stump round, whole fits, and tagging.

Usage: python benchmarks/adaboost.py [--rounds 1000]
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.ensemble import AdaBoostClassifier

from xling.corpus.load import load_sentences
from xling.corpus.sentence import Sentence, Span
from xling.features.encoding import encode_and_extend
from xling.features.index import FeatureIndex
from xling.features.layout import Layout
from xling.learners.adaboost import Examples, boost
from xling.learners.training import UNTYPED, TrainSettings, read_settings, train
from xling.model.model import CASED
from xling.model.tagger import Tagger

PEER_ROUNDS = 10


def seconds(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def as_matrix(lists: tuple[np.ndarray, np.ndarray], columns: int) -> sparse.csr_array:
    starts, items = lists
    ones = np.ones(len(items), np.float32)
    return sparse.csr_array((ones, items, starts.astype(np.int32)), (len(starts) - 1, columns))


def stump_rounds(sentences: list[Sentence], settings: TrainSettings) -> None:
    """Both learn B against the rest from the same matrix, tags to the left included."""
    model, layout = train(sentences[:50], settings), Layout(settings.features, ())
    encoded, _ = encode_and_extend(sentences, FeatureIndex(layout), partial(model.describer, CASED))
    tags = model.heads[CASED].tags
    gold = tags.encode(
        [Sentence(s.tokens, [Span(e.start, e.end, UNTYPED) for e in s.spans]) for s in sentences]
    )
    examples = Examples(encoded, gold, len(tags), layout.history)
    by_cell = as_matrix(examples.tests, examples.test_count)
    matrix = (as_matrix(examples.cells, by_cell.shape[0]) @ by_cell).tocsc()
    rounds = settings.adaboost.rounds
    trees = boost(examples, gold == 1, np.ones(len(gold)), settings.adaboost, 0)
    ours = seconds(lambda: list(islice(trees, rounds)))[0] / rounds
    peer = (
        seconds(lambda: AdaBoostClassifier(n_estimators=PEER_ROUNDS).fit(matrix, gold == 1))[0] / PEER_ROUNDS
    )
    print(f"| One stump round, {len(gold):,} tokens, {matrix.shape[1]:,} features | ms | Speed-up |")
    print(f"| --- | ---: | ---: |\n| scikit-learn's AdaBoostClassifier | {1000 * peer:.0f} | 1 |")
    print(f"| xling | {1000 * ours:.2f} | {peer / ours:.0f} |\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000)
    paper = partial(read_settings, "carreras-features")
    rounds = f"adaboost.rounds={parser.parse_args().rounds}"
    systems = {
        "Stumps, untyped": paper([rounds, "adaboost.depth=1"]),
        "Trees, untyped": paper([rounds]),
        "Trees, typed": paper([rounds, "typed=true"]),
    }
    systems["CRF on the same features, untyped"] = paper(["learner=crf", "features.3={template: bias}"])
    sentences = load_sentences("conll2002-es/train")
    texts = [" ".join(sentence.tokens) for sentence in load_sentences("conll2002-es")]
    words = sum(len(text.split()) for text in texts)
    stump_rounds(sentences, systems["Stumps, untyped"])
    print("| Model | Training, s | Tagging raw text, tokens/s |\n| --- | ---: | ---: |")
    for name, settings in systems.items():
        training, model = seconds(partial(train, sentences, settings))
        tagging = min(seconds(partial(list, Tagger(model).tag_many(texts)))[0] for _ in range(3))
        print(f"| {name} | {training:.1f} | {words / tagging:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
