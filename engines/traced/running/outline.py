"""What can be told of a file and its neighbours without running them: their functions, and who calls whom."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

Definition = ast.FunctionDef | ast.AsyncFunctionDef
WAITS_FOR_A_PERSON = frozenset({"input", "raw_input", "mainloop", "getch"})
SEARCH_NAME = re.compile(
    r"min.?i?.?max|nega.?(max|scout)|alpha.?beta|mcts|monte|(^|_)uct|search|"
    r"(best|choose|chose|get|find|pick|select|next|ai|computer|comp|cpu|bot).?(move|action|play|turn)|^choose",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class FunctionOutline:
    node: Definition
    file: str
    owner: str  # the class that it is a method of
    is_nested: bool

    @property
    def name(self) -> str:
        return self.node.name

    @cached_property
    def returns_something(self) -> bool:
        return any(isinstance(each, ast.Return) and each.value for each in ast.walk(self.node))

    @cached_property
    def has_loop(self) -> bool:
        return any(isinstance(each, ast.For | ast.While | ast.comprehension) for each in ast.walk(self.node))

    @cached_property
    def calls(self) -> set[str]:
        return names_called(self.node)


class Outline:
    """Functions are known by their bare names, so two methods of one name count as one."""

    def __init__(self, trees: dict[str, ast.Module]) -> None:
        self.trees = trees  # by path, the file itself first
        self.functions = [each for file, tree in trees.items() for each in _functions_in(tree, file)]
        self._nodes = [node for tree in trees.values() for node in ast.walk(tree)]
        self._calls: dict[str, set[str]] = {}
        for function in self.functions:
            is_constructor = function.name == "__init__" and function.owner
            name = function.owner if is_constructor else function.name
            self._calls.setdefault(name, set()).update(function.calls)
        self._reach: dict[str, set[str]] = {}

    def reach(self, name: str) -> set[str]:
        """The names of all that a function or a constructor calls, directly or not."""
        if name not in self._reach:
            found, pending = set[str](), [name]
            while pending:
                new = self._calls.get(pending.pop(), set()) - found
                found |= new
                pending += new
            self._reach[name] = found
        return self._reach[name]

    def reach_of(self, node: ast.AST) -> set[str]:
        called = names_called(node)
        return called.union(*map(self.reach, called))

    @cached_property
    def recursive(self) -> set[str]:
        """The functions that may be a depth-first search.

        One that calls itself to ask for input again is not.
        """
        repeating = {each.name for each in self.functions if each.name in self.reach(each.name)}
        loops = {each.name for each in self.functions if _has_choice_of_moves(each.node)}
        return {
            name
            for name in repeating
            if any(name in self.reach(other) for other in self.reach(name) & loops)
            and (not self.waits(name) or SEARCH_NAME.search(name) or self._returns_a_choice(name))
        }

    @cached_property
    def node_classes(self) -> set[str]:
        """The classes whose objects may make up a Monte Carlo tree."""
        if not any(each.calls & {"log", "sqrt", "log2", "log1p"} for each in self.functions) and not any(
            re.search("mcts|monte|uct|rollout|playout|backprop", each.name, re.IGNORECASE)
            for each in self.functions
        ):
            return set()
        return {
            node.name
            for node in self.walk()
            if isinstance(node, ast.ClassDef)
            and any(re.search("child|parent|kids", name, re.IGNORECASE) for name in _fields_of(node))
        }

    @cached_property
    def searching(self) -> set[str]:
        """The functions that search, or call one that does."""
        cores = self.recursive | self.node_classes
        return {name for name in self._calls if self.reach(name) & cores} - self.node_classes

    @cached_property
    def imports(self) -> set[str]:
        return {name.partition(".")[0] for node in self.walk() for name in imported_names(node)}

    @cached_property
    def stores(self) -> Counter[str]:
        """How many statements assign to each name."""
        return Counter(_stored(self.walk()))

    @cached_property
    def free(self) -> set[str]:
        """The names that some function reads but does not define, so that they must be globals."""
        names = set()
        for function in (each for each in self.functions if not each.is_nested):
            nodes = list(ast.walk(function.node))
            own = {*_stored(nodes), *(each.arg for each in nodes if isinstance(each, ast.arg))}
            names |= {each.id for each in nodes if isinstance(each, ast.Name)} - own
        return names

    def waits(self, name: str) -> bool:
        return bool(self.reach(name) & WAITS_FOR_A_PERSON)

    def plays(self, node: ast.AST) -> bool:
        """Whether running this statement or expression may start a search, or wait for a person."""
        return bool(self.reach_of(node) & (self.searching | WAITS_FOR_A_PERSON))

    def walk(self) -> Iterator[ast.AST]:
        return iter(self._nodes)

    def _returns_a_choice(self, name: str) -> bool:
        return any(each.name == name and each.calls & {"max", "min"} for each in self.functions)


def names_called(node: ast.AST) -> set[str]:
    """It includes a function that is handed to another, as in `max(moves, key=value)`."""
    names = set()
    for call in ast.walk(node):
        if isinstance(call, ast.Call):
            names.add(name_of(call.func))
            names.update(name_of(each.value) for each in call.keywords if each.arg == "key")
            if name_of(call.func) in ("map", "partial") and call.args:
                names.add(name_of(call.args[0]))
        elif isinstance(call, ast.IfExp):  # value = max_value if maximising else min_value
            names.update(each.id for each in (call.body, call.orelse) if isinstance(each, ast.Name))
    return names - {""}


def imported_names(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if isinstance(node, ast.ImportFrom) and node.module:
        return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names if alias.name != "*")]
    return []


def names_assigned(statement: ast.stmt) -> set[str]:
    return set(_stored(ast.walk(statement))) if isinstance(statement, ast.Assign | ast.AnnAssign) else set()


def _stored(nodes: Iterable[ast.AST]) -> Iterator[str]:
    return (each.id for each in nodes if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store))


def name_of(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _functions_in(
    node: ast.AST, file: str, owner: str = "", nested: bool = False
) -> Iterator[FunctionOutline]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Definition):
            yield FunctionOutline(child, file, owner, nested)
            yield from _functions_in(child, file, "", True)
        elif not isinstance(child, ast.expr):
            yield from _functions_in(
                child, file, child.name if isinstance(child, ast.ClassDef) else owner, nested
            )


def _has_choice_of_moves(node: Definition) -> bool:
    return any(
        isinstance(each, ast.For | ast.While | ast.comprehension | ast.Lambda) or name_of(each) == "map"
        for each in ast.walk(node)
    )


def _fields_of(node: ast.ClassDef) -> Iterator[str]:
    for each in ast.walk(node):
        if isinstance(each, ast.Attribute) and isinstance(each.ctx, ast.Store):
            yield each.attr
    yield from (name_of(each.target) for each in node.body if isinstance(each, ast.AnnAssign))
