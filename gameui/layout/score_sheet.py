"""Where the moves, variations, comments and marks of a game go in the move list, in rows of one height."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from engines.model.comments import readable
from engines.model.game_tree import GameNode, StatedResult, Turn
from engines.model.score_sheet import Bracket, in_reading_order, move_number
from gameui.layout.runs import rolls_before
from gameui.showable import showable

MOVE_SIZE, VARIATION_SIZE, SMALL_SIZE = 14, 13, 12.5
MOVE_PADDING, NUMBER_COLUMN, NUMBER_GAP, TOKEN_SIZE, WORD_GAP = 5, 34, 5, 16, 4
INDENT, DEEPEST_INDENT = 10, 4
LONGEST_WORD = 200  # characters that are measured at once


class Kind(Enum):
    NUMBER = auto()
    MOVE = auto()
    COMMENT = auto()
    STARTING_COMMENT = auto()
    BRACKET = auto()
    RESULT = auto()
    TOKEN = auto()  # a player's, which begins their run of moves where players need not alternate
    ROLL = auto()  # likewise; in other games it is part of the move's label


@dataclass(frozen=True)
class Piece:
    kind: Kind
    text: str
    node: GameNode
    size: float
    is_bold: bool  # as the moves of the main line are
    left: int
    width: int
    level: int  # how many brackets are round it


@dataclass(frozen=True)
class Style:
    width: int
    is_column: bool  # the main line is a table, and variations are indented; else all runs on like text
    takes_turns: bool
    px: Callable[[float], int]
    width_of: Callable[[str, float, bool], int]  # of a text, at a size, in bold or not
    marks_width: Callable[[Turn], int]

    def indent(self, level: int) -> int:
        return self.px(INDENT * min(level, DEEPEST_INDENT)) if self.is_column else 0


class ScoreSheet:
    def __init__(self, root: GameNode, result: StatedResult | None, style: Style) -> None:
        self.rows: list[list[Piece]] = []
        self.row_of: dict[GameNode, int] = {root: 0}
        self._root, self._style = root, style
        self._level = 0
        self._left: int | None = None  # where the next piece goes; None if it starts a row
        self._previous: Turn | None = None  # the move just before, if nothing has come since
        self._opening = ""  # an opening bracket, not yet placed, so that it shares a row with what follows
        self._add_comment(Kind.COMMENT, root.comment, root)
        self._add_rolls(root)
        for item in in_reading_order(root):
            if isinstance(item, Turn):
                self._add_turn(item)
            else:
                self._add_bracket(item)
        if result:
            self._break_column()
            sides = root.position.game.sides
            text = result.text[:20].replace("1/2", "½")
            text = result.ending(sides, with_reason=False) or text
            self._add([self._piece(Kind.RESULT, showable(text), root, VARIATION_SIZE, 2 * MOVE_PADDING)])

    def _add_bracket(self, bracket: Bracket) -> None:
        if bracket is Bracket.CLOSE and not self._style.is_column:
            self._add([self._piece(Kind.BRACKET, ")", self._root, VARIATION_SIZE, 0)], overhangs=True)
        self._level += 1 if bracket is Bracket.OPEN else -1
        self._opening = "" if bracket is Bracket.CLOSE else "•" if self._style.is_column else "("
        self._previous = None
        self._break_column()

    def _add_turn(self, turn: Turn) -> None:
        style = self._style
        self._add_comment(Kind.STARTING_COMMENT, turn.starting_comment, turn)
        text = showable(turn.label if style.takes_turns else turn.name)
        move = self._piece(
            Kind.MOVE, text, turn, VARIATION_SIZE if self._level else MOVE_SIZE, 2 * MOVE_PADDING
        )
        move = replace(move, width=move.width + style.marks_width(turn))
        if not style.takes_turns:
            self._add_to_run(turn, move)
        elif style.is_column and not self._level:
            self._add_to_table(turn, move)
        else:
            number = self._number(turn)
            is_implied = number.text.endswith("…") and self._previous and " " not in text
            if text.isdecimal():  # a move that is a number must stand well apart from the next move's number
                number = replace(number, width=number.width + style.px(2 * NUMBER_GAP))
            self._add([move] if is_implied else [number, move])
        self.row_of[turn], self._previous = len(self.rows) - 1, turn
        self._add_rolls(turn)
        self._add_comment(Kind.COMMENT, turn.comment, turn)

    def _number(self, turn: Turn) -> Piece:
        text = move_number(self._root, turn).replace("...", "…")
        return self._piece(Kind.NUMBER, text, turn, SMALL_SIZE, NUMBER_GAP)

    def _add_to_table(self, turn: Turn, move: Piece) -> None:
        """A row has a number, a move and the reply. A move too wide for its cell has the row to itself."""
        number, start = self._number(turn), self._style.px(NUMBER_COLUMN)
        cell = (self._style.width - start) // 2
        fits, is_reply = move.width <= cell, number.text.endswith("…")
        if not (is_reply and fits and self._previous and self._left == start + cell):
            self.rows.append([replace(number, width=start)])
        left = start + cell if is_reply and fits else start
        self.rows[-1].append(replace(move, left=left, width=cell if fits else 2 * cell))
        self._left = left + cell if fits else None

    def _add_to_run(self, turn: Turn, move: Piece) -> None:
        if self._previous and self._previous.before.to_move == turn.before.to_move:
            self._add([move])
            return
        if not self._level:
            self._break_column()
        self._add([self._piece(Kind.TOKEN, "", turn, 0, TOKEN_SIZE + NUMBER_GAP), move])

    def _add_rolls(self, node: GameNode) -> None:
        """Only those that a move's label does not show."""
        for name in () if self._style.takes_turns else rolls_before(node.position):
            self._add([self._piece(Kind.ROLL, showable(name), node, SMALL_SIZE, 14)])

    def _add_comment(self, kind: Kind, comment: str, node: GameNode) -> None:
        if not (words := showable(readable(comment)).split()):
            return
        if not self._level:
            self._break_column()
        room = self._style.width - self._style.indent(self._level) - self._style.px(INDENT + 2 * WORD_GAP)
        for word in (part for each in words for part in self._parts_of(each, room)):
            self._add([self._piece(kind, word, node, SMALL_SIZE, WORD_GAP)])
        self._previous = None
        if not self._level:
            self._break_column()

    def _parts_of(self, word: str, room: int) -> list[str]:
        """A word that is wider than a row, as an address or a sentence in Chinese may be, is broken."""
        parts, start = [], 0
        while start < len(word):
            part = word[start : start + LONGEST_WORD]
            while len(part) > 1 and (width := self._style.width_of(part, SMALL_SIZE, False)) > room:
                part = part[: max(1, min(len(part) - 1, len(part) * room // width))]
            parts.append(part)
            start += len(part)
        return parts

    def _piece(self, kind: Kind, text: str, node: GameNode, size: float, padding: float) -> Piece:
        is_bold = kind is Kind.MOVE and not self._level
        width = (self._style.width_of(text, size, is_bold) if text else 0) + self._style.px(padding)
        return Piece(kind, text, node, size, is_bold, 0, width, self._level)

    def _add(self, pieces: list[Piece], overhangs: bool = False) -> None:
        """Put pieces side by side on one row: the last one, if they fit there."""
        style = self._style
        if self._opening:
            pieces = [self._piece(Kind.BRACKET, self._opening, self._root, VARIATION_SIZE, WORD_GAP), *pieces]
            self._opening = ""
        width = 0 if overhangs else sum(piece.width for piece in pieces)
        if self._left is None or self._left + width > style.width + (style.px(WORD_GAP) if overhangs else 0):
            self.rows.append([])
            self._left = style.indent(self._level)
        for piece in pieces:
            room = piece.width if overhangs else max(0, style.width - self._left)
            self.rows[-1].append(replace(piece, left=self._left, width=min(piece.width, room)))
            self._left += piece.width

    def _break_column(self) -> None:
        if self._style.is_column:
            self._left = None
