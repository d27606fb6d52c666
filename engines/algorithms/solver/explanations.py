"""Sentences and pseudocode for the solver's nodes and steps. Results are for the side that is searching."""

from engines.algorithms.base import Search
from engines.algorithms.depth_first.statistics import Phase
from engines.algorithms.solver.root import source_for
from engines.algorithms.solver.statistics import Shortcut, solver_stats
from engines.inspection.description import Description, Listing
from engines.inspection.score import BOUND_WORDS, Score
from engines.inspection.snapshot import Moment, Node, Revisit, Snapshot, Status
from engines.inspection.words import count_of, max_side, move_name, side_at, spoken_node

# Two listings, since the top two plies work differently from the rest.
SOLVE = (
    "def solve(node):  # for the mover",
    "  if it is plain or in the book: return that",
    "  while floor < ceiling:",
    "    goal = a score between them",
    "    if a move reaches(goal): raise floor",
    "    else: lower ceiling",
    "  return floor",
)
SOLVE_CALL, SOLVE_SHORTCUT, SOLVE_ASK, SOLVE_RETURN = 0, 1, 4, 6
REACHES = (
    "def reaches(node, goal):  # for the mover",
    "  if every move loses at once: answer",
    "  if simple bounds settle it: answer",
    "  if the table or book knows: answer",
    "  for each safe move, likeliest first:",
    "    if not reaches(child, 1 − goal):",
    "      store, and return success  # cut",
    "  store, and return failure",
)
CALL, DESCEND, SUCCESS, FAILURE = 0, 5, 6, 7
SHORTCUT_LINES = {
    Shortcut.NO_SAFE_MOVE: 1,
    Shortcut.TOO_SOON: 2,
    Shortcut.PROVEN_BY_GAME: 2,
    Shortcut.TABLE: 3,
    Shortcut.BOOK: 3,
}
ROOT_CODE = ("for each move:", "  score = −solve(child)", "play the one that scores most")


def listing(snapshot: Snapshot, node: Node, now: Moment | None) -> Listing:
    """Lit for the step `now` or, without one, for what gave `node` its result."""
    if node.is_unsearched and (parent := snapshot.parent_of(node)):
        return listing(snapshot, parent, None)
    is_call = now is not None and now.phase is Phase.ENTER and not now.is_deeper
    shortcut = solver_stats(node).shortcut
    if not node.path:
        return Listing(list(ROOT_CODE), 0 if is_call else 2 if node.is_finished else 1)
    if len(node.path) == 1:
        on_leaving = SOLVE_SHORTCUT if shortcut else SOLVE_RETURN
        return Listing(list(SOLVE), SOLVE_CALL if is_call else on_leaving if node.is_finished else SOLVE_ASK)
    if not node.is_finished:
        return Listing(list(REACHES), CALL if is_call else DESCEND)
    return Listing(
        list(REACHES), SHORTCUT_LINES[shortcut] if shortcut else SUCCESS if _mover_succeeds(node) else FAILURE
    )


def verdict(root: Node) -> str:
    """For a finished search: "Red wins in 41 plies"."""
    score = solver_stats(root).score
    assert score is not None
    if not score.proven:
        return "a draw with perfect play"
    winner = root.position.game.sides[root.position.to_move ^ (score.value < 0)]
    return f"{winner} wins in {count_of(score.plies_to_end, 'ply', 'plies')}"


