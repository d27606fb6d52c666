"""What a person can do to a textbook tree: type it, generate it, build it, and choose its search."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from engines.algorithms.base import Algorithm, Player
from engines.catalog import algorithms_for, player_named
from engines.errors import InputError, quoted
from engines.games.tree import changes
from engines.games.tree.generating import random_tree
from engines.games.tree.names import name_in
from engines.games.tree.nodes import NodePath, TreeNode
from engines.games.tree.notation import CLASSIC
from engines.games.tree.rules import node_of
from engines.games.tree.writing import write_counts, write_leaf, write_number, write_static, write_tree
from engines.inspection.snapshot import moves_along
from engines.model.game import Position
from engines.rules import CHANCE
from engines.teaching.textbook.cases import Case
from engines.teaching.textbook.chance_root import starting_at_a_choice
from engines.teaching.textbook.orders import Order, Orders, left_to_right
from gameui.controller.modes.textbook import TextbookMode
from gameui.controller.play.notices import as_sentence
from gameui.controller.textbook.questions import Answer, Questions

EXAMPLES = {
    "The classic": CLASSIC,
    "Best order": "[[[6,2,4],[7,1,3],[9,5,8]],[[5,3,1],[8,9,2],[7,6,4]],[[2,4,3],[9,1,6],[8,7,5]]]",
    "Worst order": "[[5,4,1],[8,6,2],[9,7,3]]",
    "A deep cut": "[[[[10,11],[9,12]],[[14,15],[13,14]]],[[[5,2],[4,1]],[[3,22],[20,21]]]]",
    "A tie": "[[4,6],[4,1]]",
    "Uneven branches": "[[5,[8,-2]],3,[[1,[6,9]],[4,7],10]]",
    "Chance": '[{"chance":[[0.5,[2,4]],[0.5,[7,4]]]},{"chance":[[0.25,[6,0]],[0.75,[5,8]]]}]',
    "Names and kinds": "A: [B: [3, 12], C: MAX [2, 6], D: CHANCE [8, 2, 5], E: [-inf, 9]]",
    "Static values": "[[[3,5] ~ 4, [6,9] ~ 7] ~ 2, [[7,8] ~ 9, [8,6] ~ 6] ~ 5]",
    "An unknown leaf": "[[3,12,8],[x,4,6],[14,5,2]]",
    "Three players": "[[[<1,2,6>,<4,2,3>],[<6,1,2>,<7,4,1>]],[[<5,1,1>,<1,5,2>],[<7,7,1>,<5,4,5>]]]",
    "Counts for MCTS": "[[1 won 3 of 26, 0 won 16 of 53], [0, 1] won 1 of 10, [1, 0] won 2 of 11]",
}
FIELDS = {
    "name": changes.with_name,
    "value": changes.with_value,
    "counts": changes.with_counts,
    "probability": changes.with_probability,
}


@dataclass
class TreeDraft:
    """What has been typed into the editor. It outlasts the widgets, which are made afresh at each resize."""

    position: Position | None = None  # the last tree that could be read
    text: str = ""
    error: str = ""
    error_in: str = ""  # the name of the field that it is about
    numbers: dict[str, str] = field(default_factory=lambda: {"seed": "1", "depth": "3", "branching": "3"})
    shape: dict[str, bool] = field(default_factory=lambda: {"chance": False, "uneven": False})
    generated: str = ""
    page: int = 0  # of the editor's panel
    after_moving_x: Position | None = None  # the tree that the latest move of x led to
    questions: Questions = field(default_factory=Questions)


class TreeEditor:
    def __init__(self, mode: TextbookMode, draft: TreeDraft) -> None:
        self._mode, self.draft = mode, draft
        self._seed: int | None = None  # of the search on show
        self.catch_up()

    def catch_up(self) -> None:
        """Follow a change of tree that came from elsewhere, such as New."""
        if thinking := self._mode.searches.thinking:
            self._seed = thinking.search.seed
        if (position := self._mode.tree.position) is not self.draft.position:
            self.draft.position, self.draft.text = position, position.text
            self.clear_error()
            if unread := self._mode.games.current.unread_text:  # Undo has brought it back
                self.type_tree(unread)

    def clear_error(self) -> None:
        self.draft.error = self.draft.error_in = ""

    def type_tree(self, text: str, watch: bool = False) -> None:
        """Search the tree that `text` describes. If there is none, say why and keep the one on show."""
        self._mode.games.current.unread_text = ""
        self._put_tree(text, watch)

    def load_example(self, name: str) -> None:
        self._put_tree(EXAMPLES[name], watch=True, ready_made=True)

    def _put_tree(self, text: str, watch: bool, ready_made: bool = False) -> None:
        game, self.draft.text = self._mode.games.current, text
        try:
            position = self._read(text)
        except InputError as error:
            game.unread_text = text
            self._complain("tree", error)
            return
        self.clear_error()
        old = game.tree.position
        if watch or game.unread_text or (position.text, position.notices) != (old.text, old.notices):
            self._mode.set_position(position, ready_made)
            self.draft.position = self._mode.tree.position
            self._search(watch)

    def _read(self, text: str) -> Position:
        if not text.strip():
            raise InputError(f"type or paste a tree, such as {CLASSIC}")
        position = self._mode.tree.game.read_position(text)
        if position.is_over:
            raise InputError("a search starts where a side has a choice, so put this inside [ and ]")
        return starting_at_a_choice(position)

    def set_number(self, name: str, text: str) -> None:
        self.draft.numbers[name] = text
        self._generate(name, watch=False)

    def toggle_shape(self, name: str) -> None:
        self.draft.shape[name] = not self.draft.shape[name]
        self._generate("depth", watch=False)

    def generate(self) -> None:
        """The tree of the seed or, if that is the one on show, of the next seed."""
        draft = self.draft
        if draft.text == draft.generated and not draft.error:
            with suppress(ValueError):  # which `_generate` tells of
                draft.numbers["seed"] = str(int(draft.numbers["seed"]) + 1)
        self._generate("depth", watch=True)

    def _generate(self, changed: str, watch: bool) -> None:
        draft, numbers = self.draft, {}
        for name, text in draft.numbers.items():
            try:
                numbers[name] = int(text)
            except ValueError:
                self._complain(name, InputError(f"{name} must be a whole number, not {quoted(text)}"))
                return
        try:
            draft.generated = random_tree(
                numbers["seed"], numbers["depth"], numbers["branching"], **draft.shape
            )
        except InputError as error:
            self._complain(changed, error)
        else:
            self._put_tree(draft.generated, watch, ready_made=True)

    # Building, one node at a time

    @property
    def root(self) -> TreeNode:
        return node_of(self._mode.tree.position.state)

    @property
    def selected(self) -> NodePath:
        """The node that is selected in the explorer, or the nearest one above it that this tree has."""
        path, node = moves_along(self._mode.explorer.selected), self.root
        for length, move in enumerate(path):
            if move >= len(node.children):
                return path[:length]
            node = node.children[move]
        return path

    @property
    def selected_name(self) -> str:
        return name_in(self.root, self.selected)

    def field_text(self, name: str) -> str | None:
        """What one of the FIELDS holds for the selected node; None if such a node has no such thing."""
        path = self.selected
        node, odds = self.root.at(path), self.root.at(path[:-1]).probabilities
        return {
            "name": node.name,
            "value": write_static(node) if node.children else write_leaf(node),
            "counts": write_counts(node.counts) if node.counts else "",
            "probability": write_number(odds[path[-1]]) if path and len(odds) > 1 else None,
        }[name]

    def type_field(self, name: str, text: str) -> None:
        self._change(lambda root, path: FIELDS[name](root, path, text), field_name=name)
        if name != "name" and not text.strip(" -−+.<"):  # it is only the start of a value
            self.leave_field(name)

    def leave_field(self, name: str) -> None:
        if self.draft.error_in == name:
            self.clear_error()

    def add_child(self) -> None:
        self._change(changes.with_child_added)

    def remove_node(self) -> None:
        self._change(changes.without_node, select=self.selected[:-1])

    def move_node(self, places: int) -> None:
        *above, move = self.selected
        self._change(lambda root, path: changes.with_node_moved(root, path, places), (*above, move + places))

    def set_chooser(self, chooser: int) -> None:
        below_added_root = (0,) if chooser == CHANCE and not self.selected else None
        self._change(lambda root, path: changes.with_chooser(root, path, chooser), below_added_root)

    def toggle_unknown(self) -> None:
        self._change(changes.with_unknown_toggled)

    def set_payoff_count(self, count: int) -> None:
        self._change(lambda root, _: changes.with_payoff_count(root, count))

    def _change(
        self,
        change: Callable[[TreeNode, NodePath], TreeNode],
        select: NodePath | None = None,
        field_name: str = "button",
    ) -> None:
        """Make a change at the selected node. If the result is no tree, say why and change nothing."""
        path = self.selected
        try:
            text = write_tree(change(self.root, path))
            self._read(text)
        except InputError as error:
            # The place would be in a text that nobody sees.
            self._complain(field_name, InputError(re.sub(r" \(at character \d+\)$", "", str(error))))
            return
        self._put_tree(text, watch=False)
        self._mode.explorer.select(path if select is None else select)

    # For which x, and in which order?

    @property
    def x(self) -> float | None:
        return None if self.root.unknown is None else self.root.at(self.root.unknown).value

    def move_x(self, x: float) -> None:
        """One Undo takes back a whole run of these moves."""
        games, draft, unknown = self._mode.games, self.draft, self.root.unknown
        if unknown is None or x == self.x:
            return
        before, goes_on = games.current, draft.position is draft.after_moving_x
        self._change(lambda root, _: root.with_leaf(unknown, x))
        if goes_on and games.current is not before:
            games.current.previous_tree = before.previous_tree
        draft.after_moving_x = draft.position

    def ask_cases(self) -> Answer[list[Case]]:
        """With the seed of the search on show, on which a shuffled order depends."""
        questions, thinking = self.draft.questions, self._mode.searches.thinking
        if self.x is None or not self.root.children:
            questions.cases.forget()
        elif thinking:
            questions.ask_cases(self._mode.tree.position, self.player, thinking.search.seed)
        return questions.cases

    def ask_orders(self) -> Answer[Orders]:
        self.draft.questions.ask_orders(self._mode.tree.position, self.player)
        return self.draft.questions.orders

    def apply_order(self, order: Order) -> None:
        """The search becomes the one that the order was worked out for."""
        self._mode.set_player(self._mode.analyst_seat, left_to_right(self.player))
        self._put_tree(order.position.text, watch=False)
        self._mode.explorer.select(())

    # The search

    @property
    def algorithms(self) -> list[Algorithm]:
        return [algorithm for algorithm in algorithms_for(self._mode.tree.game) if algorithm.looks_ahead]

    @property
    def chosen(self) -> Player:
        return self._mode.chosen_analyst

    @property
    def player(self) -> Player:
        """The one that searches: the `chosen` one, if it can."""
        return self._mode.analyst

    @property
    def remark(self) -> str:
        """Why the search is not the chosen one, or else what in the text may have been misread."""
        position = self._mode.tree.position
        if refusal := self.chosen.refusal(position):
            return f"{as_sentence(InputError(refusal))} {self.player.title} searches this tree instead."
        return " ".join(as_sentence(InputError(notice)) for notice in position.notices)

    def choose_algorithm(self, name: str) -> None:
        is_same = name == self.chosen.algorithm.name and not self.chosen.refusal(self._mode.tree.position)
        self.seat(self.chosen if is_same else player_named(name, self._mode.tree.game))

    def switch(self, option: str, choice: str) -> None:
        """The result shows at once, so that it is easy to see what the switch changes."""
        self.seat(self.player.with_setting(option, choice), watch=False)

    def seat(self, player: Player, watch: bool = True) -> None:
        selected = self._mode.explorer.selected
        self._mode.set_player(self._mode.analyst_seat, player)
        self._search(watch)
        if not watch:
            self._mode.explorer.select(selected)

    def _search(self, watch: bool) -> None:
        """The seed stays while the tree is edited, so that only the edit changes the search."""
        self._mode.show_search(self.player, None if watch else self._seed)
        if not watch:
            self._mode.explorer.playback.skip_to_end()

    def _complain(self, name: str, error: InputError) -> None:
        self.draft.error, self.draft.error_in = as_sentence(error), name
