"""Backgammon, with the points numbered for the viewer, whose home is at the bottom right."""

from rich.text import Text

from engines.games.backgammon.board import BAR, HOME, OFF, checkers_on, pip_count
from engines.games.backgammon.turn import dice_rolled, steps_of
from engines.model.game import Position
from engines.rules import CHANCE
from gameui.terminal.boards.view import MARGIN, BoardView, last_turn
from gameui.terminal.display import COORDINATES

STACK = 5  # checkers that are drawn on a point; the last gives way to a count if there are more
FAR, NEAR = range(13, 25), range(12, 0, -1)


class View(BoardView):
    colours = ("bold", "bold #ff5f5f")
    shows_dice = True

    def draw(self, position: Position, viewer: int) -> list[Text]:
        far, near = (self._half(position, viewer, points) for points in (FAR, NEAR))
        middle = [Text(" " * 3 * HOME), Text("bar", self.display[COORDINATES]), Text(" " * 3 * HOME)]
        lines = [self._numbers(FAR), *self.framed([*far, middle, *reversed(near)]), self._numbers(NEAR)]
        notes = {2: self._standing(position, 1 - viewer), -3: self._standing(position, viewer)}
        # Each side's plays are written in its own numbering, which runs the other way.
        notes[-4] = Text(f"Numbered for {position.game.sides[viewer]}", self.display[COORDINATES])
        if position.to_move != CHANCE and not position.is_over:
            dice = " ".join(f"[{die}]" for die in dice_rolled(position)[:2])
            roller = position.to_move
            notes[2 + STACK] = Text(f"{position.game.sides[roller]} rolls {dice}", self.colour_of(roller))
        return self.beside(lines, notes)

    def question(self, position: Position) -> str:
        roll = "-".join(map(str, dice_rolled(position)[:2]))
        return f"Play {roll} (such as {position.game.write_move(position, position.moves[0])})"

    def _half(self, position: Position, viewer: int, points: range) -> list[list[Text]]:
        """Its rows, from the edge of the board inwards."""
        stacks = []
        for point in points:
            side = viewer if checkers_on(position.state, viewer, point) else 1 - viewer
            stacks.append(self._stack(position, side, point if side == viewer else BAR - point, "·"))
        # A checker on the bar waits beside the quarter that it will enter.
        bar = self._stack(position, viewer if points is FAR else 1 - viewer, BAR, " ")
        return [
            [
                Text().join(each[row] for each in stacks[:HOME]),
                bar[row],
                Text().join(each[row] for each in stacks[HOME:]),
            ]
            for row in range(STACK)
        ]

    def _stack(self, position: Position, side: int, place: int, empty: str) -> list[Text]:
        count, last = checkers_on(position.state, side, place), last_turn(position)
        steps = steps_of(*last) if last and last[0].to_move == side else []
        arrived = sum((step.target == place) - (step.source == place) for step in steps)
        cells = [self.cell(self._checker(side), is_last=row >= count - arrived) for row in range(count)]
        if count > STACK:
            label = Text(str(count), self.colour_of(side))
            cells[STACK - 1 :] = [self.cell(label, arrived > 0) if count < 10 else Text.assemble(label, " ")]
        return cells + [self.cell(self.display.text(empty, self.display[COORDINATES]))] * (STACK - len(cells))

    def _checker(self, side: int) -> Text:
        return Text(("○●" if self.display.has_symbols else "WR")[side], self.colour_of(side))

    def _standing(self, position: Position, side: int) -> Text:
        pips, off = pip_count(position.state, side), checkers_on(position.state, side, OFF)
        return Text.assemble(self._checker(side), f" {position.game.sides[side]}: {pips} pips, {off} off")

    def _numbers(self, points: range) -> Text:
        halves = ("".join(f"{point:>2} " for point in half) for half in (points[:HOME], points[HOME:]))
        return Text.assemble(" " * (MARGIN + 1), ((" " * 5).join(halves).rstrip(), self.display[COORDINATES]))
