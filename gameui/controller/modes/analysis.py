"""The analysis board: a person moves for both sides, while a search keeps looking at the position."""

from dataclasses import replace
from itertools import takewhile

from engines.algorithms.base import Player
from engines.catalog import algorithms_for, player_named
from engines.errors import InputError, PluginError
from engines.inspection.best_lines import BestLine
from engines.inspection.snapshot import Line
from engines.model.game import GameDefinition, Position
from engines.model.game_tree import Cursor, GameNode, Turn
from engines.rules import CHANCE
from gameui.controller.modes.mode import Mode
from gameui.controller.play import walking
from gameui.controller.play.open_game import PlaceInGame

SECONDS = 20  # for each position; by then another depth takes longer than most people wait
LINES = 3
SEED = 0  # not one of the game's seeds, so the game goes the same way with or without analysis


def analyst_named(name: str, game: GameDefinition) -> Player:
    """An algorithm, set to search for a good while and to give several lines, if it has such options."""
    options = {option.name for option in player_named(name, game).options}
    wanted = [
        f"{option}={value}" for option, value in (("time", SECONDS), ("lines", LINES)) if option in options
    ]
    return player_named(f"{name}:{','.join(wanted)}" if wanted else name, game)


def usual_analyst(game: GameDefinition) -> Player:
    """Deepening, unless the game is one that the minimax family has no evaluation for, or cannot play."""
    adviser = player_named(game.adviser, game).algorithm
    deepens = adviser.name == "alphabeta" and any(each.name == "deepening" for each in algorithms_for(game))
    return analyst_named("deepening" if deepens else adviser.name, game)


