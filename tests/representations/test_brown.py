from collections import Counter
from itertools import combinations, pairwise, product
from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xling.errors import XlingError
from xling.representations import bigrams as counting
from xling.representations.bigrams import count_bigrams
from xling.representations.brown import BrownSettings, brown_clusters
from xling.representations.brown_loops import XLOGX, merge

texts = st.lists(st.lists(st.sampled_from("abcdefghij"), min_size=1, max_size=12), min_size=3, max_size=25)


def information(sentences, classes):
    """Mutual information straight from its definition."""
    padded = (["$", *(classes.get(word, "rare") for word in sentence), "$"] for sentence in sentences)
    pairs = Counter(pair for sentence in padded for pair in pairwise(sentence))
    left, right = (Counter(pair[side] for pair in pairs.elements()) for side in (0, 1))
    total = pairs.total()
    return sum(n / total * log2(n * total / (left[a] * right[b])) for (a, b), n in pairs.items())


def with_all_words(sentences):
    return [*sentences, list("abcdef"), list("fedcba")]


@given(texts.map(with_all_words))
def test_no_single_move_raises_the_reported_information(sentences):
    found = brown_clusters(sentences, BrownSettings(clusters=4, min_count=2, passes=100))
    assert found.mutual_information == pytest.approx(information(sentences, found.paths))
    for word, path in product(found.paths, set(found.paths.values())):
        assert information(sentences, found.paths | {word: path}) < found.mutual_information + 1e-3


@given(texts.map(with_all_words))
def test_paths_are_the_leaves_of_a_full_tree(sentences):
    leaves = set(brown_clusters(sentences, BrownSettings(clusters=5, min_count=1)).paths.values())
    assert len(leaves) == 5
    assert sum(0.5 ** len(path) for path in leaves) == 1
    assert not any(b.startswith(a) for a, b in combinations(sorted(leaves), 2))


@given(texts.map(with_all_words))
def test_each_merge_is_the_best_by_brute_force(sentences):
    bigrams = count_bigrams(sentences)
    size = len(bigrams.words)
    classes = dict(zip(bigrams.words, range(size), strict=True))

    def merged(kept, absorbed):
        return {word: kept if own == absorbed else own for word, own in classes.items()}

    small_table = XLOGX[:4]  # so that larger counts take the logarithm
    for step in merge(bigrams.between(np.arange(size), size), size, 1, small_table):
        best = max(information(sentences, merged(*pair)) for pair in combinations(set(classes.values()), 2))
        classes = merged(*step)
        assert information(sentences, classes) == pytest.approx(best)


def test_finds_the_word_classes_of_a_grammar():
    kinds = [["el", "un"], ["gat", "gos", "ós"], ["menja", "dorm", "corre"], ["avui", "ara"]]
    paths = brown_clusters(map(list, product(*kinds)), BrownSettings(clusters=4)).paths
    assert [len({paths[word] for word in kind}) for kind in kinds] == [1, 1, 1, 1]
    assert len(set(paths.values())) == 4


def test_counts_do_not_depend_on_the_batch_size(monkeypatch):
    monkeypatch.setattr(counting, "_BATCH", 1)
    bigrams = count_bigrams([["b", "a", "a"], [], ["c", "a"], ["b", "d"]], min_count=2)
    assert bigrams.words == ["a", "b"]
    assert bigrams.pairs.toarray().tolist() == [[1, 0, 0, 2], [1, 0, 1, 0], [1, 0, 0, 1], [0, 2, 1, 0]]


@pytest.mark.parametrize("sentences", [[], [["a", "b"]]])
def test_too_little_text_is_refused(sentences):
    with pytest.raises(XlingError, match="fewer clusters"):
        brown_clusters(sentences, BrownSettings(clusters=3, min_count=1))
