"""Compile the units of a large kernel apart, and let the kernel call them by address.

Numba optimises a helper again in every function that leads to it, which is most of the time of
compiling a deep kernel. A *unit* is optimised once. Python chooses the units, so one that a search
does not use is not compiled at all.
"""

import inspect
from functools import cache
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba import types

from lexigrid.compiled.bits import I64, instruction
from lexigrid.compiled.cache import Function, KernelFolder
from lexigrid.compiled.kernels import F, checked, in_our_cache
from lexigrid.compiled.references import by_reference

T = TypeVar("T", bound=tuple[Any, ...])

_folders: dict[Function, KernelFolder] = {}
_compiled: list[Any] = []
"""An address is good while its function lives."""


def unit(function: F) -> F:
    """Mark a function that takes some references and then integers, and returns an integer."""
    _folders[function] = KernelFolder(function)
    return function


def link(units: T, *references: Any) -> T:
    """Compile a named tuple of units for these references. A kernel can then `call` its fields.

    A unit that is None gets the address 0.
    """
    kinds = tuple(reference.type for reference in references)
    fields: Any = type(units)
    addresses = (_address(function, kinds) if function else 0 for function in units)
    return cast(T, by_reference(fields(*addresses)))


@instruction
def call(_: Any, address: Any, *given: Any) -> Any:
    """Run a linked unit. Nothing checks that the arguments are those that it takes."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = [builder.extract_value(args[1], place) for place in range(len(given))]
        shape = ir.FunctionType(I64, [value.type for value in values])
        return builder.call(builder.inttoptr(args[0], shape.as_pointer()), values)

    return types.int64(types.int64, types.StarArgTuple.from_types(given)), emit


@cache
def _address(function: Function, references: tuple[Any, ...]) -> int:
    integers = [types.int64] * (len(inspect.signature(function).parameters) - len(references))
    with checked(_folders[function]), in_our_cache():
        compile_ = numba.cfunc(types.int64(*references, *integers), cache=True, error_model="numpy")
        _compiled.append(compiled := compile_(function))
        _folders[function].seal()
    return int(compiled.address)
