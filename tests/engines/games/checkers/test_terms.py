"""Each term's number and squares, against a recomputation by rows and columns."""

from engines.games.checkers import weights
from engines.games.checkers.board import NUMBERS, place_of
from engines.games.checkers.endgame import is_in_database
from engines.games.checkers.notation import GAME
from engines.games.checkers.pieces import jumped_squares, path_of, pieces_on
from engines.games.checkers.terms import MATERIAL, POSITIONAL
from tests.engines.games.terms import assert_terms, total
from tests.engines.helpers import random_game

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


def plain_square(position, man, side):
    full = min(max(len(pieces_on(position.state)) - 6, 0), 16)
    index = (man, 33 - man)[side] - 1
    return (weights.ON_A_FULL_BOARD[index] * full + weights.ON_A_BARE_BOARD[index] * (16 - full)) // 16


def has_clear_way(position, place, side, steps):
    board = {place_of(number): piece for number, piece in pieces_on(position.state).items()}
    theirs = ((at, piece) for at, piece in board.items() if piece.side != side)
    attacked = {(x + across, y + up) for (x, y), piece in theirs for across, up in directions(piece)}
    reached, clear = {place}, NUMBER_AT.keys() - board.keys() - attacked
    for _ in range(steps):
        reached = {(x + across, y + (1, -1)[side]) for x, y in reached for across in (-1, 1)} & clear
        if any(y == 7 * (1 - side) for _, y in reached):
            return True
    return False


def plain_crowning(position, side):
    (men, kings), (_, their_kings) = men_and_kings(position, side), men_and_kings(position, 1 - side)
    racers = {man for man in men if has_clear_way(position, place_of(man), side, 3)}
    only_kings = set() if their_kings else kings
    return weights.CLEAR_WAY * len(racers) + weights.ONLY_KINGS * bool(only_kings), racers | only_kings


def plain_freedom(position, side):
    for_men, for_kings = (safe_steps(position, pieces) for pieces in men_and_kings(position, side))
    is_stuck = bool(men_and_kings(position, side)[1]) and not for_kings
    score = weights.SAFE_SQUARE * len(for_men) + weights.CRAMP * max(0, 3 - len(for_men | for_kings))
    return score + weights.STUCK_KINGS * is_stuck, for_men | for_kings


def plain_positional(position, side):
    (men, kings), (their_men, _) = men_and_kings(position, side), men_and_kings(position, 1 - side)
    rows = {man: abs(place_of(man)[1] - 7 * side) for man in men}
    guards, advanced = {man for man in men if rows[man] == 0}, {man for man in men if rows[man]}
    central = {king for king in kings if all(2 <= each <= 5 for each in place_of(king))}
    home = sum(plain_square(position, man, side) for man in guards)
    home += weights.BRIDGE * (({1, 3}, {30, 32})[side] <= men)
    field = sum(
        plain_square(position, man, side) if their_men else weights.ADVANCE * rows[man] for man in advanced
    )
    paths = map(path_of, position.moves if side == position.to_move else ())
    capturing = {path[0] for path in paths if jumped_squares(path)}
    return [
        total(plain_material(position, side)),
        (home, guards) if their_men else (0, set()),
        (field + weights.CENTRAL_KING * len(central), advanced | central),
        plain_crowning(position, side),
        plain_freedom(position, side),
        (weights.CAPTURE_DUE * bool(capturing), capturing),
        plain_pressing(position, side),
    ]


def test_material():
    assert_terms(MATERIAL, POSITIONS, plain_material)


def test_positional():
    positions = [position for position in POSITIONS if not is_in_database(position.state)]
    assert_terms(POSITIONAL, positions, plain_positional)
