"""Checkers notation: a move is `11-15` or `9x18x27`, and a position is a FEN."""

import re
from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import ClassVar

from engines.errors import IllegalError, UnreadableError, quoted
from engines.games.checkers import rules
from engines.games.checkers.board import NUMBERS, place_of, squares
from engines.games.checkers.fen import check_number, read_fen, write_fen
from engines.games.checkers.pieces import SIDES, path_of, pieces_on
from engines.games.checkers.rules import BLACK, CLOCK_LIMIT, NEXT_MOVER, QUIET_PLIES, hops_in
from engines.games.checkers.terms import MATERIAL, POSITIONAL
from engines.model.evaluation import NO_EVALUATION
from engines.model.game import GameDefinition, Position
from engines.rules import DRAW

JOINER = "[-–xX×:]"
RESULTS = ("1-0", "0-1", "1/2-1/2", "½-½", "0-0", "*")


def either(choices: Iterable[object]) -> str:
    """As in "9, 10 or 11"."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


class Checkers(GameDefinition):
    name = "checkers"
    title = "Checkers"
    sides = SIDES
    rules: ClassVar[ModuleType] = rules
    start_state = rules.new_state(squares(*range(1, 13)), squares(*range(21, 33)), kings=0, side=BLACK)
    evaluations = (POSITIONAL, MATERIAL, NO_EVALUATION)
    how_to_play = (
        "A man moves one square diagonally forward. On the far row it becomes a king, which may also "
        "move backward.\n"
        "Capture by jumping over an opposing piece to the empty square behind it. If you can jump you "
        "must, and the same piece goes on jumping while it can, unless it has just become a king.\n"
        "You win when the other side has no move. Repeating a position three times is a draw, and so is "
        "a long run with no capture and no move by a man."
    )
    example = ("11-15 22-18", "Black must capture, by jumping from 15 over 18 to 22.")
    opponent = "medium"
    adviser = "deepening:time=0.5"
    levels = ("mcts:trials=10", "alphabeta:depth=5,order=random", "deepening:depth=7", "deepening:time=2")
    defaults: ClassVar[Mapping[str, str]] = {
        "minimax": "depth=5",
        "negamax": "depth=5",
        "alphabeta": "depth=6",
        "mcts": "trials=5000",
    }

    def parse_position(self, text: str) -> Position:
        state, notices = read_fen(text)
        return Position(self, state, notices=notices)

    def write_position(self, position: Position) -> str:
        return write_fen(position.state)

    def split_moves(self, text: str) -> list[str]:
        closed_up = re.sub(rf" ?({JOINER}) ?", r"\1", " ".join(text.split()))
        words = super().split_moves(closed_up)
        return words[:-1] if words and words[-1] in RESULTS else words

    def read_move(self, position: Position, text: str) -> int:
        """A jump may leave out landing squares while it stays unambiguous; `-` and `x` mean the same."""
        parts = re.split(rf" ?{JOINER} ?| ", " ".join(text.split()).rstrip("!?*"))
        if len(parts) < 2 or not all(re.fullmatch("[0-9]{1,4}", part) for part in parts):
            raise UnreadableError(f"{quoted(text)} is not a move: write its squares, as in 11-15 or 9x18x27")
        path = tuple(check_number(int(part)) for part in parts)
        paths = self.click_paths(position)
        if path in paths:
            return paths[path]
        fitting = [move for full, move in paths.items() if _abbreviates(path, full)]
        if len(fitting) > 1:
            names = either(self.write_move(position, move) for move in fitting)
            raise IllegalError(f"{quoted(text)} is ambiguous: it could be {names}")
        if not fitting:
            raise IllegalError(f"{quoted(text)} is not legal: {self._fault_in(position, path)}")
        return fitting[0]

    def write_move(self, position: Position, move: int) -> str:
        return self.spell_move(move)

    def spell_move(self, move: int) -> str:
        """Its name in a move database."""
        return ("x" if hops_in(move) else "-").join(map(str, path_of(move)))

    def board(self, position: Position) -> tuple[str, ...]:
        """Black's side is at the bottom, and kings are capitals."""
        pieces, marks = pieces_on(position.state), [[" "] * 8 for _ in range(8)]
        for number in NUMBERS:
            (column, row), piece = place_of(number), pieces.get(number)
            marks[row][column] = ("bB", "wW")[piece.side][piece.is_king] if piece else "."
        return tuple("".join(row) for row in reversed(marks))

    def show(self, position: Position) -> str:
        """The squares' numbers are alongside."""
        numbers = {place_of(number): str(number) for number in NUMBERS}
        lines = []
        for row, marks in zip(reversed(range(8)), self.board(position), strict=True):
            names = "".join(numbers.get((column, row), "").rjust(2) for column in range(8))
            lines.append(f"{' '.join(marks)}   {names}".rstrip())
        return "\n".join(lines)

    def material_lead(self, position: Position) -> Mapping[tuple[str, str], int]:
        lead = {("king", "kings"): 0, ("man", "men"): 0}
        for piece in pieces_on(position.state).values():
            lead[("king", "kings") if piece.is_king else ("man", "men")] += 1 if piece.side == BLACK else -1
        return lead

    def ending(self, position: Position) -> str:
        if position.winner != DRAW:
            lack = "cannot move" if position.state[NEXT_MOVER] else "has no pieces left"
            return f"{SIDES[position.to_move]} {lack}"
        if position.state[QUIET_PLIES] >= CLOCK_LIMIT:
            return f"{CLOCK_LIMIT // 2} moves each with no capture and no man moved"
        return "threefold repetition"

    def click_paths(self, position: Position) -> Mapping[tuple[int, ...], int]:
        return {path_of(move): move for move in position.moves}

    def refusal(self, position: Position, clicks: tuple[int, ...]) -> str:
        if len(clicks) == 2 and squares(clicks[1]) & position.state[NEXT_MOVER]:
            clicks = clicks[1:]  # a change of mind about which piece to move
        return self._fault_in(position, clicks)

    def _fault_in(self, position: Position, path: tuple[int, ...]) -> str:
        """What is wrong at the first square where `path` parts from every legal move."""
        done = 0
        while done < len(path) and path[done] in self.next_clicks(position, path[:done]):
            done += 1
        choices = sorted(self.next_clicks(position, path[:done]))
        if not choices:
            return f"the move ends on {path[done - 1]}" if done else "the game is over"
        if done == 0:
            return _why_not_picked_up(position, path[0], choices)
        if done > 1:
            return f"you must finish the jump: go on to {either(choices)}"
        if any(path[1] in full[2:] for full in self.click_paths(position) if full[0] == path[0]):
            return f"jump one piece at a time: first to {either(choices)}"
        if rules.must_respond(position.state):
            return f"you must capture: jump to {either(choices)}"
        return _why_not_stepped(position, path[0], path[1], choices)


def _abbreviates(path: tuple[int, ...], full: tuple[int, ...]) -> bool:
    """Whether `path` is `full` with some of the squares on the way left out."""
    on_the_way = iter(full[1:-1])
    return (path[0], path[-1]) == (full[0], full[-1]) and all(square in on_the_way for square in path[1:-1])


def _why_not_picked_up(position: Position, square: int, choices: list[int]) -> str:
    piece = pieces_on(position.state).get(square)
    if piece is None:
        return f"there is no piece on {square}"
    if piece.side != position.to_move:
        return f"the piece on {square} is {SIDES[piece.side]}'s"
    if rules.must_respond(position.state):
        return f"you must capture, with the piece on {either(choices)}"
    return f"the piece on {square} is blocked"


def _why_not_stepped(position: Position, origin: int, target: int, choices: list[int]) -> str:
    pieces = pieces_on(position.state)
    if target in pieces:
        return f"square {target} is occupied"
    rows_up = place_of(target)[1] - place_of(origin)[1]
    if not pieces[origin].is_king and (rows_up < 0 if position.to_move == BLACK else rows_up > 0):
        return "only a king may move backwards"
    return f"the piece on {origin} can go only to {either(choices)}"


GAME = Checkers()
