"""The move list of a game whose players need not alternate: moves and rolls flow on like words."""

from collections.abc import Callable
from dataclasses import dataclass

from pygame import Rect

from engines.model.game_tree import GameTree, Turn
from engines.rules import CHANCE
from gameui.layout.runs import plies_to
from gameui.render.canvas import Canvas

TEXT_SIZE, ROW_HEIGHT, TOKEN_SIZE, ROLL_TEXT = 14, 24, 16, 12
RUN_GAP = 8


@dataclass(frozen=True)
class Word:
    """One of: a player's token, which begins their run of moves; a turn; or a roll."""

    row: int
    left: int
    width: int
    side: int
    text: str = ""
    turn: Turn | None = None

    def place_in(self, area: Rect, top_row: int, height: int) -> Rect:
        return Rect(area.left + self.left, area.top + (self.row - top_row) * height, self.width, height)


def flow(canvas: Canvas, game_tree: GameTree, area: Rect, mark_width: Callable[[Turn], int]) -> list[Word]:
    """Lay the moves out like wrapped text. In a tall panel each run has a line of its own."""
    px, turns = canvas.px, {turn.after: turn for turn in game_tree.turns}
    words: list[Word] = []
    row, left, runner, margin = 0, px(6), CHANCE, px(6)
    for ply in plies_to(game_tree.position):
        is_roll = ply.side == CHANCE
        token = 0 if is_roll or ply.side == runner else px(TOKEN_SIZE)
        width = canvas.width_of(ply.name, ROLL_TEXT if is_roll else TEXT_SIZE) + px(14)
        width += mark_width(turns[ply.after]) if ply.after in turns else 0
        width = min(width, area.width - margin - px(TOKEN_SIZE))
        left += px(RUN_GAP) if token and words else 0
        if words and (left + token + width > area.width or (token and area.height > area.width / 2)):
            row, left = row + 1, margin if token else margin + px(TOKEN_SIZE)
        if token:
            words.append(Word(row, left, token, runner := ply.side))
        words.append(Word(row, left + token, width, ply.side, ply.name, turns.get(ply.after)))
        left += token + width
    return words
