"""A position as the rest of the program sees it: immutable, and linked to the one before it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from engines.errors import IllegalError, quoted
from engines.model.repetition import MAX_EARLIER, History
from engines.rules import CHANCE, DRAW, FIRST, ONGOING

if TYPE_CHECKING:
    from engines.model.definition import GameDefinition


class Position:
    def __init__(
        self,
        game: GameDefinition,
        state: tuple[int, ...],
        previous: Position | None = None,
        last_move: int | None = None,
        plays_on: bool = False,
    ) -> None:
        self.game = game
        self.state = state
        self.previous = previous
        self.last_move = last_move
        self.plays_on = plays_on  # see `played_on`

    def __repr__(self) -> str:
        return f"<{self.game.name} {self.text!r}>"

    @property
    def text(self) -> str:
        return self.game.write_position(self)

    @property
    def to_move(self) -> int:
        """FIRST, SECOND or CHANCE."""
        return int(self.game.rules.to_move(self.state))

    @property
    def max_player(self) -> int:
        """The side that is MAX in a search from here: the one to move, unless payoffs fix the viewpoint."""
        return FIRST if self.game.has_payoffs else self.to_move

    @property
    def payoff(self) -> float | None:
        """The number that the game has ended in, for the first player, if it is that kind of game."""
        has_one = self.game.has_payoffs and self.winner == DRAW
        return float(self.game.rules.payoff(self.state)) if has_one else None

    @cached_property
    def winner(self) -> int:
        """FIRST, SECOND, DRAW or ONGOING."""
        history = History()
        history.keys = [*self.earlier_keys(), 0]
        history.played, history.plays_on = len(history.keys) - 1, self.plays_on
        return self.game.judge(history, self.state, 0)

    @property
    def is_over(self) -> bool:
        return self.winner != ONGOING

    @cached_property
    def moves(self) -> tuple[int, ...]:
        """The legal moves, or the dice's outcomes, in the game's natural order."""
        if self.is_over:
            return ()
        buffer = [0] * self.game.rules.MAX_MOVES
        return tuple(buffer[: self.game.rules.legal_moves(self.state, buffer)])

    @cached_property
    def last_move_name(self) -> str:
        if self.previous is None or self.last_move is None:
            return ""
        return self.game.write_move(self.previous, self.last_move)

    @property
    def verdict(self) -> str:
        """Who won a finished game, and why."""
        if self.payoff is not None:
            return f"The end: {self.game.ending(self)}"
        result = "Draw" if self.winner == DRAW else f"{self.game.sides[self.winner]} wins"
        return f"{result}: {self.game.ending(self)}"

    def after(self, move: int) -> Position:
        """The position after a move, which must be one of `moves`."""
        state = list(self.state)
        self.game.rules.play(state, move)
        return Position(self.game, tuple(state), self, move)

    def after_typed(self, text: str) -> Position:
        """The position after a move in notation. It may go on from a draw that needs a claim."""
        before = self.played_on()
        if before.is_over:
            raise IllegalError(f"{quoted(text)} comes after the end of the game ({self.verdict})")
        return before.after(self.game.read_move(before, text))

    def played_on(self) -> Position:
        """This position, in a recorded or typed game that goes on from it.

        Plyscope draws at once by repetition and the like, but people must claim such a draw, and may
        not. Then this gives a copy that is not over. The draw is waived here only: the positions that
        follow are judged afresh, in a search too. Any other position is returned unchanged.
        """
        if self.winner != DRAW or not self.game.binding.look_up("DRAWN_BY_REPETITION"):
            return self
        copy = Position(self.game, self.state, self.previous, self.last_move, plays_on=True)
        return copy if copy.moves else self  # a stalemate needs no claim

    def probability(self, outcome: int) -> float:
        assert self.to_move == CHANCE
        return float(self.game.rules.probability(self.state, outcome))

    def ancestry(self) -> Iterator[Position]:
        """This position, the one before it, and so on back to the first."""
        position: Position | None = self
        while position:
            yield position
            position = position.previous

    def lineage(self) -> list[Position]:
        """The positions from the first to this one."""
        return list(self.ancestry())[::-1]

    def earlier_keys(self) -> list[int]:
        """The keys of those earlier positions that could still be repeated, oldest first."""
        binding = self.game.binding
        if self.previous is None or not binding.look_up("DRAWN_BY_REPETITION"):
            return []
        plies = range(min(self.game.rules.reversible_plies(self.state), MAX_EARLIER))
        return [position.key for _, position in zip(plies, self.previous.ancestry(), strict=False)][::-1]

    @cached_property
    def key(self) -> int:
        return int(self.game.rules.key(self.state))

    def name_line(self, moves: tuple[int, ...]) -> list[str]:
        """The names of moves played one after another from here."""
        names, position = [], self
        for move in moves:
            position = position.after(move)
            names.append(position.last_move_name)
        return names
