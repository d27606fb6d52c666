"""One game in the terminal, from the first board to the result."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from itertools import takewhile
from random import Random

from rich.text import Text

from engines.algorithms.base import Player, Search
from engines.catalog import player_named
from engines.errors import IllegalError, InputError, quoted
from engines.model.game import Position
from engines.model.game_tree import GameTree, Turn
from engines.rules import CHANCE, DRAW
from engines.runtime.warm_up.background_compiler import BackgroundCompiler
from engines.system.background import interruptibly
from gameui.controller.play.picker import is_forced_pass
from gameui.controller.search_task import SearchTask
from gameui.terminal.boards import view_of
from gameui.terminal.game.prompts import MoveOption, Prompter
from gameui.terminal.game.text_tree import tree_lines

MAX_LEVELS = 64
POLL_SECONDS = 0.1  # how often a search is looked at; on Windows, a wait with no limit ignores Ctrl+C
COMMANDS = {
    "undo": "take back your last move, and the replies to it",
    "hint": "search for a good move",
    "tree": "show the last search as a tree; tree 3 shows three whole levels",
    "moves": "list the legal moves",
    "board": "show the board again, with the position as text",
    "resign": "give up the game",
    "help": "show this list",
    "quit": "leave, as Ctrl+C and Ctrl+D do",
}
OTHER_WORDS = {"?": "help", "exit": "quit", "q": "quit"}


class TerminalGame:
    def __init__(
        self,
        position: Position,
        players: list[Player],
        seed: int,
        prompter: Prompter,
        compiler: BackgroundCompiler,
    ) -> None:
        self.game_tree = GameTree(position, seed)
        self.game = position.game
        self.players = players
        self._seed = seed
        self._prompter = prompter
        self._compiler = compiler
        self._display = prompter.display
        self._view = view_of(self.game, prompter.display)
        self._viewer = next((side for side, player in enumerate(players) if player.is_human), 0)
        self._last_search: Search | None = None
        self._must_show_board = True
        self._has_quit = False

    def play(self) -> None:
        self._display.print_lines(Text(" against ").join(map(self._seat, range(len(self.players)))))
        self._print_rolls()
        while not (self._has_quit or self.game_tree.position.is_over):
            position = self.game_tree.position
            player = self.players[position.to_move]
            if not player.is_human:
                self._display.print_lines(*self._board())
                search = self._search(player)
                self._play_move(search.finished.move, _remark_on(search))
            elif is_forced_pass(position):
                self._display.print_lines(*self._board())
                self._play_move(position.moves[0], "there is no other move")
            else:
                self._viewer = position.to_move
                self._ask()
        if self.game_tree.position.is_over:
            self._display.print_lines(*self._board())

    def _ask(self) -> None:
        position, latest = self.game_tree.position, self.game_tree.turns[-1:]
        options = [self._offer(position, move) for move in position.moves]
        must_show, self._must_show_board = self._must_show_board, False
        question, board = self._view.question(position), self._board()
        try:
            self._handle_answer(self._prompter.move(question, board, options, must_show), options)
        except InputError as error:
            if self.game_tree.turns[-1:] != latest:  # a plug-in failed halfway through the move
                raise
            self._display.print_error(error)

    def _offer(self, position: Position, move: int) -> MoveOption:
        def board() -> list[Text]:
            try:
                return [Text(), *self._view.draw(position.after(move), self._viewer)]
            except InputError as error:  # from a plug-in
                return [self._display.text(str(error))]

        return MoveOption(self.game.write_move(position, move), board, self._view.place_of(move))

    def _handle_answer(self, answer: str, options: list[MoveOption]) -> None:
        word, *rest = answer.lower().split()
        word = OTHER_WORDS.get(word, word)
        # A plug-in's move may have the name of a command, and must still be playable.
        if word not in COMMANDS or any(option.name.lower() == answer.lower() for option in options):
            self._play_move(self._read_move(answer))
        elif word == "tree":
            self._tree(" ".join(rest))
        elif rest:
            raise InputError(f"write {word} by itself")
        else:
            actions: dict[str, Callable[[], None]] = {
                "undo": self._undo,
                "hint": self._hint,
                "moves": lambda: self._display.print_lines(
                    f"Legal moves: {', '.join(option.name for option in options)}."
                ),
                "board": self._show_position,
                "resign": self._resign,
                "help": self._help,
                "quit": self._quit,
            }
            actions[word]()

    def _read_move(self, answer: str) -> int:
        try:
            return self.game.read_move(self.game_tree.position, answer)
        except InputError:
            if nearest := get_close_matches(answer.lower(), COMMANDS, n=1, cutoff=0.7):
                raise InputError(f"{quoted(answer)} is not a move; did you mean {nearest[0]}?") from None
            raise

    def _play_move(self, move: int, remark: str = "") -> None:
        side = self.game_tree.position.to_move
        turn = self.game_tree.play(move)
        words = f" plays {self._name_of(turn)}{f' ({remark})' if remark else ''}."
        self._display.print_lines(Text.assemble(self._seat(side), self._display.text(words)))
        self._print_rolls()
        self._must_show_board = True

    def _name_of(self, turn: Turn) -> str:
        return turn.label if self._view.shows_dice else turn.name

    def _print_rolls(self) -> None:
        """The rolls since the last move, unless the board shows them."""
        rolled = takewhile(
            lambda each: each.previous and each.previous.to_move == CHANCE, self.game_tree.position.ancestry()
        )
        if not self._view.shows_dice and (names := [each.last_move_name for each in rolled]):
            self._display.print_lines(f"Chance gives {', then '.join(reversed(names))}.")

    def _search(self, player: Player) -> Search:
        """Search the position, and wait until that is finished."""
        # The seed depends on the turn alone, so that a hint or an undo does not change the rest of the game.
        seed = Random(f"search {self._seed} {len(self.game_tree.turns)}").getrandbits(31)

        def start() -> SearchTask:
            search = player.search_in_game(self.game_tree.position, seed, self._compiler.kernel)
            return SearchTask(search, expected=BaseException)

        task = start()
        try:
            while not task.wait(POLL_SECONDS):
                if task.search.could_be_faster and not player.time_limit:
                    task.cancel()
                    task = start()
        except KeyboardInterrupt:
            task.cancel()
            raise
        task.result()  # raises what the search raised
        if obstacle := self._compiler.take_obstacle():
            self._display.print_lines(obstacle)
        self._last_search = task.search
        return task.search

    def _undo(self) -> None:
        turns = self.game_tree.turns
        chosen = [
            index
            for index, turn in enumerate(turns)
            if self.players[turn.before.to_move].is_human and not is_forced_pass(turn.before)
        ]
        if not chosen:
            raise IllegalError("there is no move of yours to take back")
        for _ in turns[chosen[-1] :]:
            self.game_tree.undo()
        self._display.print_lines(f"Took back {' and '.join(map(self._name_of, turns[chosen[-1] :]))}.")
        self._must_show_board = True

    def _hint(self) -> None:
        search = self._search(player_named(self.game.adviser, self.game))
        name, summary = self.game.write_move(search.position, search.finished.move), _remark_on(search)
        self._display.print_lines(f"Hint: {name}{f' ({summary})' if summary else ''}. Type tree to see why.")

    def _tree(self, levels: str) -> None:
        if levels and not (levels.isdecimal() and 1 <= int(levels) <= MAX_LEVELS):
            raise InputError(f"tree takes a number of levels from 1 to {MAX_LEVELS}, not {quoted(levels)}")
        search = self._last_search
        if search is None or search.decision is None:
            raise InputError("nothing has been searched yet; make a move, or ask for a hint")
        lines = interruptibly(partial(tree_lines, search, int(levels) if levels else None, self._display))
        choice = self.game.write_move(search.position, search.decision.move)
        self._display.print_lines(f"How {search.player.title} chose {choice}:", *lines)

    def _show_position(self) -> None:
        self._display.print_lines(f"Position: {self.game_tree.position.text or 'start'}")
        self._must_show_board = True

    def _help(self) -> None:
        picking = ", or pick one with the arrow keys and press Enter" if self._prompter.is_interactive else ""
        self._display.print_lines(
            f"Type a move in any letter case{picking}. Or:",
            *(f"  {word:<6} {purpose}" for word, purpose in COMMANDS.items()),
            f"Colours and box characters are in {self._display.settings.path}",
        )

    def _resign(self) -> None:
        if len(self.players) != 2:
            raise IllegalError("only a game of two players can be resigned; quit leaves it")
        side = self.game_tree.position.to_move
        self.game_tree.resign(side)
        self._display.print_lines(
            Text.assemble(self._seat(side), " resigned. ", self._seat(1 - side), " wins.")
        )
        self._quit()

    def _quit(self) -> None:
        self._has_quit = True

    def _board(self) -> list[Text]:
        """With whose turn it is, or the result, as its last line."""
        position = self.game_tree.position
        if position.is_over:
            status = self._display.text(f"{position.verdict}.", "bold")
            if position.winner != DRAW and (name := self.players[position.winner].name):
                status.append_text(self._display.text(f" Well played, {name}!"))
        else:
            status = Text.assemble(self._seat(position.to_move), " to move.")
        return [Text(), *self._view.draw(position, self._viewer), status]

    def _seat(self, side: int) -> Text:
        """As in "X (Ann)". Two people cannot both be "You"."""
        player, name = self.players[side], self.game.sides[side]
        is_nameless = player.is_human and not player.name
        if not (is_nameless and sum(each.is_human for each in self.players) > 1):
            name += f" ({player.title})"
        return self._display.text(name, self._view.name_colour(side))


def _remark_on(search: Search) -> str:
    """Without a time limit, slow mode finds the same move, and so need not be mentioned."""
    note = search.slow_mode_note if search.player.time_limit else ""
    return "; ".join(filter(None, (search.finished.summary, note)))
