"""Why MCTS went where it did."""

from engines.algorithms.mcts.explanations.uct import (
    add_bars,
    bonus_of,
    is_proven_loss,
    proof_at,
    tally_of,
    uct_choice,
    uct_formula,
    untried_go_first,
    why_chosen,
)
from engines.algorithms.mcts.snapshot import Phase
from engines.algorithms.sampling import SamplingSearch, tally_at
from engines.inspection.description import Bar, BarChart, Description
from engines.inspection.snapshot import Node, Snapshot
from engines.inspection.words import amount, count_of, move_name, odds, place_of, side_at, spoken
from engines.rules import CHANCE

LOSSES_LEFT_OUT = " Proven losses are left out."
ALL_SEEDS = "The root moves total every guess at the rolls; below them is just the latest."


def explain_trials(description: Description, search: SamplingSearch, snapshot: Snapshot, node: Node) -> None:
    parent, tally, sentences = snapshot.parent_of(node), tally_at(node), description.sentences
    is_finished = search.is_last(snapshot)
    # Once the move is chosen there is no next trial, so the first row is explained by that choice.
    is_about_choice = is_finished and len(node.path) <= 1
    if is_about_choice:
        add_choice_bars(description, search, snapshot.root)
    else:
        add_bars(description, search, parent or node)
    if tally:
        description.facts.append(("Visits, n", f"{tally.visits:,}"))
    if tally and parent and parent.position.to_move != CHANCE and not tally.proof:
        bonus = bonus_of(search, tally_of(parent), tally)
        description.facts += [
            (f"Mean for {side_at(parent)}, w/n", f"{tally.mean:.3f}"),
            ("Bonus, c·√(ln N / n)", f"{bonus:.3f}"),
            ("UCT = mean + bonus", f"{tally.mean + bonus:.3f}"),
        ]
    if node.position.is_over:
        sentences.append(f"{node.position.verdict}.")

    if is_about_choice and node.on_best_line:
        _explain_choice(description, search, snapshot.root, is_selected=bool(node.path))
    elif tally and tally.proof:
        explain_proof(description, parent, node)
    elif parent is None:
        _explain_root(description, search, snapshot)
    elif tally is None:
        _explain_untried(description, parent, node)
    elif parent.position.to_move == CHANCE:
        _explain_roll(description, search, parent, node)
    elif is_about_choice:
        _explain_rival(description, search, parent, node)
    else:
        _explain_move(description, search, parent, node, is_finished)


def why_played(search: SamplingSearch, root: Node) -> str:
    """The reason for a finished search's move. The root must be open."""
    played = next(child for child in root.children if child.path[-1] == root.best_visit)
    tally, opening = tally_of(played), f"{side_at(root)} picks {spoken(played.position)}"
    if tally.proof and tally_of(root).proof:
        rest = "" if tally.proof.value > 0 else ", and that no move does better"
        return f"{opening}: the solver has proven that it is a {tally.headline()}{rest}."
    others = [child for child in root.children if tally_at(child) and child is not played]
    rivals = [tally_of(child) for child in others if not is_proven_loss(child)]
    aside = LOSSES_LEFT_OUT if len(rivals) < len(others) else ""
    if search.goes_by_mean:
        return f"{opening} for the best mean, {tally.mean:.3f} in {count_of(tally.visits, 'visit')}.{aside}"
    ties = [each for each in rivals if each.visits == tally.visits]
    if ties:
        how = "comes first" if any(each.wins == tally.wins for each in ties) else "has the best mean"
        aside = f" Of the moves with that many, it {how}.{aside}"
    trials = count_of(tally_of(root).visits, "trial")
    return f"{opening} for the most visits, {tally.visits:,} of {trials}.{aside}"


def add_choice_bars(description: Description, search: SamplingSearch, root: Node) -> None:
    """A bar for each root move, as long as the figure that the move was chosen by."""
    by_mean, bars = search.goes_by_mean, []
    for child in root.children:
        length, label = 0.0, "not tried"
        if tally := tally_at(child):
            length = tally.mean if by_mean else tally.visits
            label = f"{tally.mean:.3f}" if by_mean else f"{tally.visits:,}"
            label = f"proven {tally.headline()} · {label}" if tally.proof else label
        bars.append(Bar(child.path, child.name, (length,), label, is_chosen=child.on_best_line))
    if bars:
        description.chart = BarChart(tuple(bars), "mean" if by_mean else "visits", root.position.to_move)


def explain_proof(description: Description, parent: Node | None, node: Node) -> None:
    proof, chooser = proof_at(node), parent if parent and parent.position.to_move != CHANCE else None
    assert proof is not None
    description.title = f"Why is {spoken(node.position) if parent else 'the search'} settled?"
    description.sentences.append(
        f"The solver has proven that for {side_at(chooser or node)} this is {proof.meaning}."
    )
    if chooser and is_proven_loss(node):
        description.sentences.append("So it gets no more trials.")


