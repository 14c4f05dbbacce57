"""Pass a kernel a named tuple of many arrays as one pointer.

Numba passes a tuple by value, and an array is seven values or more. So a helper that takes two
tuples of twenty arrays has some 300 arguments, and compiling spends most of its time on them.
A `Reference` holds each array's address and shape in one table, and a kernel reads from it only
the fields that it names.
"""

from functools import cache, reduce
from typing import Any, TypeVar, cast

import numpy as np
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_getattr_generic,
    models,
    register_model,
    typeof_impl,
    unbox,
)

from lexigrid.compiled.bits import I64
from lexigrid.storage.hashes import value_hash

T = TypeVar("T", bound=tuple[Any, ...])

Field = tuple[str, str, int]
"""A name, the type of an array's elements, and its number of dimensions: 0 for a number."""


def by_reference(fields: T) -> T:
    """In a kernel, the result stands for the tuple. It may hold arrays, integers and booleans."""
    return cast(T, Reference(fields))


def renew(reference: T, name: str) -> T:
    """Give a field a new array like its old one, between two calls. Returns the fields."""
    held = cast(Reference, reference)
    array = np.empty_like(getattr(held.fields, name))
    held.table[held.type.places[name]] = array.ctypes.data
    held.fields = held.fields._replace(**{name: array})
    return cast(T, held.fields)


class Reference:
    def __init__(self, fields: Any) -> None:
        self.fields = fields  # The table's addresses are good while these arrays live.
        table, kinds = [], []
        for name, value in fields._asdict().items():
            if not isinstance(value, np.ndarray):
                table.append(int(value))
                kinds.append((name, "int64", 0))
            elif value.flags.c_contiguous:
                table += [value.ctypes.data, *value.shape]
                kinds.append((name, value.dtype.name, value.ndim))
            else:
                raise TypeError(f"the elements of {name} must lie one after another.")
        self.table = np.array(table, np.int64)
        self.address = self.table.ctypes.data
        self.type = _type_of(tuple(kinds))


class ReferenceType(types.Type):  # type: ignore[misc]
    def __init__(self, fields: tuple[Field, ...]) -> None:
        self.places: dict[str, int] = {}
        self.types: dict[str, Any] = {}
        place = 0
        for name, element, dimensions in fields:
            kind = from_dtype(np.dtype(element))
            self.types[name] = types.Array(kind, dimensions, "C") if dimensions else kind
            self.places[name], place = place, place + 1 + dimensions
        super().__init__(name=f"Reference({value_hash(fields)})")


_type_of = cache(ReferenceType)
register_model(ReferenceType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, I64.as_pointer())
)


class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = ReferenceType

    def generic_resolve(self, kind: ReferenceType, name: str) -> Any:
        return kind.types.get(name)


def _unbox(kind: ReferenceType, reference: Any, unboxing: Any) -> Any:
    python = unboxing.pyapi
    address = python.object_getattr_string(reference, "address")
    pointer = unboxing.builder.bitcast(python.long_as_voidptr(address), I64.as_pointer())
    python.decref(address)
    return NativeValue(pointer)


def _read_field(context: Any, builder: Any, kind: ReferenceType, table: Any, name: str) -> Any:
    def entry(offset: int) -> Any:
        value = builder.load(builder.gep(table, [I64(kind.places[name] + offset)], inbounds=True))
        # No store changes the table, so LLVM may read an entry once, outside every loop.
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    field = kind.types[name]
    if not isinstance(field, types.Array):
        return entry(0)
    array = cgutils.create_struct_proxy(field)(context, builder)  # Nothing counts its references.
    shape = [entry(1 + dimension) for dimension in range(field.ndim)]
    strides = [I64(field.dtype.bitwidth // 8)]
    for size in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], size))
    array.data = builder.inttoptr(entry(0), array.data.type)
    array.shape = cgutils.pack_array(builder, shape)
    array.strides = cgutils.pack_array(builder, strides)
    array.nitems, array.itemsize = reduce(builder.mul, shape), strides[-1]
    return array._getvalue()


typeof_impl.register(Reference)(lambda reference, _: reference.type)
infer_getattr(_FieldTypes)
unbox(ReferenceType)(_unbox)
lower_getattr_generic(ReferenceType)(_read_field)
