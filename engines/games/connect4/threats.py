"""`threats`: who will win the fight over the last empty cells.

A threat is an empty cell that would complete a four. Neither player wants to play just below one,
so the other columns fill up first, and then someone has to. If the players answer each other in the
same column, Red gets the odd rows (counted from 1 at the bottom) and Yellow the even ones. So odd
threats are the ones that win for Red, and even threats for Yellow.
"""

from engines.games.connect4.rules import (
    ACROSS,
    BOTTOM_ROW,
    FALLING,
    FIRST_COLUMN,
    FULL_BOARD,
    MIDDLE_COLUMN,
    RED,
    RISING,
    TO_MOVE,
    UP,
    YELLOW,
    discs_of,
    empty_cells,
    fours,
    playable_cells,
    winning_cells,
)
from engines.rules import DRAW, State

MIDDLE_DISC, MIDDLE_ROW_DISC = 14, 6
OPEN_TWO, FAVOURED_TWO, FAVOURED_ONE = 6, 5, 7
FAVOURED_THREAT, OTHER_THREAT = 20, 5
ZUGZWANG = 80
WIN_IN_HAND = 2_000

ODD_ROWS = BOTTOM_ROW * 0b010101
EVEN_ROWS = ODD_ROWS << UP
FAVOURED_ROWS = (ODD_ROWS, EVEN_ROWS)  # Red's, Yellow's
MIDDLE = FIRST_COLUMN << MIDDLE_COLUMN * ACROSS
MIDDLE_ROWS = BOTTOM_ROW * 0b001100

THREAT_NAMES = ("centre", "open lines", "odd threats", "even threats", "zugzwang", "can win now")


def open_lines(own: int, empty: int, side: int) -> int:
    """Threats in the making. A line is favoured if all the cells it lacks are in its owner's rows."""
    score = 0
    for step in (ACROSS, RISING, FALLING):
        a, b, c, d = own, own >> step, own >> 2 * step, own >> 3 * step
        several = a & b | c & d | (a | b) & (c | d)
        favoured = fours(own | empty & FAVOURED_ROWS[side], step)
        score += OPEN_TWO * (fours(own | empty, step) & several).bit_count()
        score += FAVOURED_TWO * (favoured & several).bit_count()
        score += FAVOURED_ONE * (favoured & (a | b | c | d)).bit_count()
    return score


def lasting_threats(own: int, other: int, playable: int) -> int:
    """Leave out the threats that must be blocked at once, and those that the opponent's undercut.

    The players take a column's cells in turn. So to get a cell 1, 3 or 5 rows above an opposing
    threat is to have let the opponent have that threat's cell first.
    """
    waiting = other & ~playable
    undercut = 0
    for rows in (1, 3, 5):
        undercut |= (waiting & BOTTOM_ROW * (FIRST_COLUMN >> rows)) << rows * UP
    return own & ~playable & ~undercut


def columns_holding(cells: int) -> int:
    """Adding a full board carries into the spare bit above each column that has any of the cells."""
    return (cells + FULL_BOARD & ~FULL_BOARD).bit_count()


def zugzwang_winner(red: int, yellow: int) -> int:
    """Whose threats should win once the rest of the board is full: RED, YELLOW, or DRAW.

    A column that stops filling below an odd threat has an odd number of cells left, which changes
    who runs out of safe moves first. So odd threats decide, and an even one counts only after them.
    """
    lead = columns_holding(red & ~yellow & ODD_ROWS) - columns_holding(yellow & ~red & ODD_ROWS)
    shared = columns_holding(red & yellow & ODD_ROWS)
    if lead > 0 or (lead == 0 and shared % 2 == 1):
        return RED
    return YELLOW if yellow & EVEN_ROWS or shared - lead >= 2 else DRAW


def threat_scores(state: State, side: int) -> tuple[int, int, int, int, int, int]:
    """What one side scores for each of THREAT_NAMES."""
    own, empty, playable = discs_of(state, side), empty_cells(state), playable_cells(state)
    mine, theirs = winning_cells(own, empty), winning_cells(discs_of(state, 1 - side), empty)
    lasting, opposing = lasting_threats(mine, theirs, playable), lasting_threats(theirs, mine, playable)
    red, yellow = (lasting, opposing) if side == RED else (opposing, lasting)
    return (
        MIDDLE_DISC * (own & MIDDLE).bit_count() + MIDDLE_ROW_DISC * (own & MIDDLE_ROWS).bit_count(),
        open_lines(own, empty, side),
        (FAVOURED_THREAT if side == RED else OTHER_THREAT) * (lasting & ODD_ROWS).bit_count(),
        (FAVOURED_THREAT if side == YELLOW else OTHER_THREAT) * (lasting & EVEN_ROWS).bit_count(),
        ZUGZWANG if zugzwang_winner(red, yellow) == side else 0,
        WIN_IN_HAND if side == state[TO_MOVE] and mine & playable else 0,
    )


def threats(state: State) -> float:
    return float(sum(threat_scores(state, RED)) - sum(threat_scores(state, YELLOW)))
