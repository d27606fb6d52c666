"""Finds the empty boards that a file makes, the marks that it may put on them, and how it plays a move."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum
from itertools import combinations, pairwise
from typing import Any

from engines.traced.failure import FileError
from engines.traced.recognising.boards import Template, blanks_of
from engines.traced.recognising.calls import CallGuesser, parameters_of, role_of
from engines.traced.running.forms import attributes_of
from engines.traced.running.grids import Grid, Shape, is_cell, shape_of
from engines.traced.running.loading import LoadedFile
from engines.traced.running.outline import FunctionOutline, name_of

SECONDS = 2.0  # for one expression
MAX_MARK_PAIRS = 6
USUAL_MARKS = (("X", "O"), ("x", "o"), ("R", "Y"), ("r", "y"), ("R", "B"), ("X", "0"), (1, 2), (1, -1))
USUAL_BLANKS = (None, " ", "", "_", "-", ".", 0)
NEW_BOARD = re.compile(r"init|start|new|empty|create|make|blank|board|state|grid", re.IGNORECASE)


def find_templates(file: LoadedFile, grid: Grid, game: str) -> list[Template]:
    found: dict[Any, Template] = {}
    for expression, name, rules in _candidates(file, game):
        with suppress(FileError), file.guard.limits(SECONDS):
            variables = {"game": file.evaluate(rules)} if rules else {}
            board = file.evaluate(expression, variables)
            for path, shape, blanks in _grids_in(board, grid, is_state=bool(rules)):
                classes, game_classes = _class_names(board), _class_names(variables.get("game"))
                new = Template(expression, path, shape, rules, classes, game_classes)
                template = found.setdefault((type(board), path, shape, blanks, game_classes), new)
                if name and not re.search("empty|init|start|blank", name, re.IGNORECASE):
                    template.global_names.add(name)
    # An object that only holds a board, as a window does, comes after the board itself.
    return sorted(found.values(), key=lambda each: (not each.game, len(each.path) > 1))


def usual_templates(file: LoadedFile, grid: Grid) -> list[Template]:
    """For a file that is only ever handed a board."""
    literals = _literals(file) | {value for value in vars(file.module).values() if is_cell(value)}
    named = [n for n, v in vars(file.module).items() if re.search("empty|blank", n, re.I) and is_cell(v)]
    blanks = named or [repr(blank) for blank in (*USUAL_BLANKS[1:], None) if blank in literals]
    rows, columns = grid[:2]
    templates = []
    for blank in blanks:
        nested = f"[[{blank}] * {columns} for _ in range({rows})]"
        templates.append(Template(nested, (), Shape("nested", columns)))
        templates.append(Template(f"[{blank}] * {grid.size}", (), Shape("flat")))
        if "numpy" in file.outline.imports:
            array = f"__import__('numpy').array({nested})"
            templates.append(Template(array, (), Shape("array", columns)))
        templates.append(Template(f"({blank},) * {grid.size}", (), Shape("flat")))
        if blank.startswith("'") and len(blank) == 3:
            templates.append(Template(f"{blank} * {grid.size}", (), Shape("flat")))
    return templates


def mark_pairs(file: LoadedFile) -> list[tuple[str, str]]:
    """As expressions, the likeliest first, and in each the likelier first player first."""
    variables = {n: v for module in file.modules.values() for n, v in vars(module).items() if n[0] != "_"}
    literals = _literals(file)
    pairs: list[tuple[str, str]] = []
    for name, value in variables.items():
        if isinstance(value, type) and issubclass(value, Enum) and 2 <= len(value) <= 3 and name != "Enum":
            members = [
                f"{name}.{each.name}" for each in value if not re.search("empty|none|blank", each.name, re.I)
            ]
            pairs += combinations(members, 2)
    named = [
        v for n, v in variables.items() if is_cell(v) and (role_of(n) in ("mover", "waiting") or len(n) == 1)
    ]
    usual = sorted(USUAL_MARKS, key=lambda pair: isinstance(pair[0], int) and not set(pair) <= set(named))
    values: list[tuple[Any, Any]] = [pair for pair in usual if set(pair) <= literals]
    texts = [value for value in variables.values() if isinstance(value, str) and is_cell(value)]
    others = [*pairwise(named), *pairwise(texts)]
    for node in file.outline.walk():
        if (
            isinstance(node, ast.IfExp)
            and isinstance(node.body, ast.Constant)
            and isinstance(node.orelse, ast.Constant)
        ):
            others.append((node.body.value, node.orelse.value))
    others = [pair for pair in others if pair[0] != pair[1] and not set(pair) & set(USUAL_BLANKS[:-1])]
    values = [
        *(p for p in values if isinstance(p[0], str)),
        *(p for p in others if isinstance(p[0], str)),
        *values,
        *others,
    ]
    distinct = {
        frozenset(pair): pair for pair in reversed(values) if not any(isinstance(v, Enum) for v in pair)
    }
    ordered = dict.fromkeys(distinct[frozenset(pair)] for pair in values if frozenset(pair) in distinct)
    pairs += [(repr(first), repr(second)) for first, second in ordered if is_cell(first) and is_cell(second)]
    return pairs[:MAX_MARK_PAIRS] or [("'X'", "'O'"), ("1", "2"), ("1", "-1")]


def plays(file: LoadedFile, template: Template) -> list[str]:
    """Expressions that may play `move` on `board`."""
    found = []
    for function in _safe_to_call(file):
        if function.owner in template.classes:
            start = f"board.{function.name}("
        elif function.owner in template.game_classes or not function.owner:
            start = f"{'game.' if function.owner else ''}{function.name}(board, "
        else:
            continue
        count = len(parameters_of(function)) - start.endswith(", ")
        lists = {1: ["move"], 2: ["move, mover", "*move", "mover, move"], 3: ["*move, mover", "mover, *move"]}
        for taken in range(count - len(function.node.args.defaults), count + 1):
            found += [f"{start}{each})" for each in lists.get(taken, [])]
    return sorted(
        found, key=lambda each: not re.search("move|play|result|drop|place|mark", each.split("(")[0])
    )


def _safe_to_call(file: LoadedFile) -> list[FunctionOutline]:
    """The functions that neither start a search nor wait for a person."""
    outline = file.outline
    return [
        each
        for each in outline.functions
        if not (each.is_nested or each.name.startswith("__") or each.name == "main")
        and not (each.name in outline.searching or outline.waits(each.name))
    ]


def _candidates(file: LoadedFile, game: str) -> Iterator[tuple[str, str, str]]:
    """Each is an expression, the global that it is assigned to, and an expression for the rules' object."""
    outline, variables = file.outline, file.variables()
    makers = [each for each in _safe_to_call(file) if NEW_BOARD.search(each.name) and _needs_nothing(each)]
    yield from ((f"{each.name}()", "", "") for each in makers if not each.owner)
    own_globals = {name for node in outline.walk() if isinstance(node, ast.Global) for name in node.names}
    objects = []
    for node in outline.walk():
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value and _may_be_a_board(node.value):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            name = target.id if isinstance(target, ast.Name) else ""
            called = name_of(node.value.func) if isinstance(node.value, ast.Call) else ""
            is_class = isinstance(variables.get(called), type)
            if is_class or not outline.plays(node.value):
                is_global = (
                    name in variables
                    or name in own_globals
                    or (role_of(name) == "board" and name in outline.free)
                )
                objects += [ast.unparse(node.value)] if is_class else []
                yield (
                    ast.unparse(node.value),
                    name if is_global and not callable(variables.get(name)) else "",
                    "",
                )
    for name, value in variables.items():
        if isinstance(value, list | dict) and not name.startswith("__"):
            yield name, name, ""
    guesser = CallGuesser(file, game, set(), set())
    for node in outline.walk():
        if isinstance(node, ast.ClassDef) and node.name not in outline.node_classes:
            made = [re.sub(r"\bboard\b", "stand_in", each) for each in guesser.constructions(node.name)[:3]]
            objects += [f"{node.name}()", *made]
    for expression in dict.fromkeys(objects):
        yield expression, "", ""
        yield from ((f"game.{name}", "", expression) for name in ("initial", "initial_state", "start"))
        yield from ((f"game.{each.name}()", "", expression) for each in makers if each.owner)


