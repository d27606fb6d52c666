"""Why the trained player chose its move, and what a stored move's numbers mean."""

from engines.algorithms.base import Search
from engines.algorithms.trained.results import (
    BEST_KNOWN,
    Results,
    StoredSnapshot,
    TrainedDecision,
    best_moves,
)
from engines.inspection.description import Description
from engines.inspection.score import plain_number
from engines.inspection.snapshot import Node
from engines.inspection.words import count_of, line_from, move_name, spoken

MAX_DECIMALS = 8


def explain_stored(
    description: Description, search: Search, decision: TrainedDecision, snapshot: StoredSnapshot, node: Node
) -> None:
    if snapshot.has_changed:
        description.sentences.append(
            f"The database had {count_of(snapshot.games_then, 'game')} then "
            f"and has {snapshot.games_now:,} now. "
            + (
                "These are today's numbers, which did not choose the move."
                if len(node.path) > 1
                else "The first row is as it was; the rows below are today's."
            )
        )
    if not node.path:
        description.title = f"Why {move_name(node, decision.move)}?"
        description.sentences.append(why_chosen(search, decision))
        description.facts += [
            ("Case", decision.case.name),
            ("Threshold", plain_number(search.player.settings["threshold"])),
            ("Known moves", f"{len(decision.known):,} of {node.child_count:,}"),
            ("Games through here", f"{node.stats.samples:,}"),
            ("Games in the database", f"{decision.games:,}"),
        ]
    elif isinstance(node.stats, Results):
        _explain_stored_move(description, search, node, node.stats)
    else:
        description.sentences.append(
            f"No training game had played {spoken(node.position)} here, so it has no score."
        )
    if len(node.path) == 1:
        description.sentences += _why_played_or_not(search, decision, node)
    if node.on_best_line and decision.case == BEST_KNOWN:
        description.line = line_from(node.position, snapshot.line[len(node.path) :])


def why_chosen(search: Search, decision: TrainedDecision) -> str:
    """Which case applied, with its numbers."""
    position, threshold = search.position, search.player.settings["threshold"]
    chosen = spoken(position.after(decision.move))
    if not decision.known:
        return f"{decision.case.reason} Chance picked {chosen}."
    if decision.case == BEST_KNOWN:
        rivals = len(best_moves(decision.known, threshold)) - 1
        tie = (
            f" The seed picked between it and {count_of(rivals, 'other')} with that score." if rivals else ""
        )
        return (
            f"The best known move is {chosen}: {formula(decision.known[decision.move], threshold)}, which is "
            f"above the threshold of {plain_number(threshold)}.{tie}"
        )
    best = max(decision.known, key=lambda move: decision.known[move].score)
    return (
        f"The best known move is {spoken(position.after(best))}: {formula(decision.known[best], threshold)}, "
        f"which is not above the threshold of {plain_number(threshold)}. So the move is random, "
        f"and chance picked {chosen}."
    )


def formula(results: Results, threshold: float) -> str:
    """With enough decimals to show on which side of the threshold the score lies."""
    decimals = next(
        (each for each in range(2, MAX_DECIMALS) if abs(results.score - threshold) >= 10**-each),
        2 if results.score == threshold else MAX_DECIMALS,
    )
    return (
        f"({count_of(int(results.wins), 'win')} − {count_of(results.losses, 'loss', 'losses')} "
        f"{'+' if results.tie_is_win else '−'} {count_of(results.ties, 'tie')}) / "
        f"{count_of(results.visits, 'game')} = {results.score_text(decimals)}"
    )


def _explain_stored_move(description: Description, search: Search, node: Node, results: Results) -> None:
    before = node.position.previous
    assert before is not None
    side = before.game.sides[before.to_move]
    working = formula(results, search.player.settings["threshold"])
    description.sentences += [
        f"For {side}, {spoken(node.position)} scores {working}.",
        f"{side} does not move first, and is content with a tie."
        if results.tie_is_win
        else f"{side} moves first, and counts a tie as a loss.",
    ]
    if node.position.is_over:
        description.sentences.append(f"{node.position.verdict}.")
    elif results.visits == 1:
        description.sentences.append("That is one random game, so it says next to nothing about the move.")
    description.facts += [
        (f"Wins for {side}", f"{results.wins:,.0f}"),
        ("Losses", f"{results.losses:,}"),
        ("Ties", f"{results.ties:,}"),
        ("Games", f"{results.visits:,}"),
        ("Score", results.headline()),
    ]


def _why_played_or_not(search: Search, decision: TrainedDecision, node: Node) -> list[str]:
    threshold, is_chosen = search.player.settings["threshold"], node.path[0] == decision.move
    limit, chosen = plain_number(threshold), spoken(search.position.after(decision.move))
    if decision.case != BEST_KNOWN:
        cause = f"No move is above the threshold of {limit}" if decision.known else "No move is known here"
        return [f"{cause}, so chance picked {'this one' if is_chosen else chosen}."]
    if is_chosen:
        return [f"No move scores more, and it is above the threshold of {limit}, so it is played."]
    if node.path[0] in best_moves(decision.known, threshold):
        return [f"It is level with {chosen}, and the seed picked between them."]
    return [f"The choice was {chosen}, which scores {decision.known[decision.move].headline()}."]
