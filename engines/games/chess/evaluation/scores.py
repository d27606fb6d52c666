"""`material` counts the pieces. `positional` also asks where they stand, in hundredths of a pawn.

Each term of `positional` is a sum of weights, each times a count. So the weights can be fitted by regression.
"""

from engines.games.chess.board import BLACK, WHITE
from engines.games.chess.evaluation.king_safety import attack_of, shelter_of
from engines.games.chess.evaluation.mating import mating_of, pawns_ahead
from engines.games.chess.evaluation.pawns import pawns_of
from engines.games.chess.evaluation.phases import blend, phase_of
from engines.games.chess.evaluation.pieces import (
    Attacks,
    Survey,
    all_of,
    material_of,
    outposts_and_development,
    survey_pieces,
)
from engines.games.chess.evaluation.threats import threats_of
from engines.rules import State
from engines.structs import not_inlined

TERM_NAMES = ("material", "placement", "activity", "threats", "pawns", "king safety", "mating")
Sums = tuple[int, int, int, int, int, int]  # pairs, for each of TERM_NAMES but the last
Scores = tuple[int, int, int, int, int, int, int]


def material(state: State) -> float:
    return float(pawns_ahead(state, WHITE))


@not_inlined
def positional(state: State) -> float:
    white, black = scores_of(state)
    return float(sum(white) - sum(black))


def scores_of(state: State) -> tuple[Scores, Scores]:
    """White's and Black's score for each of TERM_NAMES."""
    (white, black), phase = sums_of(state), phase_of(state)
    lead = blend(white[0], phase) - blend(black[0], phase)
    white_mating, black_mating = mating_of(state, WHITE, lead), mating_of(state, BLACK, -lead)
    return blended(white, phase, white_mating), blended(black, phase, black_mating)


def blended(sums: Sums, phase: int, mating: int) -> Scores:
    pieces, placement, activity, threats, pawns, king_safety = sums
    return (
        blend(pieces, phase),
        blend(placement, phase),
        blend(activity, phase),
        blend(threats, phase),
        blend(pawns, phase),
        blend(king_safety, phase),
        mating,
    )


def sums_of(state: State) -> tuple[Sums, Sums]:
    white, black = survey_pieces(state, WHITE), survey_pieces(state, BLACK)
    return side_sums(state, WHITE, white, black[3]), side_sums(state, BLACK, black, white[3])


def side_sums(state: State, side: int, survey: Survey, defence: Attacks) -> Sums:
    """`defence` holds the squares that the enemy attacks."""
    placement, activity, pressure, attacks = survey
    pawn_placement, structure = pawns_of(state, side, all_of(defence))
    return (
        material_of(state, side),
        placement + pawn_placement + outposts_and_development(state, side),
        activity,
        threats_of(state, side, attacks, all_of(defence)),
        structure,
        shelter_of(state, side) + pressure + attack_of(state, side, attacks, defence),
    )