def _explain_choice(description: Description, search: SamplingSearch, root: Node, is_selected: bool) -> None:
    assert root.best_visit is not None
    description.title = f"Why does {side_at(root)} play {move_name(root, root.best_visit)}?"
    if (played := root.find((root.best_visit,))) is None:
        description.sentences.append("Open the root to compare its moves.")
        return
    sentences = description.sentences
    sentences.append(why_played(search, root))
    if tally_of(root).proof:
        return
    if is_selected:
        sentences.append(uct_formula(search, root, played))
    if rivals := _most_visited_and_best(root):
        sentences.append(_why_they_differ(*rivals))
    elif not search.goes_by_mean:
        sentences.append(f"It has the best mean too, {tally_of(played).mean:.3f}.")
    if is_selected:
        return
    sentences.append(f"Each trial adds a node and {_playout(search)}.")
    if search.dice_are_fixed:
        sentences.append(ALL_SEEDS)


def _explain_rival(description: Description, search: SamplingSearch, root: Node, node: Node) -> None:
    """A root move that a finished search did not play."""
    tally, name = tally_of(node), spoken(node.position)
    description.title = f"Why does {side_at(root)} not play {name}?"
    description.sentences += [
        f"{side_at(root)} scored {amount(tally.wins)} in {count_of(tally.visits, 'visit')} to {name}, "
        f"a mean of {tally.mean:.3f}.",
        uct_formula(search, root, node),
    ]
    if (rivals := _most_visited_and_best(root)) and node in rivals and not tally_of(root).proof:
        description.sentences.append(_why_they_differ(*rivals))
    else:
        description.sentences.append(why_played(search, root))


def _explain_root(description: Description, search: SamplingSearch, snapshot: Snapshot) -> None:
    root, sentences, settings = snapshot.root, description.sentences, search.player.settings
    description.facts += [("Moves", str(len(root.position.moves))), ("Exploration, c", f"{settings['c']:g}")]
    trial = "this trial" if snapshot.now and snapshot.now.phase is not Phase.BACK_UP else "the next trial"
    if choice := uct_choice(search, root):
        description.title = f"Why does {trial} go to {spoken(choice.position)}?"
    else:
        description.title = f"Where does {trial} go?"
    sentences += why_chosen(search, root) + _which_is_played(search, root)
    if not _most_visited_and_best(root):
        sentences.append(f"Each trial adds a node and {_playout(search)}.")
    if search.dice_are_fixed:
        sentences.append(ALL_SEEDS)


def _explain_untried(description: Description, parent: Node, node: Node) -> None:
    description.title = f"Why has {spoken(node.position)} no visits?"
    if not node.is_unsearched:
        description.sentences.append("This trial has just added it, and has not backed up its result yet.")
    elif parent.position.to_move == CHANCE:
        description.sentences.append("The dice have not fallen this way in any trial yet.")
    elif proof_at(parent):
        description.sentences.append("The position before it was proven first, so no trial needs to try it.")
    else:
        description.sentences.append("No trial has tried this move yet.")
        description.sentences.append(untried_go_first(parent))


def _explain_roll(description: Description, search: SamplingSearch, parent: Node, node: Node) -> None:
    visits, name = tally_of(node).visits, spoken(node.position)
    description.title = f"Why has {name} had {count_of(visits, 'visit')}?"
    if search.dice_are_fixed:
        description.sentences.append(
            f"The seed fixes this roll, so both sides plan as if they knew it; {count_of(visits, 'trial')} "
            "came this way under it. The next seed drops this node."
        )
        return
    rolled = sum(child.stats.samples for child in parent.children)
    description.sentences.append(
        f"Nobody chooses here, so UCT plays no part. The dice fell this way in {visits:,} of "
        f"{count_of(rolled, 'throw')} ({visits / rolled:.0%}); its chance is {odds(node.probability or 0)} "
        f"({node.probability:.0%})."
    )


def _explain_move(
    description: Description, search: SamplingSearch, parent: Node, node: Node, is_finished: bool
) -> None:
    tally, name = tally_of(node), spoken(node.position)
    choice = uct_choice(search, parent)
    description.title = f"Why has {name} had {count_of(tally.visits, 'visit')}?"
    description.sentences += [
        f"{side_at(parent)}, who made this move, scored {amount(tally.wins)} in {tally.visits:,} of the "
        f"{count_of(tally_of(parent).visits, 'trial')} {place_of(search, parent)}.",
        uct_formula(search, parent, node),
    ]
    if choice is node and not is_finished:
        description.title = f"Why is {name} next in line?"
    description.sentences += why_chosen(search, parent)


def _which_is_played(search: SamplingSearch, root: Node) -> list[str]:
    played = root.find((root.best_visit,)) if root.best_visit is not None else None
    if played is None:
        return []
    name, rivals = spoken(played.position), _most_visited_and_best(root)
    if rivals:
        rule = "goes by the mean" if search.goes_by_mean else "trusts visits"
        return [_why_they_differ(*rivals), f"{side_at(root)} {rule}, and picks {name}."]
    aside = LOSSES_LEFT_OUT if any(map(is_proven_loss, root.children)) else ""
    return [f"{side_at(root)}'s pick is {name}, with the most visits and the best mean.{aside}"]


def _most_visited_and_best(node: Node) -> tuple[Node, Node] | None:
    """The most visited move and the best-scoring one, if they differ."""
    tried = [child for child in node.children if tally_at(child)]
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
        f"{spoken(most_visited.position)} has {many.visits:,} at {many.mean:.3f}, which is surer."
    )


def _playout(search: SamplingSearch) -> str:
    cutoff = search.player.settings["cutoff"]
    if cutoff is None:
        return "plays on at random to the end"
    return f"plays up to {count_of(cutoff, 'random move')} before the evaluation judges it"
