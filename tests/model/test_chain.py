from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from xling.corpus.schemes import spans_from_tags, tags_from_spans
from xling.model import chain
from xling.model.tags import TagSet, find_spans
from xling.simd import padded


def all_paths(tags, scores, transitions, constrained):
    """Every path with its score. A legal one is what its own spans would be written as."""
    for path in product(range(len(tags)), repeat=len(scores)):
        names = [tags.names[tag] for tag in path]
        if not constrained or tags_from_spans(spans_from_tags(names), len(path), tags.scheme) == names:
            yield (
                path,
                scores[range(len(path)), path].sum() + sum(transitions[pair] for pair in pairwise(path)),
            )


@pytest.mark.parametrize("scheme", ["BIO", "BIOES"])
@pytest.mark.parametrize("constrained", [True, False])
@given(seed=st.integers(0, 10**6), lengths=st.lists(st.integers(0, 3), min_size=1, max_size=3))
def test_decoders_equal_brute_force(scheme, constrained, seed, lengths):
    chance, tags = np.random.default_rng(seed), TagSet(["LOC", "PER"], scheme)
    scores, transitions = (
        chance.normal(0, 2, (sum(lengths), len(tags))),
        chance.normal(0, 2, (len(tags),) * 2),
    )
    bounds, links = (
        np.cumsum([0, *lengths], dtype=np.int32),
        chain.chain_links(tags, transitions, constrained),
    )
    best = chain.viterbi(padded(scores), bounds, links)
    posterior = chain.forward_backward(padded(scores), bounds, links)
    spans = find_spans(best, bounds, tags.label_of, tags.can_start)
    confidences = chain.span_probabilities(posterior, bounds, best, spans, tags.can_start)
    for s, (start, end) in enumerate(pairwise(bounds)):
        if start == end:
            continue
        paths, totals = zip(*all_paths(tags, scores[start:end], transitions, constrained), strict=True)
        log_total = np.logaddexp.reduce(totals)
        probabilities = np.exp(totals - log_total)
        marginals = np.tensordot(probabilities, np.eye(len(tags))[np.array(paths)], 1)
        assert tuple(best[start:end]) == paths[np.argmax(totals)]
        assert posterior.log_totals[s] == pytest.approx(log_total, abs=1e-4)
        assert posterior.marginals[start:end, : len(tags)] == pytest.approx(marginals, abs=1e-5)
        for (first, last, label), confidence in zip(spans, confidences, strict=True):
            if constrained and start <= first < end:
                wanted = first - start, last - start, tags.labels[label]
                entities = [spans_from_tags([tags.names[tag] for tag in path]) for path in paths]
                holds = [wanted in [(e.start, e.end, e.label) for e in found] for found in entities]
                assert confidence == pytest.approx(probabilities @ holds, abs=1e-5)


def test_long_sentences_and_large_scores_stay_finite():
    tags = TagSet(["LOC"], "BIOES")
    scores = padded(np.random.default_rng(0).normal(0, 50, (5000, len(tags))))
    bounds, links = np.array([0, 5000], np.int32), chain.chain_links(tags, np.zeros((5, 5)))
    assert chain.forward_backward(scores, bounds, links).marginals.sum(1) == pytest.approx(1, abs=1e-2)
    assert all(tags.legal[pair] for pair in pairwise(chain.viterbi(scores, bounds, links)))
