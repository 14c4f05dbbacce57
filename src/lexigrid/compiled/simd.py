"""Vectors of eight integers for kernels, written as LLVM's portable vector types.

LLVM picks the instructions: AVX-512, AVX2, SSE or Neon, or plain ones where there are none. The
lanes are as wide as the elements of the array that they were loaded from. `&`, `|`, `^`, `+`, `-`,
`<<` and `>>` work lane by lane, and a scalar on the right stands for eight copies of itself.
"""

import math
import operator
import platform
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import DTypeLike, NDArray

from lexigrid.compiled.bits import I32, I64, address, instruction, is_flat
from lexigrid.compiled.cache import host_features

LANES = 8
IS_ARM = platform.machine() in ("aarch64", "arm64")


class Lanes(types.Type):  # type: ignore[misc]
    """The Numba type of a vector."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(name=f"Lanes({bits})")

    @property
    def llvm(self) -> Any:
        return ir.VectorType(ir.IntType(self.bits), LANES)


register_model(Lanes)(lambda manager, lanes: models.PrimitiveModel(manager, lanes, lanes.llvm))


@instruction
def load(_: Any, array: Any, index: Any) -> Any:
    """`array.flat[index : index + 8]`, unchecked."""
    if not is_flat(array):
        return None
    lanes = Lanes(array.dtype.bitwidth)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = address(context, builder, array, *args)
        return builder.load(builder.bitcast(start, lanes.llvm.as_pointer()), align=1)

    return lanes(array, types.int64), emit


@instruction
def store(_: Any, array: Any, index: Any, lanes: Any) -> Any:
    """`array.flat[index : index + 8] = lanes`, unchecked."""
    if not is_flat(array) or lanes != Lanes(array.dtype.bitwidth):
        return None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        start = address(context, builder, array, *args[:2])
        builder.store(args[2], builder.bitcast(start, lanes.llvm.as_pointer()), align=1)

    return types.void(array, types.int64, lanes), emit


def _as_byte(builder: Any, flags: Any) -> Any:
    """A bit for each lane's flag. Neon has no instruction for that, so it adds up their worths."""
    if not IS_ARM:
        return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), I64)
    halves = Lanes(16).llvm
    worths = builder.select(flags, halves([1 << lane for lane in range(LANES)]), halves(None))
    shape, name = ir.FunctionType(I32, [halves]), "llvm.aarch64.neon.uaddv.i32.v8i16"
    add_up = cgutils.get_or_insert_function(builder.module, shape, name)
    return builder.zext(builder.call(add_up, [worths]), I64)


@instruction
def nonzero(_: Any, lanes: Any) -> Any:
    """A byte whose bit i says whether lane i is not zero."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _as_byte(builder, builder.icmp_unsigned("!=", args[0], lanes.llvm(None)))

    return types.int64(lanes), emit


@instruction
def nonzero_unless(_: Any, lanes: Any, vetoes: Any) -> Any:
    """`nonzero(lanes) & ~nonzero(vetoes)`, in fewer instructions."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zeros = lanes.llvm(None)
        flags = builder.and_(
            builder.icmp_unsigned("!=", args[0], zeros), builder.icmp_unsigned("==", args[1], zeros)
        )
        return _as_byte(builder, flags)

    return types.int64(lanes, lanes), emit


@instruction
def popcounts(_: Any, lanes: Any) -> Any:
    """The number of set bits in each lane."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        shape = ir.FunctionType(lanes.llvm, [lanes.llvm])
        name = f"llvm.ctpop.v{LANES}i{lanes.bits}"
        return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), args)

    return lanes(lanes), emit


_CHOSEN_FIRST = bytearray(
    lane
    for chosen in range(1 << LANES)
    for lane in sorted(range(LANES), key=lambda lane: not chosen >> lane & 1)
)


def _chosen_first(builder: Any, chosen: Any, lanes: Lanes) -> Any:
    if (orders := builder.module.globals.get("chosen_first")) is None:
        table = ir.ArrayType(ir.IntType(8), len(_CHOSEN_FIRST))
        orders = ir.GlobalVariable(builder.module, table, "chosen_first")
        orders.linkage, orders.global_constant = "internal", True
        orders.initializer = table(_CHOSEN_FIRST)
    orders = builder.bitcast(orders, Lanes(8).llvm.as_pointer())
    return builder.zext(builder.load(builder.gep(orders, [chosen]), align=1), lanes.llvm)


@instruction
def positions(_: Any, chosen: Any) -> Any:
    """The positions of the set bits of a byte, lowest first, in 32-bit lanes."""
    lanes = Lanes(32)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _chosen_first(builder, args[0], lanes)

    return lanes(types.int64), emit


@instruction
def pack(_: Any, lanes: Any, chosen: Any) -> Any:
    """The lanes whose bits are set in the byte `chosen`, moved to the front in order."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values, chosen = args
        if IS_ARM:
            return _look_up_bytes(builder, lanes, values, _chosen_first(builder, chosen, lanes))
        order = _chosen_first(builder, chosen, Lanes(32))
        if lanes.bits == 32:
            return _shuffle(builder, values, order)
        # AVX2 shuffles only 32-bit lanes, so the halves go apart.
        low, high = (
            _shuffle(builder, builder.trunc(part, order.type), order)
            for part in (values, builder.lshr(values, lanes.llvm([32] * LANES)))
        )
        in_turn = _numbers(lane + half for lane in range(LANES) for half in (0, LANES))
        return builder.bitcast(builder.shuffle_vector(low, high, in_turn), lanes.llvm)

    return lanes(lanes, types.int64), emit


