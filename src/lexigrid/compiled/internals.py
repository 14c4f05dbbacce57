"""All that reaches into Numba's dispatcher, compiler and runtime.

These are not a public interface, so a new Numba must first pass tests/compiled/test_kernels.py.

Left alone, Numba treats every helper as a program of its own: it wraps it for Python and for C,
optimises it together with all that it calls, and emits machine code that is never run. So a helper
three calls deep is optimised four times. Here a helper stays plain LLVM code until a kernel links
it in, and only the kernel is optimised and emitted.
"""

import inspect
import logging
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from llvmlite import binding
from numba.core import codegen, compiler, entrypoints, serialize, sigutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher, cpu_target
from numba.core.runtime import rtsys
from numba.core.types.misc import unliteral

from lexigrid.compiled.cache import NOTICE, compiler_hash, folder_of, locked, read, write
from lexigrid.storage.fingerprint import code_hash
from lexigrid.storage.hashes import value_hash

Function = Callable[..., Any]

OPTIONS = {"nopython": True, "error_model": "numpy", "no_cfunc_wrapper": True}
PYTHON_WRAPPER = "_ZN7cpython"
"""How the name begins of a function through which Python calls compiled code."""

log = logging.getLogger(__name__)


class Kernel(CPUDispatcher):  # type: ignore[misc]
    """A function that is loaded from the cache, or compiled into it, when it is first called."""

    def __init__(self, function: Function, allocates: bool) -> None:
        _name_by_closure(function)
        super().__init__(function, targetoptions={**OPTIONS, "nogil": True, "_nrt": allocates})
        self._source = Path(inspect.getfile(function))
        self._code_hash = code_hash(self._source)  # Now, since the file may be edited later.

    def compile(self, signature: Any) -> Any:
        arguments = tuple(sigutils.normalize_signature(signature)[0])
        with global_compiler_lock:
            if arguments not in self.overloads:
                name = self.py_func.__qualname__.rpartition(".")[2]
                file = f"{name}-{value_hash([self.py_func.__qualname__, str(arguments)])}.kernel"
                self._load_or_compile(arguments, folder_of(self._source, self._code_hash) / file)
            return self.overloads[arguments].entry_point

    def _load_or_compile(self, arguments: tuple[Any, ...], path: Path) -> None:
        if self._load(path):
            return
        with locked(path):
            if self._load(path):
                return
            _announce()
            log.debug("Compiling %s.%s", self.py_func.__module__, self.py_func.__qualname__)
            self.targetctx.refresh()
            with _helpers_left_plain(self.targetctx.codegen()):
                super().compile(arguments)
            result = self.overloads[arguments]
            if result.library.has_dynamic_globals:
                raise TypeError(f"{self.py_func.__qualname__} holds an address: pass it instead.")
            write(serialize.dumps(result._replace(type_annotation="")._reduce()), path)

    def _load(self, path: Path) -> bool:
        if (stored := read(path)) is None:
            return False
        # Numba's own cache would first import all of its compiler. Only the runtime is needed.
        rtsys.initialize(self.targetctx)
        result = compiler.CompileResult._rebuild(self.targetctx, *pickle.loads(stored))
        self.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        self.add_overload(result)
        return True


class Helper(CPUDispatcher):  # type: ignore[misc]
    """A function for kernels to call. It counts no references, so it cannot make arrays."""

    def __init__(self, function: Function, inlined: bool) -> None:
        _name_by_closure(function)
        options = {**OPTIONS, "_nrt": False, "no_cpython_wrapper": True, "forceinline": inlined}
        super().__init__(function, targetoptions=options)

    def get_call_template(self, arguments: Any, named: Any) -> Any:
        """Compile once for all constant arguments, and not once for each. LLVM folds them later."""
        return super().get_call_template(tuple(map(unliteral, arguments)), named)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self._for_python(*arguments, **named)

    @cached_property
    def _for_python(self) -> Any:
        return CPUDispatcher(self.py_func, targetoptions={**OPTIONS, "_nrt": False})


def preload(*, compiler_too: bool) -> None:
    """Set up Numba now, so that processes forked later need not. It starts no thread."""
    with global_compiler_lock:
        entrypoints.init_all()
        rtsys.initialize(cpu_target.target_context)
        compiler_hash()
        if compiler_too:
            cpu_target.typing_context.refresh()
            cpu_target.target_context.refresh()


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """The LLVM code of one function. It is optimised and emitted only if Python can call it."""

    for_python = False

    @property
    def codegen(self) -> Any:
        if self._finalized and not self.for_python:
            return SimpleNamespace(set_env=lambda name, environment: None)
        return self._codegen

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        functions = list(self._final_module.functions)
        self.for_python = any(function.name.startswith(PYTHON_WRAPPER) for function in functions)
        if not self.for_python:
            return
        super()._optimize_functions(self._final_module)
        super()._optimize_final_module()
        # Kernels from different processes may hold different helpers of the same name.
        for function in self._final_module.functions:
            if function.linkage == binding.Linkage.linkonce_odr:
                function.linkage = binding.Linkage.internal

    def _finalize_final_module(self) -> None:
        if self.for_python:
            super()._finalize_final_module()
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> Any:
        self._ensure_finalized()
        return super().get_pointer_to_function(name) if self.for_python else 0


@contextmanager
def _helpers_left_plain(generator: Any) -> Iterator[None]:
    """Use `_Library` within the block only, since the process may have other uses for Numba."""
    before, generator._library_class = generator._library_class, _Library
    try:
        yield
    finally:
        generator._library_class = before


def _name_by_closure(function: Function) -> None:
    """Tell apart the functions that one factory makes, in the cache and in LLVM's symbols."""
    if function.__closure__:
        values = [_describe(cell) for cell in function.__closure__]
        function.__qualname__ += f"_{value_hash(values)}"


def _describe(cell: Any) -> str:
    try:
        value = cell.cell_contents
    except ValueError:  # A function that is defined later in the factory.
        return ""
    if isinstance(value, CPUDispatcher):
        return str(value.py_func.__qualname__)
    return str(serialize.dumps(value).hex())


@cache
def _announce() -> None:
    log.info(NOTICE)
