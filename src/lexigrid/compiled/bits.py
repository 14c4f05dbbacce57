"""Single machine instructions for kernels.

Numba turns arithmetic on mixed signed and unsigned integers into floats, and checks each signed
index for being negative. So kernels keep every scalar as an int64, and go through `get` and `put`
in those loops where the benchmark shows that check.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

I1, I32, I64 = ir.IntType(1), ir.IntType(32), ir.IntType(64)


def instruction(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's `intrinsic`, with a type."""
    made: Callable[..., Any] = intrinsic(definition)
    return made


def is_flat(array: Any) -> bool:
    """Whether a Numba type is an array of integers that lie one after another."""
    return bool(
        isinstance(array, types.Array)
        and array.layout == "C"
        and isinstance(array.dtype, types.Integer)
    )


def address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    """Emit a pointer to an element of a flat array."""
    data = cgutils.create_struct_proxy(array_type)(context, builder, value=array).data
    return builder.gep(data, [index], inbounds=True)


@instruction
def get(_: Any, array: Any, index: Any) -> Any:
    """`array.flat[index]` as an int64, unchecked."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        value = builder.load(address(context, builder, array, *args))
        return context.cast(builder, value, array.dtype, types.int64)

    return (types.int64(array, types.int64), emit) if is_flat(array) else None


@instruction
def put(_: Any, array: Any, index: Any, value: Any) -> Any:
    """`array.flat[index] = value`, unchecked, keeping the low bits that fit."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        narrowed = context.cast(builder, args[2], types.int64, array.dtype)
        builder.store(narrowed, address(context, builder, array, *args[:2]))

    return (types.void(array, types.int64, types.int64), emit) if is_flat(array) else None


@instruction
def popcount(_: Any, bits: Any) -> Any:
    """The number of set bits."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


@instruction
def lowest(_: Any, bits: Any) -> Any:
    """The position of the lowest set bit; 64 if there is none."""
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.cttz(args[0], I1(0))


@instruction
def shift_right(_: Any, bits: Any, by: Any) -> Any:
    """`bits >> by`, bringing in zeros whatever the sign."""
    signature = types.int64(types.int64, types.int64)
    return signature, lambda _c, builder, _s, args: builder.lshr(*args)
