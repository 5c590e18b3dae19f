"""Chooses for each sentence the head and the language that suit it."""

import numpy as np

from xling.compiled import compiled
from xling.features.traits import FOREIGN, NATIVE, SOME_LOWER, SOME_UPPER

NO_CASE, SOURCE_LANGUAGE = 1, 2


@compiled
def routes(
    types: np.ndarray, bounds: np.ndarray, traits: np.ndarray, possible: int
) -> tuple[np.ndarray, bool]:
    """Each sentence's flags among those `possible`, and whether any sentence has one."""
    flags = np.zeros(len(bounds) - 1, np.int8)
    unusual = False
    for s in range(len(flags)):
        upper = lower = foreign = native = 0
        for i in range(bounds[s], bounds[s + 1]):
            trait = traits[np.uint32(types[i])]
            upper += trait & SOME_UPPER > 0
            lower += trait & SOME_LOWER > 0
            foreign += trait & FOREIGN > 0
            native += trait & NATIVE > 0
        # One word in capitals is an acronym; a stray `km` or `d'` does not give a headline its case back.
        no_case = (lower > 0 and upper == 0) or (upper > 1 and 8 * lower < upper)
        flags[s] = possible & (NO_CASE * no_case | SOURCE_LANGUAGE * (foreign > 2 * native + 1))
        unusual |= flags[s] > 0
    return flags, unusual
