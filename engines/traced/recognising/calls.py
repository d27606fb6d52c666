"""Guesses at the expression that starts a file's search. Experiments then choose among the guesses.

A guess is written as it would be after `--call`. It may use the variables `board`, `game`, `mover`,
`waiting`, `first_to_move`, `inf` and `stand_in`.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from copy import deepcopy
from itertools import islice, product

from engines.traced.running.grids import is_cell
from engines.traced.running.loading import LoadedFile
from engines.traced.running.outline import SEARCH_NAME, FunctionOutline, name_of

MAX_GUESSES = 12  # for one function
DEPTHS = {"tictactoe": "9", "connect4": "4", "chess": "2"}

# What a parameter's name suggests, if the file's own calls do not say. The first that matches counts.
ROLES = {
    "alpha": r"^(alpha?|alfa|a|α|lo|low|lower)(_|$)|alpha",
    "beta": r"^(beta|β|hi|high|upper)(_|$)|beta",
    "depth": r"depth|^d$|pl(y|ies)$|level|^limit|lookahead|profund|tiefe",
    "flag": r"max|^is_?[A-Za-z]|(ai|my|comp\w*|cpu|bot|human|player|x|o)_?turn|minimi",
    "trials": r"iter|simul|rollout|playout|trial|budget|^n$|^num|epoch",
    "seconds": r"time|second",
    "board": r"board|state|grid|^pos|^game$|node|^root|field|cells|squares|tab(lero|uleiro)|^[bs]$|brett",
    "waiting": r"opp|human|enemy|other|rival",
    "mover": r"play|turn|mark|piece|symbol|letter|side|colou?r|token|sign|who|^(me|ai|p|bot)$|comp|chip|disc",
    "table": r"memo|cache|^tt$|transp|seen",
    "window": r"master|window|parent|screen|surface",
}


def role_of(parameter: str) -> str:
    return next((role for role, pattern in ROLES.items() if re.search(pattern, parameter, re.IGNORECASE)), "")


def entries(file: LoadedFile, name: str = "") -> list[FunctionOutline]:
    """The functions that may be asked for a move, likeliest first: callers before those that they call."""
    outline = file.outline
    callable_ones = [
        each for each in outline.functions if not each.is_nested and not each.name.startswith("__")
    ]
    if name:
        return [each for each in callable_ones if name in (each.name, f"{each.owner}.{each.name}")]
    found = [
        each for each in callable_ones if each.name in outline.searching and not _is_game_loop(file, each)
    ]
    if not outline.searching:
        found = [each for each in callable_ones if SEARCH_NAME.search(each.name)]
        found = [each for each in found if _takes_a_board(each) or not _is_game_loop(file, each)]
    names = {each.name for each in found if each.returns_something}

    def rank(entry: FunctionOutline) -> tuple[bool | int, ...]:
        callers = (
            n
            for n in names - {entry.name}
            if entry.name in outline.reach(n) and n not in outline.reach(entry.name)
        )
        is_inner = entry.name in outline.recursive
        return (
            entry.name == "minimax" and parameters_of(entry) == ["board"] and not entry.owner,
            entry.returns_something and (not is_inner or _returns_several(entry)),
            entry.file == str(file.path),
            -len(list(callers)),
            not is_inner,
            bool(SEARCH_NAME.search(entry.name)),
            any(True for _ in _own_calls(file, entry.name, entry)),
        )

    return sorted(found, key=rank, reverse=True)


def parameters_of(function: FunctionOutline) -> list[str]:
    names = [each.arg for each in (*function.node.args.posonlyargs, *function.node.args.args)]
    is_static = any(name_of(each) == "staticmethod" for each in function.node.decorator_list)
    return names[1:] if function.owner and not is_static else names


class CallGuesser:
    """For one kind of board. `board_classes` and `game_classes` name the classes of those two variables."""

    def __init__(self, file: LoadedFile, game: str, board_classes: set[str], game_classes: set[str]) -> None:
        self._file, self._game = file, game
        self._board_classes, self._game_classes = board_classes, game_classes

    def calls(self, entry: FunctionOutline) -> list[str]:
        if not entry.owner:
            lists = self._argument_lists(entry, entry.name, needs_board=True)
            lists += self._argument_lists(entry, entry.name, needs_board=False)
            return [f"{entry.name}({each})" for each in dict.fromkeys(lists)]
        if entry.owner in self._board_classes:
            needs_board, owners = False, ["board"]
        else:
            owners = ["game"] if entry.owner in self._game_classes else self.constructions(entry.owner)[:3]
            needs_board = not any("board" in each for each in owners)
        pairs = list(product(self._argument_lists(entry, entry.name, needs_board), owners))[:MAX_GUESSES]
        calls = [f"{owner}.{entry.name}({each})" for each, owner in pairs]
        if entry.returns_something:
            return calls
        # One method may search, and another then give the move.
        return [
            f"[it := {owner}, it.{entry.name}({each}), it.{other.name}()][-1]"
            for other in self._file.outline.functions
            if other.owner == entry.owner and other.returns_something and not parameters_of(other)
            if re.search("best|choose", other.name, re.IGNORECASE)
            for each, owner in pairs
        ] + calls

    def constructions(self, name: str) -> list[str]:
        """Ways to make an object of one of the file's classes."""
        constructor = self._constructor(name)
        lists = self._argument_lists(constructor, name, False) if constructor else [""]
        return [f"{name}({each})" for each in lists]

    def _constructor(self, name: str) -> FunctionOutline | None:
        outline = self._file.outline
        for each in outline.functions:
            if (each.owner, each.name) == (name, "__init__"):
                return each
        for node in outline.walk():
            if isinstance(node, ast.ClassDef) and node.name == name:
                if fields := [ast.unparse(each) for each in node.body if isinstance(each, ast.AnnAssign)]:
                    made = ast.parse(f"def __init__(self, {', '.join(fields)}): pass").body[0]  # a dataclass
                    assert isinstance(made, ast.FunctionDef)
                    return FunctionOutline(made, "", name, False)
                bases = (name_of(base) for base in node.bases if name_of(base) != name)
                return next(filter(None, map(self._constructor, bases)), None)
        return None

    def _argument_lists(self, function: FunctionOutline, called_as: str, needs_board: bool) -> list[str]:
        names = parameters_of(function)
        required = names[: len(names) - len(function.node.args.defaults)]
        given: dict[str, list[str]] = {name: [] for name in names}
        for call, scope in _own_calls(self._file, called_as, function):
            for name, argument in (
                *zip(names, call.args, strict=False),
                *((k.arg, k.value) for k in call.keywords),
            ):
                if name in given and (text := self._usable(argument, scope)):
                    given[name].append(text)
        constants = [name for name in names if any(map(self._is_one_value, given[name]))]
        roles = self._roles(names, [name for name in required if name not in constants], needs_board)
        options = [
            self._options(function, name, roles[name], given[name], name in required) for name in names
        ]
        # Those that depart least from the first guess for each parameter come first.
        choices = sorted(islice(product(*(range(len(each)) for each in options)), 500), key=sum)
        return [
            _argument_text(names, [each[index] for each, index in zip(options, choice, strict=True)])
            for choice in choices[:MAX_GUESSES]
        ]

    def _is_one_value(self, text: str) -> bool:
        """Whether an argument is a constant such as True or AI_PIECE, and so cannot be the board."""
        try:
            value = ast.literal_eval(text)
        except ValueError:
            value = self._file.variables().get(text, [])
        return is_cell(value)

    def _roles(self, names: list[str], required: list[str], needs_board: bool) -> dict[str, str]:
        roles = {name: role_of(name) for name in names}
        if "b" in roles and "a" in roles:
            roles["b"] = "beta"
        boards = [name for name in names if roles[name] == "board"]
        unknown = [name for name in required if not roles[name]]
        if not boards and needs_board and unknown:
            roles[unknown[0]] = "board"
        if self._game_classes:
            roles |= {name: "game" for name in boards if name.lower() == "game"}
            if len(boards) == 1 and unknown:
                roles[unknown[0]] = "game" if roles[boards[0]] == "board" else "board"
        return roles

    def _options(
        self, function: FunctionOutline, name: str, role: str, given: list[str], is_required: bool
    ) -> list[str]:
        """An empty text leaves the parameter to its default."""
        if role == "board":
            return self._board_options(function, name)
        if role == "game":
            return ["game"]
        guesses = {
            "alpha": ["-inf"],
            "beta": ["inf"],
            "depth": ["0" if _counts_up(self._file, name) else DEPTHS[self._game]],
            "flag": ["True", "False"],
            "trials": ["1000"],
            "seconds": ["1"],
            "waiting": ["waiting"],
            "mover": ["mover", "True", "False", "1", "-1"],
            "table": ["{}"],
            "window": ["None", "stand_in"],
        }.get(role, ["mover", "True", DEPTHS[self._game], "0", "None"])
        if role != "mover" and (levels := _compared_with(function, name)):  # such as "easy" or "hard"
            return list(dict.fromkeys([*levels] if is_required else ["", *levels]))
        if role == "flag" and (self._game == "chess" or len(set(given)) > 1):
            return ["first_to_move", "not first_to_move", "True", "False"]
        known = given[:2] or ([] if is_required else [""])
        if role in ("mover", "waiting") and known != [""]:
            known = [guesses[0], *known] if len(set(given)) > 1 else known
        return list(dict.fromkeys([*known, *guesses] if role in ("flag", "mover") or not known else known))

    def _board_options(self, function: FunctionOutline, name: str) -> list[str]:
        if function.name == "__init__" and (name == "root" or function.owner in self._board_classes):
            return ["stand_in", "board"]
        if function.name == "__init__" and function.owner not in self._file.outline.node_classes:
            return ["board"]
        classes = self._file.outline.node_classes if function.name != "__init__" else set()
        nodes = [each for node in sorted(classes) for each in self.constructions(node)[:2]]
        return [*nodes, "board"] if re.search("node|^root$", name) else ["board", *nodes]

    def _usable(self, argument: ast.expr, scope: ast.AST, levels: int = 2) -> str:
        """An argument of the file's own call, rewritten for use outside `scope`; "" if it cannot be."""
        module, guesser = vars(self._file.module), self

        class Substitute(ast.NodeTransformer):
            is_usable = True

            def visit_Name(self, node: ast.Name) -> ast.expr:
                values = _values_given_to(node.id, scope)
                is_constant = node.id in module and (
                    (len(values) <= 1 and isinstance(scope, ast.Module)) or not values
                )
                if (
                    role_of(node.id) == "board"
                    and not node.id.isupper()
                    and not callable(module.get(node.id))
                ):
                    return ast.Name("board")
                if node.id in ("inf", "math") or is_constant or (not values and hasattr(builtins, node.id)):
                    return node
                text = (
                    guesser._usable(values[0], scope, levels - 1)
                    if levels and len(values) == 1 and values[0]
                    else ""
                )
                self.is_usable &= bool(text)
                return ast.parse(text or "None", mode="eval").body

        if isinstance(argument, ast.Attribute) and name_of(argument.value) == "self":
            return ast.unparse(argument).replace("self", "board", 1) if self._is_board_method(scope) else ""
        substitute = Substitute()
        text = ast.unparse(substitute.visit(deepcopy(argument)))
        return text if substitute.is_usable and not self._file.outline.plays(argument) else ""

    def _is_board_method(self, scope: ast.AST) -> bool:
        return any(
            each.node is scope and each.owner in self._board_classes for each in self._file.outline.functions
        )


