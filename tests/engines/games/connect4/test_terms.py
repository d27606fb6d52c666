"""Each term's number and cells, against a walk over the board that uses no bits."""

from random import Random

from engines.games.connect4 import threats as weights
from engines.games.connect4.notation import GAME, discs
from engines.games.connect4.terms import RAYS, THREATS
from tests.engines.games.connect4.test_threats import CELLS, LINES, threats_by_geometry
from tests.engines.games.terms import assert_terms, total
from tests.engines.helpers import random_game

DIRECTIONS = ((0, 1), (1, 1), (1, 0), (1, -1), (-1, -1), (-1, 0), (-1, 1))


def long_game(seed):
    """Wins are passed up, so that threats abound."""
    random, position = Random(seed), GAME.start()
    while children := [child for child in map(position.after, position.moves) if not child.is_over]:
        position = random.choice(children)
    return position.lineage()


POSITIONS = [position for seed in range(30) for position in long_game(seed)[seed % 5 :: 5]]


def numbered(terms):
    return [(score, {7 * column + row for column, row in cells}) for score, cells in terms]


def is_playable(board, cell):
    return cell not in board and (cell[1] == 0 or (cell[0], cell[1] - 1) in board)


def plain_rays(position, side):
    board, kinds = discs(position.state), {1: [], 2: [], 5: [], 2_500: [], 10_000: []}
    for x, y in (cell for cell in board if board[cell] == side):
        for across, up in DIRECTIONS:
            ray = [(x + far * across, y + far * up) for far in range(4)]
            if all(cell in CELLS and board.get(cell, side) == side for cell in ray):
                filled = [cell for cell in ray if cell in board]
                can_fill = position.to_move == side and any(is_playable(board, cell) for cell in ray)
                score = (1, 2, 2_500 if can_fill else 5, 10_000)[len(filled) - 1]
                kinds[score].append((score, ray if len(filled) == 3 else filled))
    return numbered(map(total, kinds.values()))


def lasting(position, side):
    board = discs(position.state)
    own, other = (
        {cell for cell in threats_by_geometry(position, each) if not is_playable(board, cell)}
        for each in (side, 1 - side)
    )
    return {(x, y) for x, y in own if not any((x, y - down) in other for down in (1, 3, 5))}


def plain_zugzwang(position, side):
    red, yellow = lasting(position, 0), lasting(position, 1)
    red_odd, yellow_odd = ({cell for cell in each if cell[1] % 2 == 0} for each in (red, yellow))
    only_red, only_yellow, shared = (
        len({x for x, _ in cells}) for cells in (red_odd - yellow, yellow_odd - red, red_odd & yellow_odd)
    )
    if only_red > only_yellow or (only_red == only_yellow and shared % 2):
        return red_odd if side == 0 else set()
    return yellow if side == 1 and (yellow - yellow_odd or shared + only_yellow - only_red >= 2) else set()


def plain_threats(position, side):
    board = discs(position.state)
    own = {cell for cell in board if board[cell] == side}
    centre = [
        (weights.MIDDLE_DISC * (x == 3) + weights.MIDDLE_ROW_DISC * (y in (2, 3)), [(x, y)]) for x, y in own
    ]
    lines = []
    for line in LINES:
        if len({x for x, _ in line}) > 1 and line & own and line & board.keys() <= own:
            favoured, several = all(y % 2 == side for _, y in line - own), len(line & own) > 1
            bonus = weights.FAVOURED_ONE + weights.FAVOURED_TWO * several
            lines.append((weights.OPEN_TWO * several + bonus * favoured, line & own))
    by_row = [
        total(
            (20 if parity == side else 5, [cell]) for cell in lasting(position, side) if cell[1] % 2 == parity
        )
        for parity in (0, 1)
    ]
    deciding = plain_zugzwang(position, side)
    wins = [cell for cell in threats_by_geometry(position, side) if is_playable(board, cell)]
    zugzwang = total([(weights.ZUGZWANG * bool(deciding), deciding)])
    in_hand = total([(weights.WIN_IN_HAND * (position.to_move == side and bool(wins)), wins)])
    return numbered([total(centre), total(lines), *by_row, zugzwang, in_hand])


def test_rays():
    assert_terms(RAYS, POSITIONS + [random_game(GAME, seed)[-1] for seed in range(10)], plain_rays)


def test_threats():
    assert_terms(THREATS, POSITIONS, plain_threats)