class AnalysisMode(Mode):
    """The tree's line leads to the position being analysed, and the game's own waits in `OpenGame.place`.

    Moves are added as variations, and no search is ever kept on one of them.
    """

    _has_failed = False  # so this position is not searched again
    _is_stopped = False  # by a person
    _new_turn: Turn | None = None  # the move just made, if it was not in the tree before

    # Starting and ending the analysis

    def begin(self, was_paused: bool) -> None:
        """Put the game aside, and analyse the position that the board shows."""
        game, tree = self.games.current, self.tree
        game.place = PlaceInGame(tree.line, tree.cursor, was_paused)
        node = walking.shown_node(tree)
        if isinstance(node, Turn) and node.position.is_over:  # there would be nothing to search
            node = node.parent
        tree.go_to(node)
        self.enter()

    def enter(self, paused: bool = False) -> None:
        # With the game's own seed, analysis would give away the rolls that are to come.
        self.tree.follow(replace(self.tree.line, dice_seed=self.games.current.line.dice_seed + 1))
        super().enter()

    def end(self) -> PlaceInGame:
        """Put the game's line back. The cursor and the pause are left to whoever plays on."""
        game = self.games.current
        assert game.place is not None
        game.edits.forget_undone()  # or Redo would go on with the analysis
        self._drop_bare_repeats(game.line.redo_end)
        place, line, game.place = game.place, game.line, None
        if place.is_other_start:
            self.games.end_side_game()
            return self.end() if self.games.current.place else place
        game.tree.follow(line)
        is_intact = line == place.line and game.tree.holds(place.cursor.node)
        return place if is_intact else replace(place, cursor=Cursor(line.end))

    def _drop_bare_repeats(self, end: GameNode) -> None:
        """A variation that repeats the game's last move says nothing once its own moves have been undone."""
        if isinstance(end, Turn):
            for other in [each for each in end.parent.variations if each is not end and _is_bare(each)]:
                if (other.name, other.position.state) == (end.name, end.position.state):
                    self.tree.delete(other)

    def end_here(self) -> None:
        """Let the game go on from this position: as a variation, if it went on otherwise or ended."""
        game, node = self.games.current, self.tree.line.end
        dice_seed, game.place = game.line.dice_seed, None
        if isinstance(node, Turn) and (node.result or (node.variations and node.is_on_main_line)):
            node = node.repeated()
        self.tree.go_to(node)
        self.tree.follow(replace(self.tree.line, redo_end=node, dice_seed=dice_seed))
        self.tree.note_change()
        if node is self.tree.root and (
            node.variations or node.result
        ):  # no variation can begin before the first move
            self.games.start(node.position)

    # The search

    @property
    def analyst(self) -> Player:
        return self.games.current.analyst or usual_analyst(self.tree.game)

    def set_analyst(self, player: Player) -> None:
        self.games.current.analyst = player
        self._begin_turn()

    @property
    def lines(self) -> tuple[BestLine, ...]:
        """The best moves in this position, by the search on show."""
        frame = self.explorer.frame
        is_current = frame and frame.search is self.explorer.search
        return frame.lines if frame and is_current and frame.search.position is self.tree.position else ()

    def move_now(self) -> None:
        """Stop the search, and keep what it has found."""
        self._is_stopped = True
        super().move_now()

    def _advance(self, seconds: float, may_move: bool) -> None:
        thinking = self.searches.thinking
        if thinking and thinking.search.could_be_faster and self.searches.is_running and not self._is_stopped:
            self._search()

    def _show_search_of_turn(self) -> None:
        self._is_stopped = False
        if self.awaits_person and not self._has_failed:
            self._search()
        else:
            self.explorer.show(None)

    def _search(self) -> None:
        self.searches.cancel()
        self.searches.think(self.analyst.search(self.tree.position, SEED, self.searches.kernels))
        self.explorer.playback.skip_to_end()  # the map keeps up with the search, and does not replay it

    def _search_failed(self, error: BaseException, message: str) -> None:
        if isinstance(error, InputError) and not isinstance(error, PluginError):  # it is already in words
            message = f"{self.analyst.title} cannot search: {error}"
        self._has_failed = True
        super()._search_failed(error, message)
        self._has_failed = False

    # Moves

    def _player_to_move(self) -> Player:
        return player_named("human", self.tree.game)

    def _add_move(self, move: int) -> None:
        tree, node = self.tree, self.tree.line.end
        if isinstance(node, Turn) and self._is_end_of_game(node):
            tree.go_to(node := node.repeated())
        is_new = node.variation(move) is None
        turn = tree.play(move, as_main=False)
        self._new_turn = turn if is_new else None

    def _is_end_of_game(self, turn: Turn) -> bool:
        """A move added here would lengthen the game. So, as in a book, a variation repeats the last move."""
        end = self.games.current.line.redo_end
        is_last = turn is end or (turn.is_on_main_line and end is not self.tree.root)
        return not turn.variations and (is_last or turn.result is not None)

    def play_line(self, line: Line) -> None:
        """Make several moves, with any rolls that are among them."""
        try:
            position, rolls = self.tree.position, list[int]()
            for ply in line:
                is_roll, position = position.to_move == CHANCE, position.after(ply)
                rolls = [*rolls, ply] if is_roll else []
                if not is_roll:
                    self._add_move(ply)
                elif position.to_move != CHANCE or position.is_over:
                    self._set_rolls(tuple(rolls))
        except PluginError as error:
            self._begin_turn()
            self.notices.report(error)
        else:
            self._begin_turn()

    def show_position(self, position: Position) -> None:
        """Analyse a position from a search's tree. The moves that lead to it are added."""
        nodes = {node.position: node for node in (self.tree.root, *self.tree.root.descendants())}
        steps = [*takewhile(lambda each: each not in nodes, position.ancestry())][::-1]
        if start := steps[0].previous if steps else position:
            self.tree.go_to(nodes[start])
            self.play_line(_plies_of(steps))

    # Dice

    @property
    def before_roll(self) -> Position | None:
        """The position in which the dice were thrown for this turn, if they were."""
        before = self.tree.position.previous
        return before if before and before.to_move == CHANCE else None

    def choose_roll(self, roll: int) -> None:
        """Analyse this position with another roll. The one that it had stays in the tree, if it was used."""
        before, turn = self.before_roll, self.tree.last_turn
        if before is None or roll == self.tree.position.last_move:
            return
        if turn:
            self._set_rolls((*turn.rolls[:-1], roll))
            self._begin_turn()
        else:  # a tree has one start, so another opening roll needs a game of its own
            self.games.start_side_game(before.after(roll))
            self.games.current.place = PlaceInGame(self.tree.line, self.tree.cursor, is_other_start=True)
            self.enter()

    def _set_rolls(self, rolls: Line) -> None:
        tree, turn = self.tree, self.tree.last_turn
        assert turn is not None
        if rolls == turn.rolls:
            return
        known = set(turn.parent.variations)
        other = turn.repeated(rolls)
        if turn is self._new_turn and _is_bare(turn):
            tree.delete(turn)  # its roll came by chance, and nobody has used it
            other.was_tried, other.made_at = other not in known, turn.made_at
        tree.go_to(other)
        tree.note_change()
        self._new_turn = None if other in known else other

    # Going back and forth. There is no looking back here: wherever the cursor goes is analysed.

    @property
    def can_undo(self) -> bool:
        return bool(self.picker.clicks) or self.tree.can_undo

    def undo(self) -> None:
        if self.picker.clicks:
            self.take_back()
        else:
            self.go_to(walking.back(self.tree))

    def redo(self) -> None:
        self.go_to(walking.forward(self.tree))

    def look_back(self, turn: Turn | None) -> None:
        self.go_to(Cursor(turn) if turn else None)

    def _move_cursor(self, cursor: Cursor) -> None:
        node = cursor.turn.parent if cursor.turn and cursor.is_before_move else cursor.node
        if node is not self.tree.line.end:
            self.tree.go_to(node)
            self._begin_turn()


def _is_bare(turn: Turn) -> bool:
    return not (
        turn.variations or turn.comment or turn.starting_comment or turn.nags or turn.result or turn.search
    )


def _plies_of(positions: list[Position]) -> Line:
    return tuple(each.last_move for each in positions if each.last_move is not None)
