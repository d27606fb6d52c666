"""Setting up backgammon. Squares are the points by White's numbers, with a bar at each end."""

from engines.errors import IllegalError
from engines.games.backgammon import board
from engines.games.backgammon.board import BAR, CHECKERS, NOT_ROLLED, RED, WHITE, checkers_on, new_state
from engines.games.backgammon.notation import GAME
from engines.model.editing import TURN, Draft, Editor, Option, Piece
from engines.model.game import Position

DICE = ("First die", "Second die")  # settings, which are 0 until they are rolled
BARS = (BAR, 0)  # each side's square
PALETTE = {Piece(side): f"{name} checker" for side, name in enumerate(GAME.sides)}


def square_for(side: int, place: int) -> int:
    return place if side == WHITE else BAR - place


def counts_of(draft: Draft, side: int) -> list[int]:
    """From the side's ace point to its bar."""
    return [draft.piles.get(square_for(side, place), ()).count(Piece(side)) for place in range(1, BAR + 1)]


def state_of(draft: Draft, dice: int = NOT_ROLLED) -> tuple[int, ...]:
    state = list(new_state(counts_of(draft, WHITE), counts_of(draft, RED), dice))
    state[board.TURN] = draft.settings[TURN]
    return tuple(state)


class BackgammonEditor(Editor):
    game = GAME
    squares = range(BAR + 1)
    palette = PALETTE
    notation = "Position ID"
    advice = (
        "A click adds one checker to a point or the bar. Those of a side's 15 that are not on the board "
        "are borne off. With no dice chosen, they are rolled when play starts."
    )
    blank = Draft(settings={TURN: WHITE, **dict.fromkeys(DICE, 0)})

    def draft_of(self, position: Position) -> Draft:
        piles = {
            square_for(side, place): (Piece(side),) * count
            for side in (WHITE, RED)
            for place in range(1, BAR + 1)
            if (count := checkers_on(position.state, side, place))
        }
        dice = dict(zip(DICE, GAME.dice(position) or (0, 0), strict=True))
        return Draft(piles, {TURN: position.state[board.TURN], **dice})

    def write(self, draft: Draft) -> str:
        if any(sum(counts_of(draft, side)) > CHECKERS for side in (WHITE, RED)):
            return ""
        low, high = sorted(draft.settings[die] for die in DICE)
        return Position(GAME, state_of(draft, 10 * high + low if low else NOT_ROLLED)).text

    def position(self, draft: Draft) -> Position:
        for side, name in enumerate(GAME.sides):
            if (count := sum(counts_of(draft, side))) > CHECKERS:
                raise IllegalError(f"{name} has {count} checkers; the most is {CHECKERS}")
        if sum(draft.settings[die] > 0 for die in DICE) == 1:
            raise IllegalError("only one die is chosen: choose both, or neither")
        return super().position(draft)

    def put(self, draft: Draft, square: int, piece: Piece) -> Draft:
        """It joins its own side's checkers, or replaces the other's."""
        square = BARS[piece.side] if square in BARS else square
        count = min(draft.piles.get(square, ()).count(piece) + 1, CHECKERS)
        return draft.with_pile(square, *[piece] * count)

    def options(self, draft: Draft) -> dict[str, list[Option]]:
        return {"On roll": self.turn_options(draft), **{die: self._faces(draft, die) for die in DICE}}

    def _faces(self, draft: Draft, die: str) -> list[Option]:
        return [
            Option(
                str(face or "–"),
                f"It shows {face}" if face else "Not rolled yet",
                draft.settings[die] == face,
                draft.with_setting(die, face),
            )
            for face in range(7)
        ]


EDITOR = BackgammonEditor()
