"""Each term's number and squares, against a recomputation by rows and columns."""

from engines.games.checkers import evaluation as weights
from engines.games.checkers.board import NUMBERS, place_of
from engines.games.checkers.notation import GAME
from engines.games.checkers.pieces import jumped_squares, path_of, pieces_on
from engines.games.checkers.terms import MATERIAL, POSITIONAL
from tests.engines.helpers import random_game
from tests.games.terms import assert_terms, total

NUMBER_AT = {place_of(number): number for number in NUMBERS}
POSITIONS = [position for seed in range(12) for position in random_game(GAME, seed)[seed % 4 : -1 : 4]]


def men_and_kings(position, side):
    pieces = pieces_on(position.state)
    return [{number for number in pieces if pieces[number] == (side, is_king)} for is_king in (False, True)]


def directions(piece):
    return [(x, y) for x in (-1, 1) for y in (-1, 1) if piece.is_king or y == (1, -1)[piece.side]]


def safe_steps(position, numbers):
    board = {place_of(number): piece for number, piece in pieces_on(position.state).items()}
    empty, safe = NUMBER_AT.keys() - board.keys(), set()
    for origin in map(place_of, numbers):
        for x, y in {(origin[0] + x, origin[1] + y) for x, y in directions(board[origin])} & empty:
            if not any(
                (place[0] + across, place[1] + up) == (x, y) and (x + across, y + up) in empty | {origin}
                for place, piece in board.items()
                if piece.side != board[origin].side
                for across, up in directions(piece)
            ):
                safe.add(NUMBER_AT[x, y])
    return safe


def steps_between(one, other):
    return max(abs(a - b) for a, b in zip(place_of(one), place_of(other), strict=True))


def lies_ahead(number, man, side):
    across, up = (a - b for a, b in zip(place_of(number), place_of(man), strict=True))
    return abs(across) <= up * (1, -1)[side]


def plain_material(position, side):
    men, kings = men_and_kings(position, side)
    return [(100 * len(men), men), (150 * len(kings), kings)]


def plain_pressing(position, side):
    (men, kings), (their_men, their_kings) = men_and_kings(position, side), men_and_kings(position, 1 - side)
    prey, room = their_men | their_kings, safe_steps(position, their_kings)
    if (lead := len(men | kings) - len(prey)) <= 0:
        return 0, set()
    score = (
        weights.EXCHANGE * min(lead, 2) * (12 - len(prey)) // (len(prey) + 5)
        - weights.KING_DISTANCE * sum(min(steps_between(king, each) for each in prey) for king in kings)
        - weights.KING_ROOM * len(room)
        - weights.SHELTER * len(their_kings & {1, 5, 28, 32})
    )
    return score, kings | prey | room


def plain_positional(position, side):
    (men, kings), (their_men, _) = men_and_kings(position, side), men_and_kings(position, 1 - side)
    rows = {man: abs(place_of(man)[1] - 7 * side) for man in men}
    bridge = ({1, 3}, {30, 32})[side]
    home = [(weights.HOME_GUARD, [man]) for man in men if rows[man] == 0]
    home.append((weights.BRIDGE * (bridge <= men), bridge))
    placement = [
        (weights.CENTRAL_KING, [king]) for king in kings if all(2 <= each <= 5 for each in place_of(king))
    ]
    advance = weights.LATE_ADVANCE if len(pieces_on(position.state)) <= 8 else weights.EARLY_ADVANCE
    for man in men:
        is_free = bool(their_men) and not any(lies_ahead(guard, man, side) for guard in their_men)
        at_edge = place_of(man)[0] in (0, 7)
        parts = (advance * rows[man], weights.EDGE_MAN * at_edge, weights.RUNAWAY * is_free)
        placement += [(part, [man]) for part in parts]
    paths = map(path_of, position.moves if side == position.to_move else ())
    capturing = {path[0] for path in paths if jumped_squares(path)}
    return [
        total(plain_material(position, side)),
        total(home if their_men else []),
        total(placement),
        total((weights.SAFE_SQUARE, [number]) for number in safe_steps(position, men)),
        (weights.CAPTURE_DUE * bool(capturing), capturing),
        plain_pressing(position, side),
    ]


def test_material():
    assert_terms(MATERIAL, POSITIONS, plain_material)


def test_positional():
    assert_terms(POSITIONAL, POSITIONS, plain_positional)
