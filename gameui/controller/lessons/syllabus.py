"""The five lessons. The tests check each figure in them against the search that it is about."""

from dataclasses import dataclass, replace

from gameui.controller.lessons import tasks
from gameui.controller.lessons.tasks import Task


@dataclass(frozen=True)
class PreparedSearch:
    """The position that a step puts on the board, and who searches it."""

    game: str
    position: str
    player: str
    seed: int = 1


@dataclass(frozen=True)
class Step:
    prepared: PreparedSearch
    asks: str
    task: Task
    then: str  # said once the task is done
    from_step: int | None = None  # of the search; by default its last
    selected: str = ""  # the moves to the node that is selected at the start
    compared: str = ""  # the preset that the Compare tab has at the start


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]


WINNING = PreparedSearch("tictactoe", "X../OX./O..", "minimax")
LOSING = PreparedSearch("tictactoe", ".X./..X/OOX", "minimax")
MINIMAX = Lesson(
    "Minimax and the ±10 rule",
    (
        Step(
            WINNING,
            "X is to move. The top card is the board, and the cards under it are X's five moves. One of them "
            "ends the game. Click the card c3.",
            tasks.select("c3"),
            "A finished game scores +10 if the searching side (called MAX) has won, −10 if it has lost, and "
            "0 for a draw. Every other number in the tree is made from these.",
        ),
        Step(
            WINNING,
            "After any other move it is O's turn, and O (called MIN) wants a low score. The small 4 under "
            "c2 is no score: it opens O's four replies. Click it.",
            tasks.open_node("c2"),
            "Three replies lose for O, but c3 holds the draw. MIN takes the lowest child, so c2 is worth 0: "
            "minimax always expects the best defence.",
        ),
        Step(
            WINNING,
            "b1 wins as well, by making two threats at once. So why does it not score +10? Click b1.",
            tasks.select("b1"),
            "A ply is one move by one side. Each ply on the way up moves a score one step toward 0. The win "
            "after b1 is two plies further off, so it is worth +8. MAX takes the highest, c3: always the "
            "quickest win.",
        ),
        Step(
            LOSING,
            "Here O is searching, so now O is MAX. Every move loses. Click the one that O prefers, c1.",
            tasks.select("c1"),
            "The other moves lose at once and score −9; c1 holds out longer and scores −7. The same rule "
            "that hurries a win puts off a loss.",
        ),
    ),
)

CLASSIC = PreparedSearch("tree", "[[3,12,8],[2,4,6],[14,5,2]]", "alphabeta")
BLOCKING = PreparedSearch("tictactoe", "X.X/.O./.XO", "alphabeta")
NATURAL = PreparedSearch("connect4", "4453", "alphabeta:depth=5")
ALPHA_BETA = Lesson(
    "Alpha-beta",
    (
        Step(
            CLASSIC,
            "In this textbook tree ▲ takes the highest child and ▼ the lowest. α is what MAX is sure of so "
            "far, and β what MIN is sure of; the pair is called the window. Press Step (›) until the first ▼ "
            "is finished.",
            tasks.step_to(9),
            "The first ▼ is worth 3, the lowest of 3, 12 and 8. MAX can now be sure of 3, so α at the root "
            "has risen from −∞ to 3.",
            from_step=1,
        ),
        Step(
            CLASSIC,
            "The next ▼ inherits α = 3. Press Next cut, and watch what its first leaf does.",
            tasks.next_cut(),
            "The leaf 2 means that this ▼ is worth at most 2. MAX already has 3 and will never come here, so "
            "the other two leaves are not read. In the end the root is 3, with 7 of the 9 leaves read.",
            from_step=9,
        ),
        Step(
            BLOCKING,
            "The same happens in a real game. O found that b1 draws, and then tried a2. Click a2.",
            tasks.select("a2"),
            "One winning reply by X was enough to refute a2. Its card says ≤ −9, not −9: after a cut, the "
            "search knows only a bound.",
        ),
        Step(
            BLOCKING,
            "Was that safe? X's other two replies were never searched. Press Reveal to search them after "
            "all.",
            tasks.reveal("a2"),
            "They could have held any score. A higher one X would not take, and a lower one only makes a2 "
            "worse for O. So alpha-beta always finds the same value as minimax.",
            selected="a2",
        ),
        Step(
            NATURAL,
            "In a bigger tree the cuts add up. This map is a whole search of Connect Four, one row for each "
            "ply. Every gap is a branch that was pruned. Click column 2, which has wide gaps under it.",
            tasks.on_map(tasks.select("2")),
            "It took 697 nodes to show that column 2 is no better than column 1, where minimax visits 2,801. "
            "The nearer a cut is to the root, the wider the gap that it leaves.",
        ),
    ),
)

