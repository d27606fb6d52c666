"""The functions of `engines.vectors` and `matrices` as machine code that works on many numbers at once."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from engines import vectors
from engines.runtime import matrices
from engines.vectors import WIDTH

MACHINE_VECTOR = ir.VectorType(ir.FloatType(), WIDTH)
BLOCK_WIDTHS = (64, 16)  # in floats: as many as fit in registers with room to work, and then the rest


class VectorType(types.Type):  # type: ignore[misc]
    """Tells Numba that a value is a MACHINE_VECTOR."""


VECTOR = VectorType("vector")
register_model(VectorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, MACHINE_VECTOR))


def _pick(builder: Any, vector: Any, places: list[int]) -> Any:
    """A new vector of the numbers at these places."""
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), len(places))(places))


def _repeat(builder: Any, number: Any, kind: Any = MACHINE_VECTOR) -> Any:
    first_only = builder.insert_element(kind(ir.Undefined), number, ir.IntType(32)(0))
    return _pick(builder, first_only, [0] * kind.count)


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


@intrinsic  # type: ignore[untyped-decorator]
def _add_rows(_context: Any, total: Any, _matrix: Any, rows: Any, factors: Any, _count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        totals, numbers, scales = (
            context.make_array(signature.args[place])(context, builder, values[place]) for place in (0, 2, 3)
        )
        matrix = builder.inttoptr(values[1], ir.FloatType().as_pointer())
        (width,) = cgutils.unpack_tuple(builder, totals.shape, 1)

        def add_block(start: Any, vector: Any) -> None:
            """For as many columns as the vector has lanes. Their sums stay in registers throughout."""

            def address(floats: Any, offset: Any) -> Any:
                return builder.bitcast(builder.gep(floats, [offset]), vector.as_pointer())

            sums = cgutils.alloca_once_value(builder, vector(None))
            with cgutils.for_range(builder, values[4]) as loop:
                row, factor = (
                    builder.load(builder.gep(each.data, [loop.index])) for each in (numbers, scales)
                )
                entries = builder.load(address(matrix, builder.add(builder.mul(row, width), start)), align=4)
                term = builder.fmul(entries, _repeat(builder, factor, vector))
                builder.store(builder.fadd(builder.load(sums), term), sums)
            target = address(totals.data, start)
            builder.store(builder.fadd(builder.load(target, align=4), builder.load(sums)), target, align=4)

        done = width.type(0)
        for lanes in BLOCK_WIDTHS:
            end = builder.and_(width, width.type(-lanes))
            with cgutils.for_range_slice(builder, done, end, width.type(lanes)) as (start, _):
                add_block(start, ir.VectorType(ir.FloatType(), lanes))
            done = end
        return context.get_dummy_value()

    assert (total.dtype, rows.dtype, factors.dtype) == (types.float32, types.int64, types.float32)
    return types.none(total, types.int64, rows, factors, types.int64), generate


COMPILED_VECTOR_FUNCTIONS: dict[object, Any] = {
    vectors.row: _row,
    vectors.add_scaled: _add_scaled,
    vectors.clip: _clip,
    vectors.multiply: _multiply,
    vectors.total: _total,
    matrices.add_rows: _add_rows,
}
