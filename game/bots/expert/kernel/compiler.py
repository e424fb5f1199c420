"""How functions and records are declared to Numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast, get_type_hints

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

CACHE_LINE = 64

# Sums may be reordered, so that they run in vector registers, and division needs no check.
_OPTIONS: dict[str, Any] = {"fastmath": {"reassoc", "nsz", "nnan"}, "error_model": "numpy"}


def entry_point(function: Function) -> Function:
    """Called from Python, and runs without the GIL."""
    options: dict[str, Any] = {"nogil": True, "no_cfunc_wrapper": True, **_OPTIONS}
    return cast(Function, numba.njit(**options)(function))


def compiled(function: Function) -> Function:
    """Called from other compiled functions. It allocates nothing, so it counts no references."""
    # PRIVATE: Numba has no other name for that. tests/game/bots/test_compiler.py watches it.
    return register_jitable(_nrt=False, forceinline=True, **_OPTIONS)(function)


def layout(record: type) -> np.dtype[np.record]:
    """A class's fields as a C struct: 64-bit integers, unless `Annotated` with a type and shape."""
    hints = get_type_hints(record, include_extras=True)
    fields = [(name, *getattr(hint, "__metadata__", [np.int64])) for name, hint in hints.items()]
    return cast("np.dtype[np.record]", np.dtype((np.record, fields), align=True))


def blank(record_layout: np.dtype[np.record]) -> Any:
    """A record of zeros. It starts on a cache line, so that no vector load straddles two."""
    memory = np.zeros(record_layout.itemsize + CACHE_LINE, np.uint8)
    return np.frombuffer(memory, record_layout, count=1, offset=-memory.ctypes.data % CACHE_LINE)[0]


def _declare_copy(typing_context: Any, source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        one = context.get_constant(numba.types.intp, 1)
        cgutils.raw_memcpy(builder, arguments[1], arguments[0], one, source.size)  # type: ignore[no-untyped-call]

    return numba.types.void(source, source), generate


copy_record = cast(Callable[[Any, Any], None], intrinsic(_declare_copy))
