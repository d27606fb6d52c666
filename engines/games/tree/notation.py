"""A textbook tree as a game: its position is the tree's text, and a move is a branch's name or number."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import isinf
from types import ModuleType
from typing import ClassVar
from unicodedata import normalize

from engines.errors import IllegalError, UnreadableError, quoted
from engines.games.tree import rules
from engines.games.tree.names import letters_in, name_in
from engines.games.tree.nodes import MAX_LEVELS, TreeNode
from engines.games.tree.parsing import parse_tree, parse_with_notices
from engines.games.tree.tokens import QUOTED_NAME
from engines.games.tree.writing import write_leaf, write_notes, write_number, write_tree, write_turn
from engines.model.evaluation import NO_EVALUATION
from engines.model.game import GameDefinition, Position

CLASSIC = "[[3,12,8],[2,4,6],[14,5,2]]"
START = rules.state_at(parse_tree(CLASSIC))
MAX_LINES_SHOWN = 40
TO_THE_LEAVES = f"depth={MAX_LEVELS}"


def _root_and_path(position: Position) -> tuple[TreeNode, tuple[int, ...]]:
    lineage = position.lineage()
    path = tuple(each.last_move for each in lineage if each.last_move is not None)
    return rules.node_of(lineage[0].state), path


def _stops(node: TreeNode, depth: int, path: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """The inner nodes at which a search of this depth stops. A chance node uses up no depth."""
    if node.children and depth == 0:
        yield path
        return
    for move, child in enumerate(node.children):
        yield from _stops(child, depth if node.probabilities else depth - 1, (*path, move))


class TextbookTree(GameDefinition):
    name = "tree"
    title = "Textbook"
    sides = ("MAX", "MIN")
    rules: ClassVar[ModuleType] = rules
    start_state = START
    evaluations = (replace(NO_EVALUATION, function=rules.static_value, plain=True),)
    defaults: ClassVar[Mapping[str, str]] = {
        "minimax": TO_THE_LEAVES,
        "negamax": TO_THE_LEAVES,
        "alphabeta": TO_THE_LEAVES,
        "mcts": "dice=chance",
    }
    how_to_play = (
        "MAX ▲ chooses at the root and wants the highest number. MIN ▼ chooses next and wants the "
        "lowest, and they go on in turn. A chance node ● is worth the mean of its children, weighted by "
        "their probabilities.\n"
        "Type a tree as nested lists, or generate one. The search runs again after each change."
    )
    levels = ("random", "mcts:trials=10", "mcts:trials=100", "alphabeta")
    is_playable = False
    textbook_style = True
    longest_game = MAX_LEVELS

    def read_position(self, text: str) -> Position:
        """Quotes round the whole text are dropped, but not those round the root's name."""
        text = self.within_limit(text).strip()
        return self.parse_position(text) if QUOTED_NAME.match(text) else super().read_position(text)

    def parse_position(self, text: str) -> Position:
        root, notices = parse_with_notices(text)
        return Position(self, rules.state_at(root), notices=notices)

    def write_position(self, position: Position) -> str:
        return write_tree(rules.node_of(position.state))

    def read_move(self, position: Position, text: str) -> int:
        text, names = normalize("NFC", text), [self.write_move(position, move) for move in position.moves]
        numbers = [str(move + 1) for move in position.moves]
        folded = [name.casefold() for name in names]
        for known, typed in ((names, text), (numbers, text), (folded, text.casefold())):
            if known.count(typed) == 1:
                return known.index(typed)
        error = IllegalError if text.isdecimal() else UnreadableError
        raise error(f"{quoted(text)} is not a branch; {self.refusal(position, ())}")

    def split_moves(self, text: str) -> list[str]:
        """A name with a space or a comma in it is put in double quotes."""
        moves: list[str] = []
        for index, part in enumerate(re.split(r'"([^"]+)"', text)):
            moves += [part] if index % 2 else super().split_moves(part)
        return moves

    def write_move(self, position: Position, move: int) -> str:
        return rules.node_of(position.state).move_name(move)

    def sides_at(self, position: Position) -> tuple[str, ...]:
        count = rules.node_of(position.state).payoff_count
        return tuple(f"Player {each + 1}" for each in range(count)) or self.sides

    def separate_payoffs(self, position: Position) -> tuple[float, ...]:
        return rules.payoffs(position.state) if rules.node_of(position.state).payoff_count else ()

    def has_infinite_payoff(self, position: Position) -> bool:
        return isinf(position.state[rules.LOWEST]) or isinf(position.state[rules.HIGHEST])

    def missing_evaluation(self, position: Position, depth: int) -> str:
        """In a tree with no static values at all, every node where a search stops scores 0."""
        root = rules.node_of(position.state)
        if any(node.has_static for _, node in root.walk()):
            for path in _stops(root, depth):
                if not root.at(path).has_static:
                    return f"{name_in(root, path)}, which has no static value; give it one, as in [5, 7] ~ 4"
        return ""

    def spoken_move(self, after: Position) -> str:
        return name_in(*_root_and_path(after))

    def node_letter(self, position: Position) -> str:
        root, path = _root_and_path(position)
        return letters_in(root).get(path, "")

    def show(self, position: Position) -> str:
        lines = list(self._outline(rules.node_of(position.state), "", ""))
        if len(lines) > MAX_LINES_SHOWN:
            lines[MAX_LINES_SHOWN:] = [f"... and {len(lines) - MAX_LINES_SHOWN:,} more lines"]
        return "\n".join(lines)

    def _outline(self, node: TreeNode, indent: str, label: str) -> Iterator[str]:
        """A line for each node, but one for all the leaves of a node that has nothing else."""
        if not node.children:
            yield f"{indent}{label}{write_leaf(node)}{write_notes(node)}"
            return
        chooser = "chance" if node.probabilities else write_turn(node.turn, node.payoff_count > 0)
        heading = f"{indent}{label}{chooser}"
        has_more = any(child.children or child.name or child.counts for child in node.children)
        if not (node.probabilities or has_more):
            yield f"{heading} of {', '.join(map(write_leaf, node.children))}{write_notes(node)}"
            return
        yield heading + write_notes(node)
        for move, child in enumerate(node.children):
            odds = f"(p = {write_number(node.probabilities[move])}) " if node.probabilities else ""
            yield from self._outline(child, indent + "  ", f"{node.move_name(move)}: {odds}")

    def ending(self, position: Position) -> str:
        return f"a leaf worth {write_leaf(rules.node_of(position.state))}"

    def refusal(self, position: Position, clicks: tuple[int, ...]) -> str:
        count = len(position.moves)
        return "the only one here is 1" if count == 1 else f"those here are 1 to {count}"


GAME = TextbookTree()
