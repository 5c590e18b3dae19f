"""On the first run, a second process compiles some of the tagger's loops while this one compiles the rest.

They meet in numba's cache on disk. If the second process fails, the first compiles everything.
"""

import gc
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numba
import numpy as np

from xling.compiled import needs_compiling
from xling.features import slots
from xling.features.index import FeatureIndex
from xling.features.layout import Feature, Layout
from xling.model import chain, scoring
from xling.model.decoder import best_entities
from xling.model.tags import TagSet
from xling.simd import LANES
from xling.text import scanner
from xling.text.rules import Rules
from xling.text.tokeniser import Tokeniser

_PATIENCE = 120  # seconds


def is_worth_sharing() -> bool:
    """Whether the loops are yet to be compiled, and this process has a spare core and a Python to run."""
    if not needs_compiling(scanner.scan):
        return False
    from multiprocessing import parent_process

    is_python = Path(sys.executable or "").name.lower().startswith("python")
    return is_python and numba.config.NUMBA_NUM_THREADS > 1 and parent_process() is None


@contextmanager
def second_process() -> Iterator[None]:
    """Compile the tokeniser and the decoding loops elsewhere, while the block describes some words."""
    command = sys.executable, "-P", "-m", __name__
    paths = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    silent = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=silent, stdout=silent, stderr=silent, env=os.environ | paths)
    try:
        yield
        with suppress(subprocess.TimeoutExpired):
            process.wait(_PATIENCE)
    finally:
        process.kill()
        process.wait()


def compile_share() -> None:
    """Call the second process's loops with arrays of the types that a tagger passes."""
    bounds = Tokeniser(Rules()).scan("a", [1]).bounds
    located = slots.locate(np.zeros(1, np.int32), bounds, np.zeros(1, np.uint8), np.zeros(1, np.int64))
    index = FeatureIndex(Layout([Feature(template="bias")], ()))
    joints = index.joint_rows(located, bounds, np.zeros((1, 0), np.int32))
    table, tags = scoring.new_table(0, 1, LANES), TagSet(["A"], "BIO")
    scores = scoring.token_scores(table, located, table[0], joints, 0)
    best_entities(scores, bounds, chain.chain_links(tags), tags, False)


if __name__ == "__main__":
    gc.disable()
    compile_share()
    os._exit(0)  # freeing the compiler's objects takes a while
