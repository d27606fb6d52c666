"""What a search may ask of a game.

Searches are written against this module. Before one runs, `runtime.binding` replaces each name
here with the one from the game's own `rules.py`; a name that the game leaves out keeps the default
below. A game's rules are plain Python that Numba can also compile, so they allocate nothing and
keep every integer within 63 bits.

A state is a short row of integers. A move is one integer and stands for a whole turn: a complete
multi-jump, a complete backgammon play, or a pass. Players need not alternate.

Rules that set COMPILABLE to False always run as ordinary Python, and are free of those limits: a slot
of their state may hold any object, so long as `play` replaces it and never changes it.
"""

from collections.abc import MutableSequence, Sequence

from engines.random_numbers import Generator, random_below
from engines.structs import Bytes, Ints

State = Sequence[int]
MutableState = MutableSequence[int]
MoveBuffer = MutableSequence[int]

FIRST, SECOND = 0, 1
CHANCE = -1  # "to move" when the dice decide
DRAW = -2
ONGOING = -3
FORCING = 1000  # see `move_priority`

STATE_SIZE: int
MAX_MOVES: int  # the most that `legal_moves` can ever write
PLAYERS = 2  # only MCTS and max-n can search a game of more
HAS_DICE = False
HAS_PAYOFFS = False  # games end in a number and not in a win: see `payoff`
COMPILABLE = True
DRAWN_BY_REPETITION = False
CLOCK_LIMIT = 2**31  # the game is drawn once `reversible_plies` reaches this
SURE_WIN = 1.0  # what a won game counts for, in the evaluation's units, when dice are averaged


def to_move(state: State) -> int:
    """FIRST, SECOND or CHANCE."""
    raise NotImplementedError


def winner(state: State) -> int:
    """FIRST, SECOND, DRAW or ONGOING. Repetition is not judged here: see `engines.model.repetition`."""
    raise NotImplementedError


def payoff(state: State) -> float:
    """What a game that ended with no winner (DRAW) is worth to the first player."""
    return 0.0


def payoffs(state: State) -> tuple[float, ...]:
    """A payoff for each player, or an estimate of them before the end. Only max-n asks; never compiled."""
    raise NotImplementedError


def payoff_share(state: State) -> float:
    """The same as a share of a win, for MCTS: 0 for the lowest payoff there is, and 1 for the highest.

    Where a playout is cut short, it is the share that the evaluation stands for.
    """
    return 0.5


def starting_counts(state: State, mover: int) -> tuple[float, int]:
    """The wins of `mover`, who moved here, and the visits that MCTS is to start from. Never compiled."""
    return 0.0, 0


def legal_moves(state: State, moves: MoveBuffer) -> int:
    """Write the moves (or the dice's outcomes) into `moves`, and say how many there are."""
    raise NotImplementedError


def play(state: MutableState, move: int) -> None:
    """Change `state` into the one after `move`. To keep a state, copy it first."""
    raise NotImplementedError


def probability(state: State, outcome: int) -> float:
    """How likely one of the dice's outcomes is. Asked only when CHANCE is to move."""
    return 1.0


def random_move(state: State, moves: MoveBuffer, generator: Generator) -> int:
    """A legal move for a playout, with `moves` as scratch space. A game may know a quicker way."""
    return moves[random_below(generator, legal_moves(state, moves))]


def key(state: State) -> int:
    """A number from 0 to 2**63 - 1 that stands for the position, with its side to move and any dice.

    States that count as the same position share a key; others should do so only by rare chance.
    """
    raise NotImplementedError


def reversible_plies(state: State) -> int:
    """How many plies have passed since a move that cannot be taken back."""
    return 0


def move_priority(state: State, move: int) -> int:
    """An estimate of which moves to search first: the higher the sooner.

    Captures and other forcing moves get FORCING or more; quiet ones, from 0 up to FORCING - 1.
    """
    return 0


def forcing_moves(state: State, moves: MoveBuffer) -> int:
    """Like `legal_moves`, for just the moves that would upset an evaluation, such as captures."""
    return 0


def add_checks(state: State, moves: MoveBuffer, count: int) -> int:
    """Put quiet moves that compel a response after the `count` forcing ones, and give the new count."""
    return count


def must_respond(state: State) -> bool:
    """Whether the side to move cannot leave things as they are: it is in check, or must capture."""
    return False


def is_quiet(state: State, move: int) -> bool:
    """Whether a move is unlikely to change the evaluation much, so that a search may gamble on it."""
    return move_priority(state, move) < FORCING


def loses_exchange(state: State, move: int) -> bool:
    """Whether a move ends in a loss of material, if both sides go on capturing on its square."""
    return False


def faces_attack(state: State) -> bool:
    """Whether the side to move may be in more danger than the evaluation says, however far ahead it is."""
    return False


def may_pass(state: State, depth: int) -> bool:
    """Whether a search with so many plies to go may assume that some move is better than passing."""
    return False


def pass_turn(state: MutableState) -> None:
    """Give the move to the other side. Asked only if `may_pass`, by a search that tries a null move."""


def value_range(state: State) -> tuple[float, float]:
    """In a game with dice, the least and the most that anything from here is worth to the first player."""
    return -SURE_WIN, SURE_WIN


def evaluate(state: State) -> float:
    """How good an unfinished state looks for the first player. The `eval` option replaces this."""
    return 0.0


# The rest is asked only by the solver, and only of a game that has `solver_rules`. In such a game two
# players take turns, and each move fills a cell. A score is for the side to move: 0 for a draw and, for a
# win, 1 more than the turns that the winner has left when the game ends. A loss is the negative of that.

HAS_SAFE_MOVES = False  # if not, the solver finds them by trying every move and every reply
BOOK_EMPTY_COUNT = 99  # of the positions in the book, if there is one
NOT_IN_BOOK = 99
CEILING_REASON = ""  # how `score_ceiling` knows, in a sentence that may name the {mover} and the {opponent}


def empty_count(state: State) -> int:
    """How many cells are empty: at most 60."""
    raise NotImplementedError


def table_key(state: State) -> int:
    """A number below 2**50. Two positions may share one only if they must have the same score."""
    return key(state)


def safe_moves(state: State, moves: MoveBuffer) -> int:
    """Like `legal_moves`, for those that do not let the opponent win at once. The mover cannot, either."""
    return 0


def score_ceiling(state: State, highest: int) -> int:
    """`highest`, or less if the game can prove without a search that the score is no more than that."""
    return highest


def book_score(state: State, book: Bytes) -> int:
    """The exact score if the game's `solver_book` has it, and otherwise NOT_IN_BOOK."""
    return NOT_IN_BOOK


# The rest is asked only for a network, and only of a game that has `network_rules`. In such a game two
# players take turns, there are no dice and no repetition, and a move is a number below MAX_MOVES, which is
# below 16. So the network has one output for each move.

FEATURE_COUNT = 0  # the network's inputs: at most 2,048


def features(state: State, found: Ints) -> int:
    """Write the numbers of the features that an unfinished state has, and say how many: at most 128.

    One that is written twice counts double. Stored networks depend on this numbering.
    """
    raise NotImplementedError


def mirror(state: MutableState) -> None:
    """Change `state` into its mirror image, which is worth the same."""
    raise NotImplementedError


def mirror_move(move: int) -> int:
    """The same move, in the mirror image."""
    raise NotImplementedError
