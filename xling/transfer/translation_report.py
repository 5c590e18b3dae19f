"""What a translation did to a model: how much the dictionary covers, and what it misses."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from xling.dictionary.checking import Coverage, source_coverage
from xling.dictionary.entries import Dictionary
from xling.files import BUNDLED
from xling.model.model import CASED, Model
from xling.model.tagger import Entity, Tagger
from xling.text.decoding import read_lines


@dataclass
class TranslationReport:
    """`sample` has each line of a text in the new language, with its entities before and after."""

    coverage: Coverage
    untranslated: list[tuple[str, int, float]]
    """The heaviest source words that the dictionary lacks, each with its count and weight."""
    sample: list[tuple[str, list[Entity], list[Entity]]]


def word_weights(model: Model) -> Counter[str]:
    """How much each lower-cased source word can move a decision: the spread of its own features' weights."""
    index = model.heads[CASED].index
    spread = np.ptp(model.heads[CASED].credits()[: len(index.row_values)], axis=1)
    by_value = np.bincount(index.row_values, spread, index.value_count).tolist()
    weights: Counter = Counter()
    for kind in ("word", "lower"):
        for word, value in index.vocabulary.get(kind, {}).items():
            weights[word.lower()] += by_value[value]
    return weights


def report_translation(
    source: Model, translated: Model, dictionary: Dictionary, most: int = 10
) -> TranslationReport:
    """Compare a model with its translation."""
    counts, weights = Counter(source.word_counts), word_weights(source)
    missing = [
        (w, n, float(weights[w]))
        for w, n in counts.items()
        if w.isalpha() and w.islower() and not dictionary.find(w)
    ]
    path = BUNDLED / "data" / "samples" / f"{translated.language}.txt"
    lines = list(read_lines(path)) if path.is_file() and not source.heads[CASED].index.layout.columns else []
    tagged = [
        Tagger(model, model.language).tag_many(lines) if lines else [] for model in (source, translated)
    ]
    return TranslationReport(
        source_coverage(dictionary, counts),
        sorted(missing, key=lambda row: (-row[2], -row[1]))[:most],
        list(zip(lines, *tagged, strict=True)),
    )
