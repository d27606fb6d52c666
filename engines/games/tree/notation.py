"""A textbook tree as a game: its position is the tree's text, and its moves are 1, 2 … from the left."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from types import ModuleType
from typing import ClassVar

from engines.errors import IllegalError, UnreadableError, quoted
from engines.games.tree import rules
from engines.games.tree.names import letters_in, name_in
from engines.games.tree.nodes import MAX_LEVELS, TreeNode, write_number, write_tree
from engines.games.tree.parsing import parse_tree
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


class TextbookTree(GameDefinition):
    name = "tree"
    title = "Textbook"
    sides = ("MAX", "MIN")
    rules: ClassVar[ModuleType] = rules
    start_state = START
    evaluations = (replace(NO_EVALUATION, plain=True),)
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

    def parse_position(self, text: str) -> Position:
        return Position(self, rules.state_at(parse_tree(text)))

    def write_position(self, position: Position) -> str:
        return write_tree(rules.node_of(position.state))

    def read_move(self, position: Position, text: str) -> int:
        names = {self.write_move(position, move): move for move in position.moves}
        if text not in names:
            error = IllegalError if text.isdecimal() else UnreadableError
            raise error(f"{quoted(text)} is not a branch; {self.refusal(position, ())}")
        return names[text]

    def write_move(self, position: Position, move: int) -> str:
        return str(move + 1)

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
            yield f"{indent}{label}{write_number(node.value)}"
            return
        heading = f"{indent}{label}{'chance' if node.probabilities else self.sides[node.turn]}"
        if not node.probabilities and not any(child.children for child in node.children):
            yield f"{heading} of {', '.join(write_number(child.value) for child in node.children)}"
            return
        yield heading
        for move, child in enumerate(node.children):
            odds = f"(p = {write_number(node.probabilities[move])}) " if node.probabilities else ""
            yield from self._outline(child, indent + "  ", f"{move + 1}: {odds}")

    def ending(self, position: Position) -> str:
        return f"a leaf worth {write_number(rules.payoff(position.state))}"

    def refusal(self, position: Position, clicks: tuple[int, ...]) -> str:
        count = len(position.moves)
        return "the only one here is 1" if count == 1 else f"those here are 1 to {count}"


GAME = TextbookTree()
