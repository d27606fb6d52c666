"""A search's working memory, declared once and laid out to suit whatever runs it.

Uncompiled code gets an ordinary object with lists, which is what Python is quickest with. Compiled
code gets one C struct: a single pointer to pass around, and no reference counts to keep.
"""

import ctypes
import mmap
import sys
from array import array
from collections.abc import Callable, MutableSequence, Sequence
from dataclasses import dataclass
from functools import cache
from types import CodeType
from typing import Any, TypeVar, cast, get_type_hints

Ints = MutableSequence[int]
Floats = MutableSequence[float]
Rows = Sequence[Ints]
FloatRows = Sequence[Floats]
Bytes = int  # a file that is mapped into memory: get one from `shared_bytes`, and read it with `byte_at`

C_TYPES: dict[object, Any] = {
    bool: ctypes.c_bool,
    int: ctypes.c_int64,
    float: ctypes.c_double,
    "b": ctypes.c_int8,
    "h": ctypes.c_int16,
    "i": ctypes.c_int32,
    "q": ctypes.c_int64,
    "f": ctypes.c_float,
    "d": ctypes.c_double,
}
LONGEST_LIST = 50_000  # a longer column is too slow to create as a list, and too big


class Struct:
    """Base of a set of annotated fields: numbers, columns, rows and other structs. All start at zero."""


S = TypeVar("S", bound=Struct)
F = TypeVar("F", bound=Callable[..., Any])
NOT_INLINED: set[CodeType] = set()


@dataclass(frozen=True)
class GameSizes:
    """The widths of rows that depend on the game."""

    state: int
    moves: int


@dataclass(frozen=True)
class ArrayField:
    typecode: str
    length: int
    width: int | str | None = None  # a number, or the name of a field of GameSizes

    def row_width(self, sizes: GameSizes) -> int | None:
        return getattr(sizes, self.width) if isinstance(self.width, str) else self.width


def column(typecode: str, length: int) -> Any:
    """Declare a fixed-length column; `typecode` is as in the `array` module."""
    return ArrayField(typecode, length)


def rows(length: int, width: int | str) -> Any:
    """Declare rows of integers, each as wide as a number, a "state" or a list of "moves"."""
    return ArrayField("q", length, width)


def float_rows(length: int, width: int) -> Any:
    """Declare rows of 32-bit floats. `numpy.asarray` gives a matrix that shares their memory."""
    return ArrayField("f", length, width)


def shortened(struct: type[S], length: int) -> Any:
    """The same kind of struct, with so many entries in each column."""
    columns = {
        name: kind for name, kind in _fields(cast(Any, struct)).items() if isinstance(kind, ArrayField)
    }
    return type(
        struct.__name__, (struct,), {name: column(kind.typecode, length) for name, kind in columns.items()}
    )


def not_inlined(function: F) -> F:
    """For a long function. Compiling copies any other into each of its callers, which takes time."""
    NOT_INLINED.add(function.__code__)
    return function


def prefetch(column: Ints | Floats, index: int) -> None:
    """A hint that this entry will soon be read. Compiled, it has the processor start to fetch it."""


def shared_bytes(file: mmap.mmap, compiled: bool) -> Bytes:
    """Compiled code is given the file's address, so the file must stay open for as long as that runs."""
    if not compiled:
        return cast(Bytes, file)
    import numpy as np  # slow to import, but Numba has already done so

    return int(np.frombuffer(file, np.uint8).ctypes.data)


def byte_at(file: Bytes, index: int) -> int:
    return cast(bytes, file)[index]


def new_object(struct: type[S], sizes: GameSizes) -> S:
    """A struct for uncompiled code."""
    instance = struct()
    for name, kind in _fields(cast(Any, struct)).items():
        if isinstance(kind, ArrayField):
            setattr(instance, name, _new_array(kind, sizes))
        else:
            setattr(instance, name, new_object(kind, sizes) if issubclass(kind, Struct) else kind())
    return instance


def new_c_struct(struct: type[S], sizes: GameSizes) -> S:
    """A struct for compiled code. Python reads and writes it under the same names."""
    layout = c_layout(cast(Any, struct), sizes)
    return cast(S, layout.from_buffer(_zeroed_memory(ctypes.sizeof(layout))))


def trimmed_copy(struct: type[S], original: S, length: int) -> S:
    """The first entries of each column, so that the memory of the original can be freed."""
    copy = struct()
    for name, kind in _fields(cast(Any, struct)).items():
        value = getattr(original, name)
        setattr(copy, name, array(kind.typecode, value[:length]) if isinstance(kind, ArrayField) else value)
    return copy


@cache
def c_layout(struct: Any, sizes: GameSizes) -> type[ctypes.Structure]:
    members = []
    for name, kind in _fields(struct).items():
        if isinstance(kind, ArrayField):
            width = kind.row_width(sizes)
            element = C_TYPES[kind.typecode]
            members.append((name, (element * width if width else element) * kind.length))
        else:
            members.append((name, c_layout(kind, sizes) if issubclass(kind, Struct) else C_TYPES[kind]))
    return type(struct.__name__, (ctypes.Structure,), {"_fields_": members})


@cache
def _fields(struct: Any) -> dict[str, Any]:
    return {name: getattr(struct, name, hint) for name, hint in get_type_hints(struct).items()}


def _new_array(field: ArrayField, sizes: GameSizes) -> Any:
    if width := field.row_width(sizes):
        if field.typecode == "f":
            import numpy as np  # slow to import, and few searches have such rows

            return np.zeros((field.length, width), np.float32)
        return [[0] * width for _ in range(field.length)]
    if field.length <= LONGEST_LIST and field.typecode != "f":  # a list would not round to 32 bits
        return [0.0 if field.typecode == "d" else 0] * field.length
    memory: Any = memoryview(_zeroed_memory(field.length * ctypes.sizeof(C_TYPES[field.typecode])))
    return memory.cast(field.typecode)


def _zeroed_memory(size: int) -> mmap.mmap:
    # The system hands over each page when it is first used, so a small search stays small.
    # Windows still counts all of it against its limit at once, and copy-on-write memory twice.
    return mmap.mmap(-1, size, access=mmap.ACCESS_WRITE if sys.platform == "win32" else mmap.ACCESS_COPY)
