"""The one vector instruction that only the symmetric kernel needs."""

from typing import Any

from llvmlite import ir
from numba import types

from lexigrid.compiled.bits import instruction
from lexigrid.compiled.simd import LANES, Lanes


@instruction
def bits_at(_: Any, mask: Any, letters: Any) -> Any:
    """`mask >> letter` for each of eight letters, so that bit 0 says whether the mask has it."""
    wide = Lanes(64)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(wide.llvm(ir.Undefined), args[0], ir.IntType(32)(0))
        masks = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))
        return builder.lshr(masks, builder.zext(args[1], wide.llvm))

    return wide(types.int64, letters), emit
