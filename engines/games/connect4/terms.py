"""The evaluations term by term, with the cells behind each. A cell's number is its bit in `rules`."""

from engines.games.connect4.evaluation import RAY_NAMES, RAY_SCORES, STEPS, count_rays, rays
from engines.games.connect4.rules import (
    FULL_BOARD,
    RED,
    TO_MOVE,
    UP,
    discs_of,
    empty_cells,
    fours,
    playable_cells,
    winning_cells,
)
from engines.games.connect4.threats import (
    EVEN_ROWS,
    MIDDLE,
    MIDDLE_ROWS,
    ODD_ROWS,
    THREAT_NAMES,
    lasting_threats,
    open_lines,
    threat_scores,
    threats,
    zugzwang_winner,
)
from engines.games.terms import bits_in, terms_from
from engines.model.evaluation import Evaluation, Term
from engines.rules import State

# Every four cells in a row, with the ends that a ray may start from.
LINES = {
    sum(1 << first + far * step for far in range(4)): 1 << first | (step != UP) << first + 3 * step
    for step in STEPS
    for first in bits_in(fours(FULL_BOARD, step))
}


def ray_cells(state: State, side: int) -> tuple[int, ...]:
    """For each of RAY_NAMES, the discs in such rays; and the gap, where only one is left."""
    own, other = discs_of(state, side), discs_of(state, 1 - side)
    playable = playable_cells(state) if state[TO_MOVE] == side else 0
    ones = twos = threes = winning = full = 0
    for line, ends in LINES.items():
        if ends & own and not line & other:
            match (line & own).bit_count():
                case 1:
                    ones |= line & own
                case 2:
                    twos |= line & own
                case 3 if line & playable:
                    winning |= line
                case 3:
                    threes |= line
                case 4:
                    full |= line
    return ones, twos, threes, winning, full


def ray_terms(state: State) -> list[Term]:
    return terms_from(
        (f"{name} (× {score:,})" for name, score in zip(RAY_NAMES, RAY_SCORES, strict=True)),
        lambda side: (
            count * score for count, score in zip(count_rays(state, side), RAY_SCORES, strict=True)
        ),
        lambda side: map(bits_in, ray_cells(state, side)),
    )


def threat_cells(state: State, side: int) -> tuple[int, ...]:
    """For each of THREAT_NAMES: discs for the first two, and empty cells for the others."""
    own, empty, playable = discs_of(state, side), empty_cells(state), playable_cells(state)
    mine, theirs = winning_cells(own, empty), winning_cells(discs_of(state, 1 - side), empty)
    lasting, opposing = lasting_threats(mine, theirs, playable), lasting_threats(theirs, mine, playable)
    red, yellow = (lasting, opposing) if side == RED else (opposing, lasting)
    deciding = red & ODD_ROWS if side == RED else yellow  # Red never wins a zugzwang by an even threat
    in_open_lines = 0
    for line in LINES:
        if open_lines(own & line, empty & line, side):
            in_open_lines |= own & line
    return (
        own & (MIDDLE | MIDDLE_ROWS),
        in_open_lines,
        lasting & ODD_ROWS,
        lasting & EVEN_ROWS,
        deciding if zugzwang_winner(red, yellow) == side else 0,
        mine & playable if side == state[TO_MOVE] else 0,
    )


def threat_terms(state: State) -> list[Term]:
    return terms_from(
        THREAT_NAMES,
        lambda side: threat_scores(state, side),
        lambda side: map(bits_in, threat_cells(state, side)),
    )


RAYS = Evaluation("rays", rays, ray_terms, half=25)
THREATS = Evaluation("threats", threats, threat_terms, half=100, slope=0.54)
