"""Eight or sixteen float32 values as one SIMD value in compiled code.

A row of tag scores is too short for numba's loop vectoriser, so the hot loops pad their rows to a
multiple of `LANES` and use these operations, which LLVM lowers to whatever the processor has.
Positions count elements from the start of a C-contiguous array, and are not checked.
"""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES, WIDE = 8, 16

_CACHE_LINE = 64
_EXP_SERIES = [1 / math.factorial(n) for n in range(7, -1, -1)]
_LN2_HIGH, _LN2_LOW = 0.693359375, math.log(2) - 0.693359375  # multiples of the first are exact


class _Lanes(types.Type):
    def __init__(self, count: int) -> None:
        super().__init__(f"float32x{count}")
        self.count = count


def _vector(count: int) -> Any:
    return ir.VectorType(ir.FloatType(), count)


register_model(_Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, _vector(kind.count)))


def aligned(*shape: int) -> np.ndarray:
    """An unset float32 array that starts on a cache line, so that no load of lanes straddles two.

    `LANES` more values may be read after its end.
    """
    size = math.prod(shape)
    memory = np.empty(size + _CACHE_LINE // 4 + LANES, np.float32)
    return memory[-memory.ctypes.data % _CACHE_LINE // 4 :][:size].reshape(shape)


def padded_width(size: int) -> int:
    """The next multiple of `LANES`."""
    return -(-size // LANES) * LANES


def padded(rows: np.ndarray, fill: float = 0.0) -> np.ndarray:
    """A float32 copy of a matrix, with its rows filled out to a multiple of `LANES`."""
    result = aligned(len(rows), padded_width(rows.shape[1]))
    result[:, : rows.shape[1]], result[:, rows.shape[1] :] = rows, fill
    return result


def _address(context: Any, builder: Any, kind: Any, array: Any, position: Any, count: int = LANES) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [position]), _vector(count).as_pointer())


def _shuffle(builder: Any, left: Any, right: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.VectorType(cgutils.int32_t, len(lanes))(lanes))


def _is_flat_float32(array: Any) -> bool:
    return bool(array.dtype == types.float32 and array.layout == "C")


def _loader(count: int) -> Any:
    def typer(_: Any, array: Any, position: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return builder.load(_address(context, builder, array, arguments[0], arguments[1], count), align=4)

        return (_Lanes(count)(array, types.int64), build) if _is_flat_float32(array) else None

    return intrinsic(typer)


@intrinsic
def halves(_: Any, wide: Any) -> Any:
    """The first and the last `LANES` of `WIDE` lanes."""
    kind = types.UniTuple(_Lanes(LANES), 2)

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (lanes,) = arguments
        both = (_shuffle(builder, lanes, lanes, [*range(at, at + LANES)]) for at in (0, LANES))
        return context.make_tuple(builder, kind, [*both])

    return kind(wide), build


def _splatter(count: int) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(_vector(count)(None), arguments[0], cgutils.int32_t(0))
        return _shuffle(builder, first, first, [0] * count)

    return intrinsic(lambda _, value: (_Lanes(count)(types.float32), build))


@intrinsic
def store(_: Any, array: Any, position: Any, lanes: Any) -> Any:
    """Write the lanes at `position`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, array, arguments[0], arguments[1], lanes.count)
        builder.store(arguments[2], address, align=4)

    return (types.void(array, types.int64, lanes), build) if _is_flat_float32(array) else None


@intrinsic
def transpose(_: Any, target: Any, to: Any, to_stride: Any, source: Any, at: Any, at_stride: Any) -> Any:
    """Copy a square of `LANES` rows, which start a stride apart, turning rows into columns."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        def addresses(kind: Any, array: Any, start: Any, stride: Any) -> list[Any]:
            starts = (builder.add(start, builder.mul(stride, stride.type(n))) for n in range(LANES))
            return [_address(context, builder, kind, array, own) for own in starts]

        rows = [builder.load(address, align=4) for address in addresses(source, *arguments[3:])]
        for bit in (1, 2, 4):  # swap this bit of the row's number with that of the lane's
            low = [lane + (LANES - bit) * bool(lane & bit) for lane in range(LANES)]
            high = [lane + bit for lane in low]
            rows = [
                _shuffle(builder, rows[n & ~bit], rows[n | bit], high if n & bit else low)
                for n in range(LANES)
            ]
        for row, address in zip(rows, addresses(target, *arguments[:3]), strict=True):
            builder.store(row, address, align=4)

    signature = types.void(target, types.int64, types.int64, source, types.int64, types.int64)
    return (signature, build) if _is_flat_float32(target) and _is_flat_float32(source) else None


@intrinsic
def prefetch(_: Any, array: Any, position: Any) -> Any:
    """Start to bring `position` of any array into the cache."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(_address(context, builder, array, *arguments), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # to read, to keep, data

    return types.void(array, types.int64), build


def _multiply_add(builder: Any, *operands: Any) -> Any:
    kind = operands[0].type
    name = f"llvm.fmuladd.v{kind.count}f32"
    return builder.call(
        cgutils.get_or_insert_function(builder.module, ir.FunctionType(kind, [kind] * 3), name), operands
    )


@intrinsic
def multiply_add(_: Any, left: Any, right: Any, addend: Any) -> Any:
    """`left * right + addend`, in one instruction if there is one."""
    return left(left, left, left), lambda context, builder, signature, lanes: _multiply_add(builder, *lanes)


@intrinsic
def exp(_: Any, lanes: Any) -> Any:
    """e to the power of each lane, which must be from -80 to 0."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        floats, integers = _vector(lanes.count), ir.VectorType(cgutils.int32_t, lanes.count)

        def step(value: Any, factor: Any, addend: Any) -> Any:
            own = (floats([x] * lanes.count) if isinstance(x, float) else x for x in (value, factor, addend))
            return _multiply_add(builder, *own)

        # exp(x) = 2 ** n * exp(x - n ln 2), where the second power is small enough for a short series
        n = builder.fptosi(step(arguments[0], 1 / math.log(2), -0.5), integers)
        whole = builder.sitofp(n, floats)
        rest = step(whole, -_LN2_LOW, step(whole, -_LN2_HIGH, arguments[0]))
        series = reduce(lambda total, term: step(total, rest, term), _EXP_SERIES)
        exponent = builder.shl(n, integers([23] * lanes.count))
        return builder.bitcast(builder.add(builder.bitcast(series, integers), exponent), floats)

    return lanes(lanes), build


def _lane_wise(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def typer(_: Any, left: Any, right: Any) -> Any:
        return left(left, left), lambda context, builder, signature, pair: operation(builder, *pair)

    return intrinsic(typer)


def _across_lanes(operation: Callable[[Any, Any, Any], Any]) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes = arguments[0]
        for distance in (4, 2, 1):
            swapped = _shuffle(builder, lanes, lanes, [lane ^ distance for lane in range(LANES)])
            lanes = operation(builder, lanes, swapped)
        return builder.extract_element(lanes, ir.IntType(32)(0))

    def typer(_: Any, lanes: Any) -> Any:
        return types.float32(_Lanes(LANES)), build

    return intrinsic(typer)


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", left, right), left, right)


load, load_wide = _loader(LANES), _loader(WIDE)
splat, splat_wide = _splatter(LANES), _splatter(WIDE)
add = _lane_wise(ir.IRBuilder.fadd)
subtract = _lane_wise(ir.IRBuilder.fsub)
divide = _lane_wise(ir.IRBuilder.fdiv)
multiply = _lane_wise(ir.IRBuilder.fmul)
maximum = _lane_wise(_larger)
lane_sum = _across_lanes(ir.IRBuilder.fadd)
lane_max = _across_lanes(_larger)
