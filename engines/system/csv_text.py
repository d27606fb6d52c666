"""CSV that a spreadsheet reads as it was meant."""

import csv
import io
from codecs import BOM_UTF8
from collections.abc import Iterable

FORMULA_STARTS = ("=", "+", "-", "@")

Row = Iterable[str | float | None]


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula; after an apostrophe it is text."""
    return f"'{cell}" if cell.lstrip().startswith(FORMULA_STARTS) else cell


def csv_line(row: Row) -> bytes:
    """In UTF-8. Numbers stay numbers, text stays text, and None is an empty cell."""
    line = io.StringIO()
    csv.writer(line).writerow(map(_cell, row))
    return line.getvalue().encode(errors="replace")


def csv_bytes(rows: Iterable[Row]) -> bytes:
    """Excel reads UTF-8 only after a byte-order mark. Some programs trip on one, so ASCII gets none."""
    data = b"".join(map(csv_line, rows))
    return data if data.isascii() else BOM_UTF8 + data


def _cell(value: str | float | None) -> str:
    if isinstance(value, str):
        return as_text(value)
    return "" if value is None else str(value).removesuffix(".0")