def _has_avx2() -> bool:
    """Whether Numba may use AVX2: on this processor, or by NUMBA_CPU_FEATURES."""
    features = host_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
    return bool(config.ENABLE_AVX) and "+avx2" in features.split(",")


def _numbers(items: Iterable[int]) -> Any:
    listed = list(items)
    return ir.VectorType(I32, len(listed))(listed)


def _shuffle(builder: Any, values: Any, order: Any) -> Any:
    """`values[order]`. LLVM does not always see that AVX2 has an instruction for it."""
    if _has_avx2():
        shape = ir.FunctionType(values.type, [values.type] * 2)
        permute = cgutils.get_or_insert_function(builder.module, shape, "llvm.x86.avx2.permd")
        return builder.call(permute, [values, order])
    shuffled = values.type(ir.Undefined)
    for lane in map(I32, range(LANES)):
        value = builder.extract_element(values, builder.extract_element(order, lane))
        shuffled = builder.insert_element(shuffled, value, lane)
    return shuffled


def _look_up_bytes(builder: Any, lanes: Lanes, values: Any, order: Any) -> Any:
    """`values[order]` by Neon's table lookup, which LLVM does not choose by itself.

    It takes bytes, 16 to a register. With lanes of 4 bytes, lane 2 is the bytes 8, 9, 10 and 11.
    """
    width, register = lanes.bits // 8, ir.VectorType(ir.IntType(8), 16)
    whole = ir.VectorType(register.element, width * LANES)

    def registers(vector: Any) -> list[Any]:
        starts = range(0, whole.count, 16)
        return [
            builder.shuffle_vector(vector, vector, _numbers(range(at, at + 16))) for at in starts
        ]

    order = builder.bitcast(builder.mul(order, lanes.llvm([width] * LANES)), whole)
    firsts = _numbers(byte - byte % width for byte in range(whole.count))
    within = whole([byte % width for byte in range(whole.count)])
    places = builder.add(builder.shuffle_vector(order, order, firsts), within)
    table = registers(builder.bitcast(values, whole))
    shape = ir.FunctionType(register, [register] * (len(table) + 1))
    name = f"llvm.aarch64.neon.tbl{len(table)}.v16i8"
    look_up = cgutils.get_or_insert_function(builder.module, shape, name)
    parts = [builder.call(look_up, [*table, some]) for some in registers(places)]
    while len(parts) > 1:
        both = _numbers(range(2 * parts[0].type.count))
        parts = [
            builder.shuffle_vector(*parts[at : at + 2], both) for at in range(0, len(parts), 2)
        ]
    return builder.bitcast(parts[0], lanes.llvm)


@instruction
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to bring `array.flat[index]` into the cache. The index need not be valid."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        data = cgutils.create_struct_proxy(array)(context, builder, value=args[0]).data
        byte = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, I32, I32, I32])
        hint = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        builder.call(hint, [byte, I32(0), I32(3), I32(1)])

    return (types.void(array, types.int64), emit) if is_flat(array) else None


@instruction
def clear(_: Any, array: Any, index: Any) -> Any:
    """`array.flat[index : index + 8] = 0`, unchecked."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vector = Lanes(array.dtype.bitwidth).llvm
        start = address(context, builder, array, *args)
        builder.store(vector(None), builder.bitcast(start, vector.as_pointer()), align=1)

    return (types.void(array, types.int64), emit) if is_flat(array) else None


def aligned(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line, so that no vector straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    room = np.zeros(size + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][:size].view(dtype).reshape(shape)


def _spread(builder: Any, lanes: Lanes, scalar: Any) -> Any:
    scalar = builder.trunc(scalar, lanes.llvm.element)
    first = builder.insert_element(lanes.llvm(ir.Undefined), scalar, I32(0))
    return builder.shuffle_vector(first, first, ir.VectorType(I32, LANES)(None))


def _define(symbol: Callable[..., Any], opcode: str) -> None:
    """Make an operator one instruction. Numba's `overload` would compile a function for it."""

    def result(left: Any, right: Any) -> Any:
        fits = isinstance(left, Lanes) and (right == left or isinstance(right, types.Integer))
        return left if fits else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        (left, right), other = signature.args, args[1]
        if right != left:
            other = _spread(builder, left, context.cast(builder, other, right, types.int64))
        return getattr(builder, opcode)(args[0], other)

    type_callable(symbol)(lambda _: result)
    lower_builtin(symbol, Lanes, Lanes)(emit)
    lower_builtin(symbol, Lanes, types.Integer)(emit)


_define(operator.and_, "and_")
_define(operator.or_, "or_")
_define(operator.xor, "xor")
_define(operator.add, "add")
_define(operator.sub, "sub")
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
