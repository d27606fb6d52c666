"""Tells a file that has not been filled in from one that is wrong."""

import ast
from collections.abc import Mapping
from contextlib import suppress

from engines.teaching.diagnosis.result import Diagnosis
from engines.traced.failure import FileError


def unfinished(sources: Mapping[str, str], error: FileError | None) -> Diagnosis | None:
    """The verdict "unfinished", if the file raised NotImplementedError or has an empty function.

    `sources` are the text of the file, and of the files beside it that it imports.
    """
    if error and error.kind == "unfinished":
        return Diagnosis("unfinished", f"It is not filled in yet: {error}", file=error.file, line=error.line)
    for file, source in sources.items():
        with suppress(SyntaxError, ValueError):
            nodes = list(ast.walk(ast.parse(source)))
            functions = [each for each in nodes if isinstance(each, ast.FunctionDef)]
            # A base class leaves a method empty for its subclasses to fill in.
            written = {each.name for each in functions if not _is_empty(each)}
            for function in functions:
                if function.name not in written and not function.name.startswith("__"):
                    message = f"It is not filled in yet: {function.name} does nothing."
                    return Diagnosis(
                        "unfinished", message, file=file, line=function.lineno, function=function.name
                    )
    return None


def _is_empty(function: ast.FunctionDef) -> bool:
    def does_nothing(statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Expr):
            return isinstance(statement.value, ast.Constant)
        text = ast.unparse(statement)
        return text in ("pass", "return", "return None") or text.startswith("raise NotImplemented")

    return not function.decorator_list and all(map(does_nothing, function.body))
