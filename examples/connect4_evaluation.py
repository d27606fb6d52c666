"""An evaluation for Connect Four: a disc is worth as many lines of four as pass through its cell.

plyscope analyse connect4 -p alphabeta:depth=4,eval=examples/connect4_evaluation.py
"""

LINES_THROUGH = (
    (3, 4, 5, 7, 5, 4, 3),
    (4, 6, 8, 10, 8, 6, 4),
    (5, 8, 11, 13, 11, 8, 5),
    (5, 8, 11, 13, 11, 8, 5),
    (4, 6, 8, 10, 8, 6, 4),
    (3, 4, 5, 7, 5, 4, 3),
)
SIGNS = {"R": 1, "Y": -1, ".": 0}


def evaluate(game, state):
    """From -1 to 1, for Red. `state.board` is six rows such as "..RY...", from the top down."""
    lead = sum(
        SIGNS[disc] * lines
        for row, weights in zip(state.board, LINES_THROUGH, strict=True)
        for disc, lines in zip(row, weights, strict=True)
    )
    return lead / (abs(lead) + 20)
