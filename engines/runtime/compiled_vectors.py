"""The functions of `engines.vectors` as machine code, which works on many numbers with one instruction."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from engines import vectors
from engines.vectors import WIDTH

MACHINE_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class VectorType(types.Type):  # type: ignore[misc]
    """Tells Numba that a value is a MACHINE_VECTOR."""


VECTOR = VectorType("vector")
register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, MACHINE_VECTOR))


def _pick(builder: Any, vector: Any, places: list[int]) -> Any:
    """A new vector of the numbers at these places."""
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(places))(places))


def _repeat(builder: Any, number: Any) -> Any:
    first_only = builder.insert_element(MACHINE_VECTOR(ir.Undefined), number, ir.IntType(32)(0))
    return _pick(builder, first_only, [0] * WIDTH)


@intrinsic  # type: ignore[untyped-decorator]
def _row(_context: Any, matrix: Any, _index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        numbers = context.make_array(matrix)(context, builder, values[0]).data
        rows = builder.bitcast(numbers, MACHINE_VECTOR.as_pointer())
        return builder.load(builder.gep(rows, [values[1]]), align=4)

    return (VECTOR(matrix, types.int64), generate) if matrix.dtype == types.float32 else None


@intrinsic  # type: ignore[untyped-decorator]
def _add_scaled(_context: Any, _vector: Any, _factor: Any, _other: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        vector, factor, other = values
        return builder.fadd(vector, builder.fmul(_repeat(builder, factor), other))

    return VECTOR(VECTOR, types.float32, VECTOR), generate


@intrinsic  # type: ignore[untyped-decorator]
def _clip(_context: Any, _vector: Any, _lowest: Any, _highest: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        vector, lowest, highest = values[0], _repeat(builder, values[1]), _repeat(builder, values[2])
        vector = builder.select(builder.fcmp_ordered(">", vector, lowest), vector, lowest)
        return builder.select(builder.fcmp_ordered("<", vector, highest), vector, highest)

    return VECTOR(VECTOR, types.float32, types.float32), generate


@intrinsic  # type: ignore[untyped-decorator]
def _multiply(_context: Any, _vector: Any, _other: Any) -> Any:
    return VECTOR(VECTOR, VECTOR), lambda _c, builder, _s, values: builder.fmul(*values)


@intrinsic  # type: ignore[untyped-decorator]
def _total(_context: Any, _vector: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        vector = values[0]
        while half := vector.type.count // 2:
            places = list(range(2 * half))
            vector = builder.fadd(
                _pick(builder, vector, places[:half]), _pick(builder, vector, places[half:])
            )
        return builder.fpext(builder.extract_element(vector, ir.IntType(32)(0)), ir.DoubleType())

    return types.float64(VECTOR), generate


COMPILED_VECTOR_FUNCTIONS: dict[object, Any] = {
    vectors.row: _row,
    vectors.add_scaled: _add_scaled,
    vectors.clip: _clip,
    vectors.multiply: _multiply,
    vectors.total: _total,
}
