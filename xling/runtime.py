"""Settings for the processes that xling owns: the command, and its workers."""

import atexit
import gc


def calm_collector() -> None:
    """Tagging makes millions of objects and hardly any cycles, so the collector would search in vain."""
    gc.set_threshold(200_000, 50)
    atexit.register(gc.freeze)
