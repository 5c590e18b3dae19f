import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from xling.hashing import find_all, may_hold, sieve_of, table_of

KEYS = st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(-2, 2), unique=True, max_size=40)


@given(KEYS, KEYS)
def test_a_table_finds_what_a_dict_finds_and_a_sieve_passes_its_keys(stored, others):
    stored = [key for key in stored if key]
    ids, asked = {key: n for n, key in enumerate(stored)}, np.array(others + stored, np.int64)
    expected, found = [ids.get(key, -1) for key in asked.tolist()], np.empty(len(asked), np.int32)
    keys = np.array(stored, np.int64)
    table = table_of(keys, np.arange(len(keys)))
    assert all(may_hold(sieve_of(keys), key) for key in keys)
    find_all(table, asked, found)
    assert found.tolist() == expected
