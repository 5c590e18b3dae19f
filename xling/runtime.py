"""Settings for the processes that xling owns: the command, and its workers."""

import atexit
import gc

_LARGE_BLOCK = 30 << 20


def tune_memory() -> None:
    """Keep the collector and the allocator from working in vain."""
    gc.set_threshold(200_000, 50)  # tagging makes millions of objects and hardly any cycles
    atexit.register(gc.freeze)
    bytes(_LARGE_BLOCK)  # after freeing this, glibc reuses smaller blocks instead of mapping each anew