DEEPER = PreparedSearch("connect4", "4453", "deepening:depth=5,eval=rays,quiescence=off")
ORDER = Lesson(
    "Move order and deepening",
    (
        Step(
            NATURAL,
            "Connect Four is too big to search to the end, so after five plies an evaluation guesses, from "
            "−1 to +1. From left to right, alpha-beta visited 7,967 nodes. How much does it save? Open the "
            "Compare tab.",
            tasks.on_map(tasks.open_tab("Compare")),
            "Two maps of this one position grow at the same number of nodes a second. Alpha-beta finishes "
            "first, with the same move and score, while minimax goes on to 18,935 nodes.",
            compared="Pruning",
        ),
        Step(
            NATURAL,
            "A cut needs a good move to have been found already, so the order matters. Press Pruning, and "
            "choose Best order from its menu.",
            tasks.compare("Best order", after="Pruning"),
            "With the best move tried first everywhere, the map is mostly gaps: the same answer takes 564 "
            "nodes. But to know the best move first, you must have searched already.",
            compared="Pruning",
        ),
        Step(
            DEEPER,
            "So search already: depth 1, then 2, then 3, each ordering the moves for the next. That is "
            "iterative deepening. In the table at the bottom right, click depth 2.",
            tasks.show_depth(2),
            "Depth 2 found column 4 in 27 nodes, so later depths try it first. All five depths together take "
            "994 nodes, against 7,967 for depth 5 alone from left to right.",
        ),
    ),
)

TRIALS = PreparedSearch("connect4", "4453", "mcts:trials=500")
TRIAL = 41
UCT = Lesson(
    "MCTS and UCT",
    (
        Step(
            TRIALS,
            "MCTS knows only the rules, and judges a move by random games. 40 such trials are done; a card "
            "shows wins/visits, with a draw as half a win. Press Step (›) to begin the next.",
            tasks.step_to_phase(TRIAL, "select"),
            "Select: from the root it goes to the child with the highest UCT (upper confidence bound for "
            "trees): its mean result plus a bonus for having been tried little.",
            from_step=4 * (TRIAL - 1),
        ),
        Step(
            TRIALS,
            "It has come to a node with moves that were never tried. Press Step twice, and watch the big "
            "board.",
            tasks.step_to_phase(TRIAL, "play out"),
            "Expand added one new node. From there the playout makes random moves to the end of the game. "
            "None of those go into the tree.",
            from_step=4 * (TRIAL - 1) + 1,
        ),
        Step(
            TRIALS,
            "The playout has a result. Press Step once more.",
            tasks.step_to_phase(TRIAL, "back up"),
            "Back up: each node on the way gains a visit, and a win too if the side that moved there won. So "
            "at every level, a high mean is good for the side that chooses.",
            from_step=4 * (TRIAL - 1) + 3,
        ),
        Step(
            TRIALS,
            "This map is the whole tree after all 500 trials. The more a move was tried, the wider its "
            "branch. Click column 7, the widest.",
            tasks.on_map(tasks.select("7")),
            "Column 7 had 129 of the 500 trials. No branch is pruned, but the tree grows toward the moves "
            "that have done well.",
        ),
        Step(
            TRIALS,
            "Here is the same tree as cards. Click column 2, the least visited.",
            tasks.select("2"),
            "Its mean is the lowest and its bonus the largest, so the bars come out almost level. That is "
            "how UCT keeps checking poor moves while it spends most trials on good ones.",
        ),
        Step(
            TRIALS,
            "How did the choice come about? Open the Moves tab.",
            tasks.open_tab("Moves"),
            "The chart follows each move through the search. MCTS plays the most visited one, column 7, "
            "since a mean from few visits may be luck.",
        ),
        Step(
            TRIALS,
            "The constant c sets the size of the bonus. What does it do to the tree? Open the Compare tab.",
            tasks.on_map(tasks.open_tab("Compare")),
            "Both run 2,000 trials. With c = 0.25 the tree follows a few lines, down to ply 10. With c = 2 "
            "it spreads almost evenly, and reaches only ply 5.",
            compared="Two values of c",
        ),
    ),
)

GAMBLE = PreparedSearch("tree", '[6, {"chance": [[0.5, 20], [0.5, 2]]}]', "minimax")
OPENING = "4HPwATDgc/ABMA 65"
EVERY_ROLL = PreparedSearch("backgammon", OPENING, "minimax:depth=2")
FIXED_ROLLS = PreparedSearch("backgammon", OPENING, "mcts:trials=200,cutoff=2")
DICE = Lesson(
    "Dice",
    (
        Step(
            GAMBLE,
            "MAX may take a sure 6, or toss a coin for 20 or 2. At a ● nobody chooses. Click the ●.",
            tasks.select("2"),
            "A chance node is worth the mean of its outcomes, each weighted by its probability: 11 here, so "
            "MAX gambles. This is expectiminimax.",
        ),
        Step(
            EVERY_ROLL,
            "In backgammon a roll follows every move. Click the best move, 24/18 13/8.",
            tasks.select("24/18 13/8"),
            "Under it are 21 rolls, the likeliest first: a double has a chance of 1/36, and any other 1/18. "
            "Each has its own replies, so looking just two moves ahead took 3,455 nodes.",
        ),
        Step(
            FIXED_ROLLS,
            "MCTS can dodge that by pretending: it fixes the coming rolls, runs some trials, and then fixes "
            "others. The box at the top left shows them. Press Next trial.",
            replace(tasks.step_to_phase(21, "back up"), button="Next trial"),
            "A new seed, the number that the rolls are made from, has brought new rolls. The root moves keep "
            "their totals, and what grew below them is dropped. This is determinization; it never sees the "
            "real dice. To practise, try Learn, then Exercises.",
            from_step=4 * 20,
        ),
    ),
)

LESSONS = (MINIMAX, ALPHA_BETA, ORDER, UCT, DICE)
