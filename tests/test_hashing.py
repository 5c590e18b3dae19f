import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from xling.hashing import find_all, sieve_of, sift, table_of

KEYS = st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(-2, 2), unique=True, max_size=40)


@given(KEYS, KEYS)
def test_a_table_behind_a_sieve_finds_what_a_dict_finds(stored, others):
    stored = [key for key in stored if key]
    ids, asked = {key: n for n, key in enumerate(stored)}, np.array(others + stored, np.int64)
    expected, found = [ids.get(key, -1) for key in asked.tolist()], np.empty(len(asked), np.int32)
    keys = np.array(stored, np.int64)
    sift(sieve_of(keys), asked)
    find_all(table_of(keys, np.arange(len(keys))), asked, found)
    assert found.tolist() == expected
