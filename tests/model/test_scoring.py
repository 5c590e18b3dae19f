import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from xling.model import scoring
from xling.simd import LANES, padded


@given(st.integers(0, 300), st.integers(1, 5), st.integers(0, 3), st.integers(0, 1), st.integers(0, 9))
def test_a_tokens_scores_are_the_sum_of_its_rows(tokens, groups, joints, skipped, seed):
    random, width = np.random.default_rng(seed), groups * LANES
    table = scoring.new_table(5, 3, width)
    table[:-1] = random.normal(size=(5, 3, width))
    weights = padded(np.vstack([random.normal(size=(7, width)), np.zeros(width)]))
    located = random.integers(-1, 5, (4, tokens), np.int32)  # the last slot is for joints alone
    rows = random.integers(-1, 7, (joints, tokens), np.int32)
    expected = sum(table[located[slot], slot] for slot in range(3)) + weights[rows].sum(0)
    scores = scoring.token_scores(table, located, weights, rows, skipped)
    assert np.allclose(scores, np.pad(expected, [(0, 0), (skipped, skipped * (LANES - 1))]), atol=1e-5)
