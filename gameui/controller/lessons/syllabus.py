"""The lessons. They hold no answers: each question is worked out from the searches that it names."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from engines.algorithms.base import Player
from engines.catalog import game_named, player_named
from engines.model.game import Position
from gameui.controller.lessons.map_questions import (
    how_deep,
    how_deep_when_trained,
    how_many_times,
    more_nodes,
    same_score,
)
from gameui.controller.lessons.mcts_questions import (
    is_the_tree_kept,
    which_bonus,
    which_child_next,
    which_counts,
)
from gameui.controller.lessons.minimax_questions import (
    first_move_tried,
    which_alpha,
    which_move,
    which_value,
    will_it_be_cut,
)
from gameui.controller.lessons.network_questions import (
    which_move_first,
    which_prior_bonus,
    which_prior_rises,
    which_value_is_added,
)
from gameui.controller.lessons.question import Question

SEED = 1


@dataclass(frozen=True)
class Setup:
    """A position, and the computer players that search it or play from it."""

    game: str
    position: str
    specs: tuple[str, ...]

    @property
    def start(self) -> Position:
        return game_named(self.game).read_position(self.position)

    @property
    def players(self) -> list[Player]:
        return [player_named(spec, game_named(self.game)) for spec in self.specs]


@dataclass(frozen=True)
class QuestionStep:
    setup: Setup
    text: str  # what must be known to answer
    ask: Callable[..., Question]  # it is given a finished search for each of the setup's players
    point: str  # what the answer teaches


@dataclass(frozen=True)
class ExerciseStep:
    kind: str
    summary: tuple[str, ...]
    text: str = "That is the whole idea. Now try it by hand, on a new tree. The lesson will wait."


@dataclass(frozen=True)
class LearningStep:
    """In place of an exercise, it opens the page on which a network learns."""

    game: str
    summary: tuple[str, ...]
    text: str = "That is the whole idea. Now see it happen, from nothing, in a minute. The lesson will wait."


@dataclass(frozen=True)
class GameStep:
    setup: Setup  # the student has the side to move
    text: str


Step = QuestionStep | ExerciseStep | LearningStep | GameStep


@dataclass(frozen=True)
class Lesson:
    name: str  # in the settings file
    title: str
    steps: tuple[Step, ...]


def _tree(text: str, spec: str = "alphabeta") -> Setup:
    return Setup("tree", text, (spec,))


def _connect4(*specs: str) -> Setup:
    return Setup("connect4", "4453", specs)


FIRST_TREE = _tree("[[6,4,9],[7,8,5],[11,2,3]]", "minimax")
MINIMAX = Lesson(
    "minimax",
    "Minimax and the ±10 rule",
    (
        QuestionStep(
            FIRST_TREE,
            "Two players take turns, and the boxes are the ways that the game can end. MAX ▲ wants a high "
            "number, and MIN ▼ wants a low one.",
            partial(which_value, "1"),
            "Minimax always expects the other side's best reply.",
        ),
        QuestionStep(
            FIRST_TREE,
            "The other two ▼ nodes got their values in the same way. That leaves the top node, the root.",
            partial(which_value, ""),
            "The biggest leaf is no use to MAX, since MIN would never allow it.",
        ),
        QuestionStep(
            Setup("tictactoe", "X../OX./O..", ("minimax",)),
            "In a real game a win scores +10, a loss −10 and a draw 0. Each ply (one move by one side) on "
            "the way up moves a score one step toward 0. Here X is MAX.",
            partial(which_value, "b1"),
            "So a quick win scores more than a slow one.",
        ),
        QuestionStep(
            Setup("tictactoe", ".X./..X/OOX", ("minimax",)),
            "The side that searches is always MAX, so now O is. Every move loses.",
            which_move,
            "The rule that hurries a win also puts off a loss.",
        ),
        ExerciseStep(
            "minimax",
            (
                "Start at the leaves, and work upward.",
                "MAX ▲ takes its highest child, and MIN ▼ its lowest.",
                "Play the move that gave the root its value.",
            ),
        ),
        GameStep(
            Setup("tictactoe", ".O./.X./...", ("minimax",)),
            "Now play minimax itself. It sees to the end of the game, but you are X and can force a win "
            "from here. Can you find it?",
        ),
    ),
)

CLASSIC = _tree("[[3,12,8],[2,4,6],[14,5,2]]")
ALPHA_BETA = Lesson(
    "alpha_beta",
    "Alpha-beta",
    (
        QuestionStep(
            CLASSIC,
            "Alpha-beta is minimax that skips what cannot matter. It goes from left to right with two "
            "numbers: α is what MAX ▲ is sure of so far, and β is what MIN ▼ is sure of.",
            partial(which_alpha, "1"),
            "Every node searched from now on inherits that α.",
        ),
        QuestionStep(
            CLASSIC,
            "The search has read one leaf of the next ▼. You can see the dim leaves, but it cannot. To cut "
            "a branch is to skip it unread.",
            partial(will_it_be_cut, "2 2"),
            "This is an α cut.",
        ),
        QuestionStep(
            CLASSIC,
            "On to the last ▼. Again one leaf has been read.",
            partial(will_it_be_cut, "3 2"),
            "A branch is cut only once α ≥ β.",
        ),
        QuestionStep(
            _tree("[[[3,5],[6,9]],[[1,2],[7,4]]]"),
            "In this taller tree the search is at a ▲, which has a ▼ above it. So look at β.",
            partial(will_it_be_cut, "1 2 2"),
            "This is a β cut: the mirror image of an α cut.",
        ),
        QuestionStep(
            _tree("[[5,6],[[[4,8],[7,9]],10]]"),
            "The search is at a ▼ far down. The ▲ just above it has not finished a single move yet.",
            partial(will_it_be_cut, "2 1 1 2"),
            "This is a deep cut: α and β are handed all the way down.",
        ),
        QuestionStep(
            _connect4("minimax:depth=5", "alphabeta:depth=5"),
            "This map is a whole minimax search of Connect Four, with one row for each ply.",
            same_score,
            "Every gap in the map is a cut. Cuts save work, and never change the root's value.",
        ),
        ExerciseStep(
            "alphabeta",
            (
                "α is what MAX is sure of so far, and β what MIN is sure of.",
                "A node inherits both. ▲ raises α, and ▼ lowers β.",
                "Once α ≥ β, the node's other branches are cut.",
            ),
        ),
        GameStep(
            Setup("connect4", "", ("alphabeta:depth=3",)),
            "Now play alpha-beta. It looks only three plies ahead, so try to make two threats at once.",
        ),
    ),
)

DEEPENING = "deepening:depth=5,eval=rays,quiescence=off"
ORDER = Lesson(
    "move_order",
    "Move order and deepening",
    (
        QuestionStep(
            _tree("[[3,12,8],[2,4,6],[2,5,14]]"),
            "This is the alpha-beta lesson's first tree, with the last three leaves in reverse order.",
            partial(will_it_be_cut, "3 2"),
            "In the other order, all three were read. A good move tried early brings an early cut.",
        ),
        QuestionStep(
            _connect4("alphabeta:depth=5", "alphabeta:depth=5,order=best"),
            "Here alpha-beta tried Connect Four's columns from left to right. The gaps are its cuts.",
            partial(more_nodes, "with the best move first at every node"),
            "But to know the best move, you must have searched already.",
        ),
        QuestionStep(
            _connect4(DEEPENING),
            "So search already: to depth 1, then 2, then 3. That is iterative deepening. Each depth uses "
            "what the last one found.",
            partial(first_move_tried, 3),
            "A shallow search is cheap, and its best move is a good guess.",
        ),
        QuestionStep(
            _connect4("alphabeta:depth=5", DEEPENING),
            "Deepening searches the top of the tree again and again. This map is one search to depth 5, "
            "from left to right.",
            partial(more_nodes, "to search depths 1, 2, 3, 4 and 5 in turn"),
            "Better order, and remembering positions, more than pay for the repeats.",
        ),
        ExerciseStep(
            "bestorder",
            (
                "The order of the moves never changes the root's value.",
                "The sooner the best move is tried, the more is cut.",
                "Deepening learns a good order from shallow searches.",
            ),
        ),
        GameStep(
            Setup("connect4", "4453", (DEEPENING,)),
            "Now play iterative deepening, from that same position. It looks five plies ahead. Good luck!",
        ),
    ),
)

TRIALS = Setup("tictactoe", "XO./.X./.XO", ("mcts:trials=40,c=1.4",))
TRIAL = 12
UCT = Lesson(
    "mcts",
    "MCTS and UCT",
    (
        QuestionStep(
            TRIALS,
            "MCTS judges moves by random games, called trials. A card shows a move's mean result, and its "
            "wins w / visits n. A move that was tried little gets a bonus, c × √(ln N / n), where N is all "
            "the visits.",
            partial(which_bonus, TRIAL),
            "The fewer the visits, the larger the bonus.",
        ),
        QuestionStep(
            TRIALS,
            "A trial begins by selecting. The rule, called UCT, adds each move's bonus to its mean, and "
            "takes the highest sum.",
            partial(which_child_next, TRIAL),
            "So UCT favours good moves, and still checks the doubtful ones.",
        ),
        QuestionStep(
            TRIALS,
            "The trial then adds one node to the tree, and plays at random to the end of the game. Last, it "
            "backs up the result. A draw is half a win.",
            partial(which_counts, TRIAL),
            "When the trials are over, MCTS plays the most visited move.",
        ),
        QuestionStep(
            _connect4("mcts:trials=500,c=0.25", "mcts:trials=500,c=2"),
            "This map is a whole search of Connect Four. The more a move was tried, the wider its branch. "
            "The constant c sets the size of the bonus.",
            how_deep,
            "A small c digs into a few lines, and a large c spreads the trials out.",
        ),
        ExerciseStep(
            "mcts",
            (
                "Select: follow the highest w/n + c × √(ln N / n).",
                "Expand: add one new node.",
                "Play out: move at random to the end of the game.",
                "Back up: add the visit and the result to each node on the way.",
            ),
        ),
        GameStep(
            Setup("connect4", "", ("mcts:trials=200",)),
            "Now play MCTS. It knows only the rules, and has 200 trials for each move.",
        ),
    ),
)

GAMBLE = _tree('[7, {"chance": [[0.25, 20], [0.75, 4]]}, {"chance": [[0.5, 12], [0.5, 0]]}]', "minimax")
OPENING = "4HPwATDgc/ABMA 65"
DICE = Lesson(
    "dice",
    "Dice",
    (
        QuestionStep(
            GAMBLE,
            "At a ● nobody chooses: chance does. Each branch under it shows its probability.",
            partial(which_value, "2"),
            "A chance node is worth the mean of its outcomes, each weighted by its probability.",
        ),
        QuestionStep(
            GAMBLE,
            "MAX ▲ may take the sure number on the left, or one of two gambles.",
            partial(which_value, ""),
            "This does best on average. Minimax with ● nodes is called expectiminimax.",
        ),
        QuestionStep(
            Setup("backgammon", OPENING, ("minimax:depth=1", "minimax:depth=2")),
            "In backgammon a roll of two dice follows every move. These are the moves for an opening 6-5.",
            how_many_times,
            "That is why programs for dice games look only a few moves ahead.",
        ),
        QuestionStep(
            Setup("backgammon", OPENING, ("mcts:trials=40,cutoff=2,per_seed=20",)),
            "MCTS can avoid that by pretending. It makes up the coming rolls, runs some trials, and then "
            "makes up others. It never sees the real dice.",
            partial(is_the_tree_kept, 21),
            "The root moves keep their totals. This is called determinization.",
        ),
        ExerciseStep(
            "expectiminimax",
            (
                "MAX ▲ takes its highest child, and MIN ▼ its lowest.",
                "At a ●, multiply each child by its probability, and add them up.",
                "The best move on average may still lose this time.",
            ),
        ),
        GameStep(
            Setup("backgammon", "pAQAgJQAAAAAAA 42", ("minimax:depth=2",)),
            "Now race expectiminimax to the end of a backgammon game. You are White: bear off all your "
            "checkers first. Y lists your moves.",
        ),
    ),
)

GUIDED = Setup("connect4", "444444", ("puct:trials=20,c=1",))
NETWORK = Lesson(
    "network",
    "A network that learns",
    (
        QuestionStep(
            GUIDED,
            "AlphaZero is MCTS with a neural network. Before any search, the network looks at the board and "
            "guesses how likely each move is to be best. That guess is the move's prior.",
            which_move_first,
            "Plain MCTS must try every move once. This search starts with its best guess.",
        ),
        QuestionStep(
            GUIDED,
            "Each trial takes the highest mean + bonus. The rule is called PUCT, and its bonus is "
            "c·P·√N/(1+n). P is the move's prior, n its visits, and N all the visits.",
            partial(which_prior_bonus, 10),
            "The bonus fades with each visit, so in the end the results outweigh the guess.",
        ),
        QuestionStep(
            GUIDED,
            "There is no random playout. The network also guesses who will win the new position, from 0 for "
            "a loss to 1 for a win. That guess is its value.",
            partial(which_value_is_added, 4),
            "One look by the network takes the place of a whole game.",
        ),
        QuestionStep(
            _connect4("puct:trials=600,network=none", "puct:trials=600"),
            "This map is a whole search with a network that has learned nothing, so its priors are equal.",
            how_deep_when_trained,
            "The search is the same. Only the network's guesses differ.",
        ),
        QuestionStep(
            Setup("tictactoe", "O../.X./X..", ("puct:trials=100,network=none",)),
            "How can a network learn with no teacher? This one knows nothing, but its search still sees "
            "which moves end in a loss.",
            which_prior_rises,
            "The search knows more than the network did, so the search is the teacher.",
        ),
        LearningStep(
            "connect4",
            (
                "Select: follow the highest mean + c·P·√N/(1+n).",
                "Evaluate: the network gives a value, and a prior for each move.",
                "Play against yourself, with a search for every move.",
                "Train the priors toward the visits, and the value toward the result.",
            ),
        ),
        GameStep(
            Setup("connect4", "", ("puct:trials=50",)),
            "Now play the network that comes with Plyscope. It learned from its own games alone, and has "
            "only 50 trials for each move.",
        ),
    ),
)

LESSONS = (MINIMAX, ALPHA_BETA, ORDER, UCT, DICE, NETWORK)