def explain_node(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    if node.is_unsearched:
        _explain_unsearched(description, search, snapshot, node)
        return
    _list_facts(description, search, node)
    if node.is_finished:
        _explain_result(description, search, node)
    else:
        _explain_unfinished(description, search, snapshot, node)
    if not node.recorded and not node.children:
        description.sentences.append("Opening it runs the same search again: this level was too big to keep.")


def narrate_step(search: Search, snapshot: Snapshot) -> Description:
    now = snapshot.now
    node = snapshot.root.find(now.path) if now else None
    assert now is not None and node is not None
    name = spoken_node(node)
    if now.is_deeper:
        return Description(
            f"Somewhere below {name}", ["This step is further down. Open the node to follow it."]
        )
    if now.phase is Phase.ENTER:
        again = " again" if node.path and isinstance(node.path[-1], Revisit) else ""
        return Description(f"Enter {name}{again}", [_task(search, node)])
    description = Description("")
    _explain_result(description, search, node)
    description.title = (
        f"{'Cut: leave' if node.stats.was_cut else 'Leave'} {name} with {node.stats.headline()}"
    )
    return description


def _list_facts(description: Description, search: Search, node: Node) -> None:
    stats, facts = solver_stats(node), description.facts
    if stats.score:
        facts.append((f"Result for {max_side(search)}", stats.headline()))
        facts.append(("Kind", "exact" if stats.score.is_exact else f"{stats.score.bound.value} bound"))
    if stats.goal:
        facts.append(("Goal", stats.words_for(stats.goal)))
    if node.path and isinstance(visit := node.path[-1], Revisit):
        facts.append(("Visit", str(visit.number)))
    if node.nodes:
        facts.append(("Nodes searched", f"{node.nodes:,}"))


def _task(search: Search, node: Node) -> str:
    if goal := solver_stats(node).goal:
        return f"This visit asks one question: can {max_side(search)} get {_in_words(node, goal)}, or better?"
    if node.path:
        return "To find its exact result, the solver asks yes-or-no questions until only one result is left."
    return f"The solver will find the exact result of each of {side_at(node)}'s moves in turn."


def _explain_unfinished(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    description.title = f"What is known of {spoken_node(node)} so far?"
    is_stopped = search.is_last(snapshot)
    description.sentences.append(
        "The search ended before this was solved." if is_stopped else _task(search, node)
    )
    if (score := solver_stats(node).score) and node.best_visit is not None:
        result = _in_words(node, score) + BOUND_WORDS[score.bound]
        description.sentences.append(
            f"{side_at(node)} has {move_name(node, node.best_visit)}: for {max_side(search)}, {result}."
            if len(node.path) or not is_stopped
            else f"The moves that were solved give {max_side(search)} {result}."
        )


def _explain_unsearched(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    parent = snapshot.parent_of(node)
    if node.status is Status.WAITING or parent is None or parent.best_visit is None:
        is_stopped = search.is_last(snapshot)
        description.sentences.append(
            "The search ended first." if is_stopped else "It has not been reached yet."
        )
        return
    description.title = f"Why was {spoken_node(node)} pruned?"
    description.cited.append(((*parent.path, parent.best_visit), "enough"))
    best = move_name(parent, parent.best_visit)
    description.sentences.append(
        f"{side_at(parent)} needed only one move to settle the question, and {best} did."
        if solver_stats(parent).goal
        else f"{side_at(parent)} has {best}, and no result could be better than that."
    )


def _explain_result(description: Description, search: Search, node: Node) -> None:
    """For a node that the search has left."""
    stats, sentences, side = solver_stats(node), description.sentences, max_side(search)
    assert stats.score is not None
    result = _in_words(node, stats.score) + BOUND_WORDS[stats.score.bound]
    description.title = f"Why is {spoken_node(node)} worth “{stats.headline()}”?"
    if stats.goal:
        answer = "Yes" if stats.score.value >= stats.goal.value else "No"
        sentences.append(f"Can {side} get {_in_words(node, stats.goal)}, or better? {answer}.")
    if stats.shortcut:
        sentences.append(_shortcut(search, node, stats.shortcut))
    elif stats.goal:
        sentences.append(_searched(node))
    elif node.best_visit is not None:
        sentences.append(_solved(description, node))
    sentences.append(f"For {side} it is {result}.")
    if node.child_count and (unsafe := len(node.position.moves) - node.child_count):
        moves = count_of(unsafe, "move")
        sentences.append(f"The search left out {moves} that would let the other side win at once.")
    if node.best_visit is not None and (not stats.goal or _mover_succeeds(node)):
        description.cited.append(((*node.path, node.best_visit), "enough" if stats.goal else "best"))


def _solved(description: Description, node: Node) -> str:
    assert node.best_visit is not None
    best = move_name(node, node.best_visit)
    if not node.path:
        description.title = f"Why does {side_at(node)} play {best}?"
        return f"Every move was solved, and none does better than {best}."
    return (
        f"{side_at(node)}'s best reply is {best}. The solver asked yes-or-no questions until only one result "
        "was left, so a reply may be visited several times."
    )


def _searched(node: Node) -> str:
    mover = side_at(node)
    if not _mover_succeeds(node):
        return f"{mover} tried {count_of(node.child_count, 'move')}, and none changes that."
    best = "one of its moves" if node.best_visit is None else move_name(node, node.best_visit)
    return f"{mover} makes sure of that with {best}" + (
        ", so it tries no other." if node.stats.was_cut else "."
    )


def _shortcut(search: Search, node: Node, shortcut: Shortcut) -> str:
    position = node.position
    if position.is_over:
        return f"{position.verdict}."
    mover, opponent = side_at(node), position.game.sides[1 - position.to_move]
    if shortcut is Shortcut.PROVEN_BY_GAME:
        reason: str = source_for(position.game).binding.look_up("CEILING_REASON")
        return reason.format(mover=mover, opponent=opponent)
    return {
        Shortcut.TABLE: "This position had been searched before, and the table remembered enough.",
        Shortcut.BOOK: "This position is in the book, which has its exact result.",
        Shortcut.NO_SAFE_MOVE: f"Whatever {mover} plays, {opponent} then wins at once.",
        Shortcut.TOO_SOON: "Neither side can win with its next move, and that is enough to know.",
        Shortcut.ENDS_AT_ONCE: f"{mover} can win at once.",
    }[shortcut]


def _mover_succeeds(node: Node) -> bool:
    """Whether a finished visit's answer is the one that its side to move wanted."""
    stats = solver_stats(node)
    assert stats.score and stats.goal
    return (stats.score.value >= stats.goal.value) == (stats.ply % 2 == 0)


def _in_words(node: Node, score: Score) -> str:
    """Such as "a win in 41 plies", counted from the root."""
    if not score.proven:
        return "a draw"
    plies = count_of(solver_stats(node).plies_from_root(score), "ply", "plies")
    return f"a {'win' if score.value > 0 else 'loss'} in {plies}"
