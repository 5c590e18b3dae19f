"""Eight float32 values as one SIMD value in compiled code.

A row of tag scores is too short for numba's loop vectoriser, so the hot loops pad their rows to a
multiple of `LANES` and use these operations, which LLVM lowers to whatever the processor has.
Positions count elements from the start of a C-contiguous array, and are not checked.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 8

_CACHE_LINE = 64
_IR_LANES = ir.VectorType(ir.FloatType(), LANES)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("float32x8")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _IR_LANES))


def aligned(*shape: int) -> np.ndarray:
    """An unset float32 array that starts on a cache line, so that no load of lanes straddles two."""
    size = math.prod(shape)
    memory = np.empty(size + _CACHE_LINE // 4, np.float32)
    return memory[-memory.ctypes.data % _CACHE_LINE // 4 :][:size].reshape(shape)


def padded_width(size: int) -> int:
    """The next multiple of `LANES`."""
    return -(-size // LANES) * LANES


def padded(rows: np.ndarray, fill: float = 0.0) -> np.ndarray:
    """A float32 copy of a matrix, with its rows filled out to a multiple of `LANES`."""
    result = aligned(len(rows), padded_width(rows.shape[1]))
    result[:, : rows.shape[1]], result[:, rows.shape[1] :] = rows, fill
    return result


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(data, [arguments[1]]), _IR_LANES.as_pointer())


def _is_flat_float32(array: Any) -> bool:
    return bool(array.dtype == types.float32 and array.layout == "C")


@intrinsic
def load(_: Any, array: Any, position: Any) -> Any:
    """The lanes at `position`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return (_LANES(array, types.int64), build) if _is_flat_float32(array) else None


@intrinsic
def store(_: Any, array: Any, position: Any, lanes: Any) -> Any:
    """Write the lanes at `position`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return (types.void(array, types.int64, _LANES), build) if _is_flat_float32(array) else None


@intrinsic
def prefetch(_: Any, array: Any, position: Any) -> Any:
    """Start to bring `position` of any array into the cache."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, arguments), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # to read, to keep, data

    return types.void(array, types.int64), build


@intrinsic
def splat(_: Any, value: Any) -> Any:
    """One value in every lane."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_IR_LANES(None), arguments[0], ir.IntType(32)(0))
        return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))

    return _LANES(types.float32), build


def _lane_wise(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def typer(_: Any, left: Any, right: Any) -> Any:
        return _LANES(_LANES, _LANES), lambda context, builder, signature, pair: operation(builder, *pair)

    return intrinsic(typer)


def _across_lanes(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = arguments[0]
        for distance in (4, 2, 1):
            swap = ir.VectorType(ir.IntType(32), LANES)([lane ^ distance for lane in range(LANES)])
            lanes = operation(builder, lanes, builder.shuffle_vector(lanes, lanes, swap))
        return builder.extract_element(lanes, ir.IntType(32)(0))

    def typer(_: Any, lanes: Any) -> Any:
        return types.float32(_LANES), build

    return intrinsic(typer)


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


add = _lane_wise(ir.IRBuilder.fadd)
multiply = _lane_wise(ir.IRBuilder.fmul)
maximum = _lane_wise(_larger)
lane_sum = _across_lanes(ir.IRBuilder.fadd)
lane_max = _across_lanes(_larger)
