"""The one vector instruction that only the symmetric kernel needs."""

from typing import Any

from llvmlite import ir

from lexigrid.compiled.bits import I32, I64, address, instruction
from lexigrid.compiled.simd import LANES


@instruction
def gather(_: Any, array: Any, indexes: Any) -> Any:
    """`array[indexes]`, unchecked, for an array whose elements are as wide as the lanes."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = indexes.llvm(ir.Undefined)
        for lane in map(I32, range(LANES)):
            index = builder.zext(builder.extract_element(args[1], lane), I64)
            value = builder.load(address(context, builder, array, args[0], index))
            values = builder.insert_element(values, value, lane)
        return values

    return indexes(array, indexes), emit
