"""Runs a file's imports, definitions and assignments, one at a time, and leaves out its game loop.

The files beside it that it imports are loaded in the same way.
"""

import ast
import builtins
import math
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from inspect import isfunction, unwrap
from math import inf
from pathlib import Path
from time import perf_counter
from types import CodeType, ModuleType
from typing import Any

from engines.traced.failure import FileError
from engines.traced.running.forms import attributes_of
from engines.traced.running.guard import Guard
from engines.traced.running.outline import Definition, Outline, imported_names, names_assigned, names_called
from engines.traced.running.stand_ins import WINDOW_MODULES, StandIn, StandInModule
from engines.traced.source import parse, read_source

STATEMENT_SECONDS = 10.0
IMPORT_SECONDS = 60.0
QUICK_SECONDS = 0.3  # a file that loads so quickly is loaded again for each search
USUAL_ANSWERS = ("X", "3", "1", "y")
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


class LoadedFile(MetaPathFinder, Loader):
    """Raises FileError if the file cannot be read. A statement that fails is only noted, in `problems`."""

    def __init__(self, path: Path, guard: Guard) -> None:
        self.path, self.guard = path, guard
        self.sources: dict[str, str] = {}  # by path: the file, and the neighbours that it imports
        self.modules: dict[str, ModuleType] = {}  # by path
        self.problems: list[FileError] = []
        self.missing: set[str] = set()  # modules that are not installed, and were replaced by stand-ins
        self.seconds = 0.0  # that the last `run` took, without its imports, which are quick the next time
        self._trees: dict[str, ast.Module] = {}
        self._statements: dict[str, list[tuple[ast.stmt, CodeType]]] = {}
        self._read(path)
        self.outline = Outline(self._trees)
        sys.meta_path.insert(0, self)
        sys.argv = [str(path)]

    @property
    def module(self) -> ModuleType:
        return self.modules[str(self.path)]

    def run(self) -> None:
        """Each call gives new modules, with nothing remembered from earlier searches."""
        started, importing = perf_counter(), 0.0
        for old in self.modules.values():
            sys.modules.pop(old.__name__, None)
        self.modules, self.problems = {}, []
        module = self.modules[str(self.path)] = ModuleType(self._module_name())
        module.__file__ = str(self.path)
        sys.modules[module.__name__] = module
        for statement, code in self._statements_of(str(self.path)):
            began = perf_counter()
            try:
                with self.guard.limits(IMPORT_SECONDS if _imports(statement) else STATEMENT_SECONDS):
                    self._execute(statement, code, module)
            except FileError as error:
                if error.kind in ("syntax", "time", "memory"):
                    raise
                self.problems.append(error)
            importing += perf_counter() - began if _imports(statement) else 0
        for code in self._late_globals:
            self._set_late_global(code, module)
        self.seconds = perf_counter() - started - importing

    @cached_property
    def _late_globals(self) -> list[CodeType]:
        """The first assignment to each global that is needed, but is set only once a game has begun."""
        tree, outline, found = self._trees[str(self.path)], self.outline, []
        known = {*self.variables(), *vars(builtins)}
        declared = {name for node in outline.walk() if isinstance(node, ast.Global) for name in node.names}
        wanted = (outline.free | declared) - known
        assignments = [node for node in ast.walk(tree) if isinstance(node, ast.Assign)]
        assignments.sort(key=lambda node: node.lineno)
        for node in reversed(assignments):  # with what they are worked out from
            if names_assigned(node) & wanted:
                wanted |= {each.id for each in ast.walk(node.value) if isinstance(each, ast.Name)} - known
        for node in assignments:
            if names_assigned(node) & wanted and not outline.reach_of(node) & (outline.searching | {"open"}):
                wanted -= names_assigned(node)
                found.append(compile(ast.Module([node], []), str(self.path), "exec"))
        return found

    def _set_late_global(self, code: CodeType, module: ModuleType) -> None:
        """Run one such assignment. If it asks, as in `human = input("X or O? ")`, try the usual answers."""
        for answer in USUAL_ANSWERS:
            self.guard.answers = iter([answer] * 3)
            try:
                with suppress(FileError), self.guard.limits(1.0):
                    exec(code, vars(module))
                    return
            finally:
                self.guard.answers = iter(())

    def clear_caches(self) -> None:
        """Empty its caches, so that a search does not depend on those before it."""
        if self.seconds < QUICK_SECONDS and self.has_mutable_state:
            self.run()
        for value in self._definitions():
            if hasattr(type(value), "cache_clear"):
                value.cache_clear()

    @cached_property
    def has_mutable_state(self) -> bool:
        """Whether it has a global, a class variable or a default value that a search could change."""
        defaults = [each for f in self._definitions() if isfunction(f) for each in f.__defaults__ or ()]
        closures = any(isfunction(each) and each.__closure__ for each in self._definitions())
        values = (*self._definitions(), *defaults)
        has_global = any(isinstance(node, ast.Global) for node in self.outline.walk())
        return (
            closures
            or has_global
            or any(isinstance(v, dict | set | list) or attributes_of(v) for v in values)
        )

    def variables(self) -> dict[str, Any]:
        """The globals of the file, and of its neighbours where it has none of that name."""
        modules = reversed(self.modules.values())
        return {name: value for each in modules for name, value in vars(each).items() if name[:2] != "__"}

    def evaluate(self, expression: str, variables: dict[str, Any] | None = None) -> Any:
        """Run an expression in the file's namespace. Call this within the guard's limits."""
        given = variables or {}
        usual = {"inf": inf, "math": math, "stand_in": StandIn(), "player": given.get("mover")}
        return eval(_compiled(expression), usual | {"state": given.get("board")} | self.variables() | given)

    def code_objects(self) -> Iterator[CodeType]:
        """Of every function in the file and its neighbours."""
        for statements in self._statements.values():
            for _, code in statements:
                yield from code_within(code)
        if str(self.path) not in self._statements:  # a plug-in, which was run whole
            for value in self._definitions():
                function = unwrap(value) if callable(value) else None
                if isfunction(function) and function.__code__.co_filename in self.sources:
                    yield from (function.__code__, *code_within(function.__code__))

    def _definitions(self) -> Iterator[Any]:
        own = {each.__name__ for each in self.modules.values()}
        for value in self.variables().values():
            yield value
            if isinstance(value, type) and value.__module__ in own:
                yield from (member for name, member in vars(value).items() if name[:2] != "__")

    # Python's import system calls these three.

    def find_spec(
        self, fullname: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        top = fullname.partition(".")[0]
        if top in WINDOW_MODULES or top in self.missing:
            return ModuleSpec(fullname, self, is_package=True)
        if top in sys.stdlib_module_names:
            return None
        spec = PathFinder.find_spec(fullname, path or [str(self.path.parent)])
        if spec and spec.origin and spec.origin.endswith(".py") and self._is_neighbour(spec.origin, top):
            spec.loader = self
            return spec
        is_plain_folder = spec and not spec.origin and not path and not PathFinder.find_spec(fullname)
        return spec if is_plain_folder else None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return None if spec.origin else StandInModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        if isinstance(module, StandInModule):
            return
        file = str(module.__file__)
        self._read(Path(file))
        self.modules[file] = module
        for statement, code in self._statements_of(file):
            try:
                self._execute(statement, code, module)
            except SyntaxError:
                raise
            except (Exception, SystemExit) as error:
                self.problems.append(self.guard.explain(error))

    def _is_neighbour(self, file: str, top: str) -> bool:
        is_ours = top in ("engines", "gameui")
        return not is_ours and any(
            Path(file).is_relative_to(self.path.parent / n) for n in (top, f"{top}.py")
        )

    def _module_name(self) -> str:
        """Its own name, so that a neighbour can import it back, unless a real module has that."""
        name = self.path.stem
        is_free = name.isidentifier() and name not in sys.modules and name not in sys.stdlib_module_names
        return name if is_free and name not in ("chess", "numpy", *WINDOW_MODULES) else "searched_file"

    def _read(self, path: Path) -> None:
        """Neighbours are read before anything runs, to know which statements would start a search."""
        if (file := str(path)) in self._trees:
            return
        self.guard.own_files.add(file)
        self.sources[file] = read_source(path)
        self._trees[file] = tree = parse(self.sources[file], path)
        for node in ast.walk(tree):
            if isinstance(node, ast.ExceptHandler) and _catches_everything(node):  # it would swallow a Stop
                node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
            elif (
                isinstance(node, ast.ImportFrom) and node.level and not (path.parent / "__init__.py").exists()
            ):
                node.level = 0 if node.module else node.level
            for name in imported_names(node):
                for folder in {self.path.parent, path.parent}:
                    neighbour = folder.joinpath(*name.split(".")).with_suffix(".py")
                    top = name.partition(".")[0]
                    if (
                        top not in sys.stdlib_module_names
                        and top not in WINDOW_MODULES
                        and neighbour.is_file()
                    ):
                        with suppress(FileError):  # it is reported if the import is ever run
                            self._read(neighbour)

    def _statements_of(self, file: str) -> list[tuple[ast.stmt, CodeType]]:
        if file not in self._statements:
            body = self._trees[file].body
            futures = [
                each for each in body if isinstance(each, ast.ImportFrom) and each.module == "__future__"
            ]
            try:
                self._statements[file] = [
                    (each, compile(ast.Module([*futures, each], []), file, "exec", dont_inherit=True))
                    for each in self._wanted(body)
                ]
            except SyntaxError as error:  # such as a `return` outside a function
                raise self.guard.explain(error) from None
        return self._statements[file]

    def _wanted(self, body: list[ast.stmt]) -> Iterator[ast.stmt]:
        """The top-level statements to run: all but those that would start a game."""
        assigned: set[str] = set()
        for statement in body:
            if isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test):
                # Its functions may read globals that are only set here.
                inner = (each for each in statement.body if isinstance(each, ASSIGNMENTS + DEFINITIONS))
                yield from self._wanted([each for each in inner if not names_assigned(each) & assigned])
            elif isinstance(statement, DEFINITIONS) or not self._starts_game(statement):
                assigned |= names_assigned(statement)
                yield statement

    def _starts_game(self, statement: ast.stmt) -> bool:
        if any(isinstance(each, Definition) for each in ast.walk(statement)):  # under `if` or `try`
            return isinstance(statement, ast.While)
        if self.outline.plays(statement) or any(isinstance(each, ast.While) for each in ast.walk(statement)):
            return True
        called = self.outline.reach_of(statement)
        if called & {"system", "Popen", "sleep"}:
            return not isinstance(statement, ASSIGNMENTS)
        loops = (each for each in self.outline.functions if each.name in called)
        return not isinstance(statement, ASSIGNMENTS) and any(_has_event_loop(each.node) for each in loops)

    def _execute(self, statement: ast.stmt, code: CodeType, module: ModuleType) -> None:
        if isinstance(statement, ast.Import | ast.ImportFrom) and not getattr(statement, "level", 0):
            tops = {name.partition(".")[0] for name in imported_names(statement)}
            self.missing |= {top for top in tops if top not in sys.modules and not find_spec(top)}
            if statement.names[0].name == "*" and tops & (self.missing | WINDOW_MODULES):
                self._add_starred_stand_ins(module)
        exec(code, vars(module))

    def _add_starred_stand_ins(self, module: ModuleType) -> None:
        """`from tkinter import *` may have defined any class that the file uses and does not define."""
        tree = self._trees[str(module.__file__)]
        bases = {ast.unparse(base) for n in ast.walk(tree) if isinstance(n, ast.ClassDef) for base in n.bases}
        for name in (names_called(tree) | bases) - set(sys.modules["builtins"].__dict__):
            if name[0].isupper():
                vars(module).setdefault(name, StandIn())


@cache
def _compiled(expression: str) -> CodeType:
    return compile(expression, "<call>", "eval")


def code_within(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from code_within(constant)


def _imports(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _catches_everything(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or ast.unparse(handler.type) == "BaseException"


def _has_event_loop(function: Definition) -> bool:
    loops = (each for each in ast.walk(function) if isinstance(each, ast.While))
    return any("event" in ast.unparse(each) or ast.unparse(each.test) in ("True", "1") for each in loops)
