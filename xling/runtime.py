"""Settings for the processes that xling owns: the command, and its workers."""

import atexit
import gc
import os

_LARGE_BLOCK = 30 << 20


def one_blas_thread() -> None:
    """Before NumPy is imported. Tagging has no use for its threads, and each would spin for a while."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def tune_memory() -> None:
    """Keep the collector and the allocator from working in vain."""
    gc.set_threshold(200_000, 50)  # tagging makes millions of objects and hardly any cycles
    atexit.register(gc.freeze)
    bytes(_LARGE_BLOCK)  # after freeing this, glibc reuses smaller blocks instead of mapping each anew
