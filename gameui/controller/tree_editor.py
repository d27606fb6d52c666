"""What a person can do to a textbook tree: type it, generate it, change a leaf, and choose its search."""

from contextlib import suppress
from dataclasses import dataclass, field

from engines.algorithms.base import Player
from engines.catalog import player_named
from engines.errors import InputError, quoted
from engines.games.tree.generating import random_tree
from engines.games.tree.notation import CLASSIC
from engines.games.tree.rules import node_of
from engines.games.tree.tokens import parse_leaf
from engines.games.tree.writing import write_number, write_tree
from engines.inspection.snapshot import Line, moves_along
from engines.model.game import Position
from engines.rules import CHANCE
from gameui.controller.modes.textbook import TextbookMode
from gameui.controller.play.notices import as_sentence

EXAMPLES = {
    "The classic": CLASSIC,
    "Best order": "[[[6,2,4],[7,1,3],[9,5,8]],[[5,3,1],[8,9,2],[7,6,4]],[[2,4,3],[9,1,6],[8,7,5]]]",
    "Worst order": "[[5,4,1],[8,6,2],[9,7,3]]",
    "A deep cut": "[[[[10,11],[9,12]],[[14,15],[13,14]]],[[[5,2],[4,1]],[[3,22],[20,21]]]]",
    "A tie": "[[4,6],[4,1]]",
    "Uneven branches": "[[5,[8,-2]],3,[[1,[6,9]],[4,7],10]]",
    "Chance": '[{"chance":[[0.5,[2,4]],[0.5,[7,4]]]},{"chance":[[0.25,[6,0]],[0.75,[5,8]]]}]',
}


@dataclass
class Draft:
    """What has been typed into the editor. It outlasts the widgets, which are made afresh at each resize."""

    position: Position | None = None  # the last tree that could be read
    text: str = ""
    error: str = ""
    error_in: str = ""  # the name of the field that it is about
    numbers: dict[str, str] = field(default_factory=lambda: {"seed": "1", "depth": "3", "branching": "3"})
    shape: dict[str, bool] = field(default_factory=lambda: {"chance": False, "uneven": False})
    generated: str = ""


class TreeEditor:
    def __init__(self, mode: TextbookMode, draft: Draft) -> None:
        self._mode, self.draft = mode, draft
        self.catch_up()

    def catch_up(self) -> None:
        """Follow a change of tree that came from elsewhere, such as New."""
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
        if watch or game.unread_text or position.state != game.tree.position.state:
            self._mode.set_position(position, ready_made)
            self.draft.position = self._mode.tree.position
            self._search(watch)

    def _read(self, text: str) -> Position:
        if not text.strip():
            raise InputError(f"type or paste a tree, such as {CLASSIC}")
        position = self._mode.tree.game.read_position(text)
        if position.is_over or position.to_move == CHANCE:
            raise InputError("a search starts where a side has a choice, so put this inside [ and ]")
        return position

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

    @property
    def selected_leaf(self) -> tuple[Line, str] | None:
        """Its path, and its number."""
        path, node = moves_along(self._mode.explorer.selected), node_of(self._mode.tree.position.state)
        for move in path:
            if move >= len(node.children):
                return None
            node = node.children[move]
        return (path, write_number(node.value)) if path and not node.children else None

    def type_leaf(self, text: str) -> None:
        if (leaf := self.selected_leaf) is None:
            return
        try:
            value = parse_leaf(text)
        except InputError as error:
            if text.strip(" -−+."):  # or it is only the start of a number
                self._complain("leaf", error)
            return
        tree = node_of(self._mode.tree.position.state).with_leaf(leaf[0], value)
        self._put_tree(write_tree(tree), watch=False)
        self._mode.explorer.select(leaf[0])

    @property
    def player(self) -> Player:
        return self._mode.analyst

    def choose_algorithm(self, name: str) -> None:
        self.seat(
            self.player if name == self.player.algorithm.name else player_named(name, self._mode.tree.game)
        )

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
        self._mode.show_search(self.player)
        if not watch:
            self._mode.explorer.playback.skip_to_end()

    def _complain(self, name: str, error: InputError) -> None:
        self.draft.error, self.draft.error_in = as_sentence(error), name