def _argument_text(names: list[str], values: list[str]) -> str:
    first_left_out = values.index("") if "" in values else len(values)
    later = (
        f"{name}={value}" for name, value in list(zip(names, values, strict=True))[first_left_out:] if value
    )
    return ", ".join([*values[:first_left_out], *later])


def _own_calls(file: LoadedFile, name: str, function: FunctionOutline) -> Iterator[tuple[ast.Call, ast.AST]]:
    """The file's calls of it from outside the search, each with the function or module that it is in."""
    outline = file.outline
    inside = outline.reach(name) | {name} if function.name != "__init__" else set()
    if name in outline.node_classes:
        return
    scopes: list[ast.AST] = [each.node for each in outline.functions if each.name not in inside]
    for scope in (*scopes, *outline.trees.values()):
        for node in _own_nodes(scope):
            if isinstance(node, ast.Call) and name_of(node.func) == name:
                yield node, scope


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(scope):
        if not isinstance(child, ast.FunctionDef | ast.ClassDef):
            yield child
            yield from _own_nodes(child)


def _values_given_to(name: str, scope: ast.AST) -> list[ast.expr | None]:
    """None stands for a value that cannot be known, such as a parameter's or a loop's."""
    values: list[ast.expr | None] = []
    if isinstance(scope, ast.FunctionDef):
        names, defaults = [each.arg for each in scope.args.args], scope.args.defaults
        if name in names:
            values.append(dict(zip(names[::-1], defaults[::-1], strict=False)).get(name))
    plain = {id(n.targets[0]): n.value for n in _own_nodes(scope) if isinstance(n, ast.Assign)}
    stores = (n for n in _own_nodes(scope) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    return values + [plain.get(id(each)) for each in stores if each.id == name]


def _compared_with(function: FunctionOutline, name: str) -> list[str]:
    """The words that the function compares a parameter with, the strongest level first."""
    tests = (each for each in ast.walk(function.node) if isinstance(each, ast.Compare))
    values = [each.comparators[0] for each in tests if name_of(each.left) == name]
    words = [each.value for each in values if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    words = [word for word in words if len(word) > 1]
    strongest = [word for word in words if re.search("hard|imposs|expert|unbeat|max", word, re.IGNORECASE)]
    return [repr(word) for word in (*strongest[::-1], "hard", *words[::-1])] if words else []


def _counts_up(file: LoadedFile, name: str) -> bool:
    """Whether the search passes `name + 1`, so that its depth starts from 0."""
    return any(
        isinstance(argument, ast.BinOp)
        and isinstance(argument.op, ast.Add)
        and name_of(argument.left) == name
        for call in file.outline.walk()
        if isinstance(call, ast.Call) and name_of(call.func) in file.outline.recursive
        for argument in (*call.args, *(each.value for each in call.keywords))
    )


def _returns_several(function: FunctionOutline) -> bool:
    returns = (each.value for each in ast.walk(function.node) if isinstance(each, ast.Return))
    return any(isinstance(each, ast.Tuple | ast.List | ast.Dict) for each in returns)


def _takes_a_board(function: FunctionOutline) -> bool:
    return bool(SEARCH_NAME.match(function.name)) and "board" in map(role_of, parameters_of(function))


def _is_game_loop(file: LoadedFile, function: FunctionOutline) -> bool:
    outline = file.outline
    if function.name in outline.recursive and not re.search("game|main|play|turn|loop|menu", function.name):
        return False
    called = outline.reach(function.name) - set().union(
        *(outline.reach(each) for each in outline.recursive - {function.name})
    )
    waits = bool(called & {"input", "mainloop"}) and not _takes_a_board(function)
    return waits or function.name == "main" or "event.get" in ast.unparse(function.node)
