"""Arithmetic on rows of 128 numbers, for an evaluation that is a neural network.

An evaluation has no working memory and may allocate none. So compiled code holds a vector in the
processor's registers (see `runtime.compiled_vectors`), while uncompiled code uses NumPy. Both do the same
operations on 32-bit floats in the same order, and so give the same result to the last bit.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

WIDTH = 128

Vector = Any  # WIDTH numbers. Only the functions below can work on one
Matrix = Any  # rows of WIDTH numbers, end to end: a StoredMatrix, or any array of 32-bit floats


@dataclass(frozen=True)
class StoredMatrix:
    """An array of an .npz file, with its rows end to end. It is read when first needed.

    Compiled code has it built in, and can be cached only if it takes less than a megabyte.
    """

    path: Path
    name: str
    version: int  # of the meaning of the rows. The file must have the same

    @cached_property
    def numbers(self) -> Any:
        import numpy as np  # slow to import, and most commands never need it

        with np.load(self.path, allow_pickle=False) as file:
            if file["version"] != self.version:
                raise ValueError(f"{self.path} has version {file['version']}, and not {self.version}")
            numbers = file[self.name].ravel()
        return numbers.astype(np.float32) if numbers.dtype == np.float16 else numbers

    def __getitem__(self, part: int | slice) -> Any:
        return self.numbers[part]


def row(matrix: Matrix, index: int) -> Vector:
    return matrix[index * WIDTH : (index + 1) * WIDTH]


def add_scaled(vector: Vector, factor: float, other: Vector) -> Vector:
    return vector + factor * other


def clip(vector: Vector, lowest: float, highest: float) -> Vector:
    return vector.clip(lowest, highest)


def multiply(vector: Vector, other: Vector) -> Vector:
    """Number by number."""
    return vector * other


def total(vector: Vector) -> float:
    """Adds one half to the other until one number is left: rounding depends on the order."""
    while half := len(vector) // 2:
        vector = vector[:half] + vector[half:]
    return float(vector[0])
