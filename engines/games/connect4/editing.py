"""Setting up Connect Four. A position is a list of moves, so an order must be found for the discs."""

import re
from collections.abc import Iterator, Sequence

from engines.errors import IllegalError, InputError
from engines.games.connect4.notation import GAME
from engines.games.connect4.rules import ACROSS, COLUMNS, RED, ROWS, YELLOW, landing_cell
from engines.games.connect4.solving import has_four
from engines.model.editing import Draft, Editor, Piece
from engines.model.game import Position

PALETTE = {Piece(side): f"{name} disc" for side, name in enumerate(GAME.sides)}
Stack = Sequence[tuple[int, int]]  # discs in the order they must be taken: each one's side and its priority


def take_turns(stacks: Sequence[Stack], first: int) -> Iterator[list[int] | None]:
    """Search depth first for an order of columns that takes every disc, with the sides alternating.

    It yields None at each dead end, so that two searches can run side by side, and at last any order found.
    """
    total, dead_ends = sum(map(len, stacks)), set()

    def search(taken: tuple[int, ...], order: list[int]) -> Iterator[list[int] | None]:
        if len(order) == total:
            yield order
        side = (first + len(order)) % 2
        ready = [(*stacks[at][count], at) for at, count in enumerate(taken) if count < len(stacks[at])]
        for _, _, column in sorted(each for each in ready if each[0] == side):
            after = (*taken[:column], taken[column] + 1, *taken[column + 1 :])
            if after not in dead_ends:
                yield from search(after, [*order, column])
        dead_ends.add(taken)
        yield None

    return search((0,) * COLUMNS, [])


def order_of(pieces: dict[int, Piece]) -> list[int] | None:
    """Columns that build the picture. If the discs were put there in a possible order, it is that one."""
    when = {cell: index for index, cell in enumerate(pieces)}
    upwards = [
        [(pieces[cell].side, when[cell]) for cell in sorted(pieces) if cell // ACROSS == column]
        for column in range(COLUMNS)
    ]
    downwards = [[(side, -index) for side, index in reversed(stack)] for stack in upwards]
    # An obstacle near one end is met at once from that end, and only after a long search from the other.
    both = zip(take_turns(upwards, RED), take_turns(downwards, (len(pieces) - 1) % 2), strict=False)
    for building, removing in both:
        if building is not None:
            return building
        if removing is not None:
            return removing[::-1]
    return None


def moves_to(draft: Draft) -> list[int]:
    pieces, discs = draft.pieces, [draft.squares_of(side) for side in (RED, YELLOW)]
    reds, yellows = (each.bit_count() for each in discs)
    if reds - yellows not in (0, 1):
        raise IllegalError(
            f"{reds} red and {yellows} yellow cannot happen: Red goes first, and then they take turns"
        )
    mover = reds - yellows
    last = 1 - mover
    if has_four(discs[mover]):
        raise IllegalError(f"{GAME.sides[last]} has moved after {GAME.sides[mover]} made four in a row")
    if not has_four(discs[last]):
        if (order := order_of(pieces)) is not None:
            return order
    else:
        tops = (cell for cell in reversed(pieces) if cell + 1 not in pieces and pieces[cell].side == last)
        winners = [cell for cell in tops if not has_four(discs[last] ^ 1 << cell)]
        if not winners:
            raise IllegalError(f"{GAME.sides[last]} had four in a row before the last disc was dropped")
        for winner in winners:
            if order := order_of(draft.with_pile(winner).pieces):
                return [*order, winner // ACROSS]
    raise IllegalError("no order of moves reaches this picture: the sides could not have taken turns")


class ConnectFourEditor(Editor):
    game = GAME
    squares = tuple(column * ACROSS + row for column in range(COLUMNS) for row in range(ROWS))
    palette = PALETTE
    notation = "Moves"
    advice = (
        "Discs fall, and a click on one changes its colour. Red goes first, so the discs settle whose "
        "turn it is. Put them in any order: an order of moves is found for you."
    )

    def draft_of(self, position: Position) -> Draft:
        draft = self.blank
        for each in position.lineage():
            if each.previous and each.last_move is not None:
                cell = landing_cell(each.previous.state, each.last_move).bit_length() - 1
                draft = draft.with_pile(cell, Piece(each.previous.to_move))
        return draft

    def write(self, draft: Draft) -> str:
        try:
            return self.position(draft).text
        except InputError:
            return ""

    def position(self, draft: Draft) -> Position:
        position = GAME.start()
        for column in moves_to(draft):
            position = position.after(column)
        return position

    def unwrap(self, text: str) -> str:
        address = re.fullmatch(r"https?://\S*[?&]pos=(\d+)\S*", text)
        return address[1] if address else text

    def put(self, draft: Draft, square: int, piece: Piece) -> Draft:
        while square % ACROSS and square not in draft.piles and square - 1 not in draft.piles:
            square -= 1
        return draft.with_pile(square, piece)

    def erase(self, draft: Draft, square: int) -> Draft:
        """The discs above it fall."""
        above = range(square + 1, square - square % ACROSS + ROWS)
        return Draft({cell - (cell in above): pile for cell, pile in draft.with_pile(square).piles.items()})


EDITOR = ConnectFourEditor()
