"""A quicker way to tell the tracer of calls and returns.

`sys.settrace` slows all of a file's code several times over. Once experiments have shown that only the search
functions matter, they are given code that reports for itself, and everything else runs at full speed:

    def minimax(board):              def minimax(board):
        ...                              _plyscope_enter()
        return best                      try:
                                             ...
                                             return _plyscope_leave(best)
                                         except BaseException:
                                             _plyscope_unwind()
                                             raise

Line numbers stay as they were.
"""

import ast
import builtins
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from types import CodeType, FunctionType

from engines.traced.running.loading import LoadedFile, code_within
from engines.traced.running.tracer import Tracer

HOOK_NAMES = ("_plyscope_enter", "_plyscope_leave", "_plyscope_unwind")
BODY = """
_plyscope_enter()
try:
    return _plyscope_leave(None)
except BaseException:
    _plyscope_unwind()
    raise
"""


class Hooks:
    """For the functions with these names. They cannot be used unless `are_possible`."""

    def __init__(self, file: LoadedFile, names: set[str]) -> None:
        # A `finally` may undo the move after `return` has reported, and a generator returns many times.
        self.are_possible = not any(
            isinstance(node, ast.Yield | ast.YieldFrom | ast.With) or getattr(node, "finalbody", None)
            for function in file.outline.functions
            if function.name in names
            for node in ast.walk(function.node)
        )
        hooked: dict[tuple[str, str, int], CodeType] = {}
        for path, tree in file.outline.trees.items() if self.are_possible else ():
            module = compile(_AddHooks(names).visit(deepcopy(tree)), path, "exec", dont_inherit=True)
            hooked |= {_place(code): code for code in code_within(module)}
        # A function that holds a search function within it must be swapped too.
        self._pairs = [
            (code, hooked[_place(code)])
            for code in file.code_objects()
            if _place(code) in hooked and any(each.co_name in names for each in (code, *code_within(code)))
        ]

    @contextmanager
    def reporting_to(self, tracer: Tracer) -> Iterator[None]:
        """Use this within `tracer.following`."""
        sys.settrace(None)
        hooked = {id(code): new for code, new in self._pairs}
        holders = gc.get_referrers(*(code for code, _ in self._pairs))
        functions = {each: each.__code__ for each in holders if isinstance(each, FunctionType)}
        vars(builtins).update(zip(HOOK_NAMES, tracer.hooks(self._pairs), strict=True))
        try:
            for function, code in functions.items():
                function.__code__ = hooked[id(code)]
            yield
        finally:
            for function, code in functions.items():
                function.__code__ = code


class _AddHooks(ast.NodeTransformer):
    def __init__(self, names: set[str]) -> None:
        self._names, self._is_hooked = names, False

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.FunctionDef:
        outer, self._is_hooked = self._is_hooked, node.name in self._names
        self.generic_visit(node)
        if self._is_hooked:
            enter, attempt = ast.parse(BODY).body
            assert isinstance(attempt, ast.Try)
            _put_on_line(enter, node.lineno)
            _put_on_line(attempt, node.lineno)
            _put_on_line(attempt.body[0], node.end_lineno or node.lineno)
            attempt.body[:0] = node.body
            node.body = [enter, attempt]
        self._is_hooked = outer
        return node

    def visit_Return(self, node: ast.Return) -> ast.Return:
        if self._is_hooked:
            call = ast.Call(ast.Name(HOOK_NAMES[1], ast.Load()), [ast.Constant(None)], [])
            _put_on_line(call, node.lineno)
            call.args, node.value = [node.value or call.args[0]], call
        return node


def _put_on_line(node: ast.AST, line: int) -> None:
    for each in ast.walk(node):
        vars(each).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)


def _place(code: CodeType) -> tuple[str, str, int]:
    return code.co_filename, code.co_qualname, code.co_firstlineno
