"""The decorator for hot loops."""

from collections.abc import Callable
from typing import Any

import numba


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    """Compile with numba, releasing the GIL and keeping the machine code on disk."""
    jit = numba.njit(nogil=True, error_model="numpy", **options)(function)
    try:
        jit.enable_caching()
    except RuntimeError:  # neither the install nor the home folder is writable: compile on each run
        return jit
    return jit


def inlined(function: Callable[..., Any]) -> Any:
    """Compile a helper that allocates nothing into its callers, with no call and no reference counting."""
    return compiled(function, forceinline=True, _nrt=False)


def vectorised(function: Callable[..., Any]) -> Any:
    """Compile a loop whose floating-point sums may be reordered for SIMD."""
    return compiled(function, fastmath={"reassoc", "contract", "nsz", "arcp"})
