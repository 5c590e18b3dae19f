"""The decorator for hot loops."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

_SHARED_CODE = "*.py", "text/*.py", "features/*.py", "model/*.py"
_SHARED_STAMP = sorted(
    path.stat().st_mtime for own in _SHARED_CODE for path in Path(__file__).parent.glob(own)
)


class _QuickCache(FunctionCache):
    """Loads machine code without first setting up the compiler, which is a third of a command's start-up."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # numba watches only a function's own file, but its machine code holds helpers from others too.
        self._cache_file._source_stamp = self._cache_file._source_stamp, _SHARED_STAMP

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            rtsys.initialize(context)
            return self._load_overload(signature, context)
        except (AttributeError, OSError):  # these are numba's internals, and may change
            return super().load_overload(signature, context)


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    """Compile with numba, releasing the GIL and keeping the machine code on disk."""
    jit = numba.njit(nogil=True, error_model="numpy", **options)(function)
    with suppress(RuntimeError):  # neither the install nor the home folder is writable: compile on each run
        jit._cache = _QuickCache(function)
    return jit


def inlined(function: Callable[..., Any]) -> Any:
    """Compile a helper that allocates nothing into its callers, with no call and no reference counting."""
    return compiled(function, forceinline=True, _nrt=False)


def vectorised(function: Callable[..., Any]) -> Any:
    """Compile a loop whose floating-point sums may be reordered for SIMD."""
    return compiled(function, fastmath={"reassoc", "contract", "nsz", "arcp"})