def _needs_nothing(function: FunctionOutline) -> bool:
    return len(parameters_of(function)) <= len(function.node.args.defaults)


def _may_be_a_board(value: ast.expr) -> bool:
    kinds = (ast.List, ast.Tuple, ast.Dict, ast.ListComp, ast.DictComp, ast.BinOp, ast.Call)
    if isinstance(value, ast.Constant):
        return isinstance(value.value, str) and len(value.value) in (9, 42)
    if isinstance(value, ast.Call):  # nothing that may change a file, or the like
        name = name_of(value.func)
        return (name[:1].isupper() and name not in ("Popen", "Pool", "Process")) or bool(
            NEW_BOARD.search(name) or name in ("zeros", "full", "array", "list", "tuple", "dict", "fromkeys")
        )
    return isinstance(value, kinds)


def _grids_in(
    value: Any, grid: Grid, is_state: bool, levels: int = 2
) -> Iterator[tuple[tuple[str, ...], Shape, Any]]:
    if shape := shape_of(value, grid):
        if blanks := blanks_of(shape.reader()(value)):
            yield (), shape, blanks
    elif isinstance(value, dict) and not value and is_state:  # as in aima-python
        for first in (1, 0):
            keys = tuple((x + first, y + first) for x in range(grid.columns) for y in range(grid.rows))
            yield (), Shape("sparse", grid.rows, keys=keys), None
    elif levels:
        for name, part in attributes_of(value).items():
            for path, shape, blanks in _grids_in(part, grid, is_state, levels - 1):
                yield (name, *path), shape, blanks


def _class_names(value: Any) -> frozenset[str]:
    return frozenset(each.__name__ for each in type(value).__mro__ if each.__module__ != "builtins")


def _literals(file: LoadedFile) -> set[Any]:
    found = {node.value for node in file.outline.walk() if isinstance(node, ast.Constant)}
    has_minus = any(isinstance(node, ast.USub) for node in file.outline.walk())
    return found | {-1} if has_minus else found
