"""Why MCTS went where it did."""

from engines.players.search import Search
from engines.rules import CHANCE
from engines.snapshot import Node, Phase, Snapshot
from engines.teaching.description import Description
from engines.teaching.uct import (
    add_bars,
    bonus_of,
    is_proven_loss,
    tally_of,
    uct_choice,
    uct_sum,
    untried_go_first,
    why_chosen,
)
from engines.teaching.words import amount, count_of, odds, place_of, side_at, spoken


def explain_trials(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    parent, tally, sentences = snapshot.parent_of(node), node.tally, description.sentences
    add_bars(description, search, parent or node)
    if tally:
        description.facts.append(("Visits, n", f"{tally.visits:,}"))
    if node.position.is_over:
        sentences.append(f"{node.position.verdict}.")

    if tally and tally.proof:
        side = side_at(parent if parent and parent.position.to_move != CHANCE else node)
        description.title = f"Why is {spoken(node.position) if parent else 'the search'} settled?"
        sentences.append(f"The solver has proven that for {side} this is {tally.proof.meaning}.")
        if parent and parent.position.to_move != CHANCE and is_proven_loss(node):
            sentences.append("So it gets no more trials.")
    elif parent is None:
        _explain_root(description, search, snapshot)
    elif tally is None:
        _explain_untried(description, parent, node)
    elif parent.position.to_move == CHANCE:
        _explain_roll(description, search, parent, node)
    else:
        _explain_move(description, search, parent, node)


def _explain_root(description: Description, search: Search, snapshot: Snapshot) -> None:
    root, sentences, settings = snapshot.root, description.sentences, search.player.settings
    description.facts += [("Moves", str(len(root.position.moves))), ("Exploration, c", f"{settings['c']:g}")]
    trial = "this trial" if snapshot.now and snapshot.now.phase is not Phase.BACK_UP else "the next trial"
    verb = "would" if search.decision and snapshot.step == search.steps else "does"
    if choice := uct_choice(search, root):
        description.title = f"Why {verb} {trial} go to {spoken(choice.position)}?"
    else:
        description.title = f"Where {verb} {trial} go?"
    sentences += why_chosen(search, root) + _which_is_played(search, root)
    if not _most_visited_and_best(root):
        sentences.append(f"Each trial adds a node and {_playout(search)}.")
    if settings.get("dice") == "determinize":
        sentences.append("The root moves total all seeds; below them is just the latest.")


def _explain_untried(description: Description, parent: Node, node: Node) -> None:
    description.title = f"Why has {spoken(node.position)} no visits?"
    if not node.is_ghost:
        description.sentences.append("This trial has just added it, and has not backed up its result yet.")
    elif parent.position.to_move == CHANCE:
        description.sentences.append("The dice have not fallen this way in any trial yet.")
    elif parent.tally and parent.tally.proof:
        description.sentences.append("The position before it was proven first, so no trial needs to try it.")
    else:
        description.sentences.append("No trial has tried this move yet.")
        description.sentences.append(untried_go_first(parent))


def _explain_roll(description: Description, search: Search, parent: Node, node: Node) -> None:
    visits, name = tally_of(node).visits, spoken(node.position)
    description.title = f"Why has {name} had {count_of(visits, 'visit')}?"
    if search.player.settings["dice"] == "determinize":
        description.sentences.append(
            f"The seed fixes this roll, so both sides plan as if they knew it; {count_of(visits, 'trial')} "
            "came this way under it. The next seed drops this node."
        )
        return
    rolled = sum(child.tally.visits for child in parent.children if child.tally)
    description.sentences.append(
        f"Nobody chooses here, so UCT plays no part. The dice fell this way in {visits:,} of "
        f"{count_of(rolled, 'throw')} ({visits / rolled:.0%}); its chance is {odds(node.probability or 0)} "
        f"({node.probability:.0%})."
    )


def _explain_move(description: Description, search: Search, parent: Node, node: Node) -> None:
    tally, side, name = tally_of(node), side_at(parent), spoken(node.position)
    bonus, choice = bonus_of(search, tally_of(parent), tally), uct_choice(search, parent)
    description.title = f"Why has {name} had {count_of(tally.visits, 'visit')}?"
    description.facts += [
        (f"Mean for {side}, w/n", f"{tally.mean:.3f}"),
        ("Bonus, c·√(ln N / n)", f"{bonus:.3f}"),
        ("UCT = mean + bonus", f"{tally.mean + bonus:.3f}"),
    ]
    description.sentences.append(
        f"{side}, who made this move, scored {amount(tally.wins)} in {tally.visits:,} of the "
        f"{count_of(tally_of(parent).visits, 'trial')} {place_of(search, parent)}."
    )
    if choice is node:
        description.title = f"Why is {name} next in line?"
    elif choice and choice.tally:
        description.sentences.append(f"Its mean + bonus is {uct_sum(search, parent, node)}.")
    description.sentences += why_chosen(search, parent)
    rivals = _most_visited_and_best(parent)
    if rivals and node in rivals:
        description.sentences.append(_why_they_differ(*rivals))
    else:
        description.sentences.append("A mean is an estimate, not a proof.")


def _which_is_played(search: Search, root: Node) -> list[str]:
    played = root.find((root.best_move,)) if root.best_move is not None else None
    if played is None:
        return []
    settings, rivals = search.player.settings, _most_visited_and_best(root)
    name, by_mean = spoken(played.position), settings["final"] == "mean"
    if rivals:
        rule = "goes by the mean" if by_mean else "trusts visits"
        return [_why_they_differ(*rivals), f"{side_at(root)} {rule}, and picks {name}."]
    aside = " Proven losses are left out." * any(map(is_proven_loss, root.children))
    return [f"{side_at(root)}'s pick is {name}, with the most visits and the best mean.{aside}"]


def _most_visited_and_best(node: Node) -> tuple[Node, Node] | None:
    """The most visited move and the best-scoring one, if they differ."""
    tried = [child for child in node.children if child.tally]
    tried = [child for child in tried if not is_proven_loss(child)] or tried
    if not tried:
        return None
    most_visited = max(tried, key=lambda child: (tally_of(child).visits, tally_of(child).wins))
    best = max(tried, key=lambda child: (tally_of(child).mean, tally_of(child).visits))
    return (most_visited, best) if tally_of(best).mean > tally_of(most_visited).mean else None


def _why_they_differ(most_visited: Node, best: Node) -> str:
    many, few = tally_of(most_visited), tally_of(best)
    return (
        f"The best mean, {few.mean:.3f} for {spoken(best.position)}, "
        f"rests on {count_of(few.visits, 'visit')}; "
        f"{spoken(most_visited.position)} has {many.visits:,} at {many.mean:.3f}, which is surer. "
        "If the lead holds, visits will follow."
    )


def _playout(search: Search) -> str:
    cutoff = search.player.settings["cutoff"]
    if cutoff is None:
        return "plays on at random to the end"
    return f"plays up to {count_of(cutoff, 'random move')} before the evaluation judges it"
