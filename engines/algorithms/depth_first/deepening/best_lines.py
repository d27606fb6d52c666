"""The best few moves at the root, each with its exact value and its line. Chess programs call this MultiPV.

Alpha-beta raises α to the best value so far, so every move that is no better gets only a bound. To find
the best N moves, the root raises α only to the Nth best value so far. A move that beats that is searched
inside the window, and so its value is exact. A move that does not cannot be among the best N.
"""

from math import inf

from engines.algorithms.depth_first.bounds import MAX
from engines.algorithms.depth_first.nodes import is_better
from engines.algorithms.depth_first.path import MAX_PLY, SearchPath, bring_to_front
from engines.structs import Floats, Ints, Struct, column

MAX_LINES = 4096  # no game has more moves in one position


class BestLines(Struct):
    """The root moves that have been searched at this depth. Each is known by its place in the root's list."""

    wanted: int  # N
    allowed_count: int  # if the root may choose among only some of its moves
    allowed: Ints = column("q", MAX_LINES)
    count: int
    ranking: Ints = column("q", MAX_LINES)  # the best first; of equals, the one that was searched first
    value: Floats = column("d", MAX_LINES)
    length: Ints = column("q", MAX_LINES)
    moves: Ints = column("q", MAX_LINES * MAX_PLY)  # MAX_PLY for each line


def add_line(lines: BestLines, path: SearchPath, role: int, index: int, value: float) -> float:
    """Keep the root move that has just been searched. Returns the value that the next one has to beat."""
    start = index * MAX_PLY
    lines.value[index], lines.length[index] = value, 1 + path.line_length[1]
    lines.moves[start] = path.moves[0][index]
    for ply in range(path.line_length[1]):
        lines.moves[start + 1 + ply] = path.line[1][ply]

    place = index
    while place > 0 and is_better(role, value, lines.value[lines.ranking[place - 1]]):
        lines.ranking[place] = lines.ranking[place - 1]
        place -= 1
    lines.ranking[place], lines.count = index, index + 1
    if lines.count < lines.wanted:
        return -inf if role == MAX else inf
    return lines.value[lines.ranking[lines.wanted - 1]]


def list_allowed_moves(lines: BestLines, path: SearchPath) -> int:
    for index in range(lines.allowed_count):
        path.moves[0][index] = lines.allowed[index]
    return lines.allowed_count


def put_previous_lines_first(lines: BestLines, path: SearchPath, move_count: int) -> None:
    """The best moves of the depth before are the likeliest to raise α early."""
    for place in range(min(lines.count, lines.wanted) - 1, -1, -1):
        bring_to_front(path, 0, move_count, lines.moves[lines.ranking[place] * MAX_PLY])


def ranked_lines(lines: BestLines) -> list[tuple[float, tuple[int, ...]]]:
    """Each wanted line with its value, best first. For ordinary Python, once the root has been searched."""
    return [
        (lines.value[index], tuple(lines.moves[index * MAX_PLY : index * MAX_PLY + lines.length[index]]))
        for index in lines.ranking[: min(lines.count, lines.wanted)]
    ]
