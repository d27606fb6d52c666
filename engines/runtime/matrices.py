"""The one matrix operation that a network needs inside a search.

Uncompiled code runs it with NumPy, and `compiled_vectors` has a version in vector instructions. Both add
the same 32-bit numbers in the same order, so they agree to the last bit.
"""

from typing import Any, cast

from engines.structs import Floats, Ints

Matrix = int  # a NumPy matrix that a kernel may read: get one from `shared_matrix`


def shared_matrix(matrix: Any, compiled: bool) -> Matrix:
    """Compiled code is given the matrix's address, so keep the matrix for as long as that runs."""
    assert matrix.dtype == "float32" and matrix.flags.c_contiguous
    return cast(Matrix, matrix.ctypes.data if compiled else matrix)


def add_rows(total: Floats, matrix: Matrix, rows: Ints, factors: Floats, count: int) -> None:
    """For each i below `count`, add `factors[i]` times `matrix[rows[i]]` to `total`.

    That is a vector times a matrix, where only the vector's entries that are not zero are listed.
    `total` and `factors` are columns of 32-bit floats, and `total` is as long as a row: a multiple of 16.
    """
    import numpy as np  # slow to import, and most searches never need it

    terms = cast(Any, matrix).take(rows[:count], axis=0) * np.asarray(factors)[:count, None]
    np.asarray(total)[:] += terms.sum(axis=0)
