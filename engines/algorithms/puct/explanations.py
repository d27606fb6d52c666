"""Why the search with a network went where it did: the sums of PUCT, as bars and in words."""

from typing import NamedTuple

from engines.algorithms.mcts.explanations.nodes import add_choice_bars, explain_proof, why_played
from engines.algorithms.mcts.explanations.steps import narrate_back_up, route_of, shares_in_words
from engines.algorithms.mcts.explanations.uct import WIDEST_SUM, is_proven_loss, proof_at, tally_of
from engines.algorithms.mcts.snapshot import Phase, TrialMoment
from engines.algorithms.puct.search import puct
from engines.algorithms.sampling import SamplingSearch, tally_at
from engines.inspection.description import Bar, BarChart, Description, Listing
from engines.inspection.snapshot import Moment, Node, Snapshot
from engines.inspection.words import count_of, last_moves, move_name, percent, place_of, side_at, spoken

PHASES = (Phase.SELECT, Phase.EXPAND, Phase.EVALUATE, Phase.BACK_UP)
PSEUDOCODE = (
    "repeat until the budget is spent:",
    "  move = select(root)  # highest PUCT",
    "  node = expand(move)",
    "  priors, value = network(node)",
    "  back up value to the root",
    "return the most visited move",
    "",
    "PUCT = Q + c·P·√N / (1 + n)",
)
EACH_TRIAL = "Each trial adds a node, and the network judges it: there are no playouts."


class Sum(NamedTuple):
    """A move's PUCT."""

    mean: float
    bonus: float

    @property
    def total(self) -> float:
        return self.mean + self.bonus

    def __str__(self) -> str:
        return f"{self.mean:.4f} + {self.bonus:.4f} = {self.total:.4f}"


def pseudocode(now: Moment | None) -> Listing:
    return Listing(list(PSEUDOCODE), lit=1 + PHASES.index(now.phase if now else Phase.SELECT))


# The formula, with a node's numbers


def prior_of(node: Node) -> float:
    assert node.stats.prior is not None
    return node.stats.prior


def sum_for(search: SamplingSearch, parent: Node, node: Node) -> Sum:
    if tally := tally_at(node):
        mean = tally.mean
    elif tally := tally_at(parent):
        mean = 1 - tally.mean if parent.path else tally.mean
    else:
        mean = 0.5
    c = search.player.settings["c"]
    return Sum(mean, puct(0.0, prior_of(node), node.stats.samples, parent.stats.samples, c))


def puct_choice(search: SamplingSearch, node: Node) -> Node | None:
    """Where a trial goes from this node, if it is open and its result is not proven."""
    moves = [] if proof_at(node) else [child for child in node.children if not is_proven_loss(child)]
    return max(moves, key=lambda child: sum_for(search, node, child).total, default=None)


def formula(search: SamplingSearch, parent: Node, node: Node) -> str:
    figures, c = sum_for(search, parent, node), search.player.settings["c"]
    return (
        f"PUCT = Q + c·P·√N / (1 + n) = {figures.mean:.4f} + {c:g}·{prior_of(node):.4f}·"
        f"√{max(1, parent.stats.samples):,} / (1 + {node.stats.samples:,}) = {figures} "
        "(Q: mean, c: exploration, P: prior, N: parent's visits, n: visits)."
    )


def add_bars(description: Description, search: SamplingSearch, node: Node) -> None:
    choice, bars = puct_choice(search, node), []
    for child in node.children:
        figures = sum_for(search, node, child)
        label = "proven loss" if is_proven_loss(child) else str(figures)
        bars.append(Bar(child.path, child.name, tuple(figures), label, is_chosen=child is choice))
    if bars:
        names = ("mean", "prior bonus")
        description.chart = BarChart(tuple(bars), "= PUCT", node.position.to_move, names, WIDEST_SUM)


def why_chosen(search: SamplingSearch, node: Node) -> list[str]:
    """Where a trial goes from this node, and why."""
    if (choice := puct_choice(search, node)) is None:
        return []
    name, figures = spoken(choice.position), sum_for(search, node, choice)
    others = [child for child in node.children if child is not choice and not is_proven_loss(child)]
    rivals = [sum_for(search, node, child) for child in others]
    if not rivals:
        return [f"{side_at(node)} has only {name}{' left unrefuted' if len(node.children) > 1 else ''}."]
    text = f"For {side_at(node)}, {name} has the highest mean + prior bonus, {figures}"
    if any(rival.total == figures.total for rival in rivals):
        return [f"{text}, and comes first of those that tie."]
    if not any(child.stats.samples for child in node.children):
        return [f"{text}: no move has been tried, so the highest prior decides."]
    if any(rival.mean > figures.mean for rival in rivals):
        return [
            f"{text}: not the best mean, but it has few visits for a prior of {percent(prior_of(choice))}."
        ]
    return [f"{text}."]


# Why a node is as it is


def explain_node(description: Description, search: SamplingSearch, snapshot: Snapshot, node: Node) -> None:
    parent, is_finished = snapshot.parent_of(node), search.is_last(snapshot)
    # Once the move is chosen there is no next trial, so the first row is explained by that choice.
    is_about_choice = is_finished and len(node.path) <= 1
    if is_about_choice:
        add_choice_bars(description, search, snapshot.root)
    else:
        add_bars(description, search, parent or node)
    _add_facts(description, search, parent, node)
    if node.position.is_over:
        description.sentences.append(f"{node.position.verdict}.")

    if is_about_choice and node.on_best_line:
        _explain_choice(description, search, snapshot.root, is_selected=bool(node.path))
    elif proof_at(node):
        explain_proof(description, parent, node)
    elif parent is None:
        _explain_root(description, search, snapshot)
    elif is_about_choice:
        description.title = f"Why does {side_at(parent)} not play {spoken(node.position)}?"
        description.sentences += [*_how_it_fared(search, parent, node), why_played(search, parent)]
    else:
        _explain_move(description, search, parent, node, is_finished)


def _add_facts(description: Description, search: SamplingSearch, parent: Node | None, node: Node) -> None:
    if parent:
        description.facts.append(("Prior, P", f"{prior_of(node):.3f}"))
    description.facts.append(("Visits, n", f"{node.stats.samples:,}"))
    if parent and not proof_at(node):
        figures = sum_for(search, parent, node)
        description.facts += [
            (
                f"{'Mean' if node.stats.samples else 'Borrowed mean'} for {side_at(parent)}, Q",
                f"{figures.mean:.3f}",
            ),
            ("Prior bonus, c·P·√N / (1 + n)", f"{figures.bonus:.3f}"),
            ("PUCT = mean + prior bonus", f"{figures.total:.3f}"),
        ]


def _explain_choice(description: Description, search: SamplingSearch, root: Node, is_selected: bool) -> None:
    assert root.best_visit is not None
    description.title = f"Why does {side_at(root)} play {move_name(root, root.best_visit)}?"
    if (played := root.find((root.best_visit,))) is None:
        description.sentences.append("Open the root to compare its moves.")
        return
    description.sentences += [why_played(search, root), first_guess(root, played)]
    if not proof_at(root):
        description.sentences.append(formula(search, root, played) if is_selected else EACH_TRIAL)


def first_guess(root: Node, played: Node) -> str:
    """What the network would have played with no search, beside what is played."""
    guess = max(root.children, key=lambda child: (prior_of(child), child is played))
    if len(root.children) > 1 and len(set(map(prior_of, root.children))) == 1:
        return "The network gives every move the same prior."
    if guess is played:
        return f"That was the network's first guess, with a prior of {percent(prior_of(played))}."
    return (
        f"The network's first guess was {spoken(guess.position)}, with a prior of "
        f"{percent(prior_of(guess))}; {spoken(played.position)} had {percent(prior_of(played))}."
    )


def _explain_root(description: Description, search: SamplingSearch, snapshot: Snapshot) -> None:
    root, c = snapshot.root, search.player.settings["c"]
    description.facts += [("Moves", str(len(root.position.moves))), ("Exploration, c", f"{c:g}")]
    trial = "this trial" if snapshot.now and snapshot.now.phase is not Phase.BACK_UP else "the next trial"
    choice = puct_choice(search, root)
    description.title = (
        f"Why does {trial} go to {spoken(choice.position)}?" if choice else f"Where does {trial} go?"
    )
    description.sentences += [*why_chosen(search, root), EACH_TRIAL]


def _explain_move(
    description: Description, search: SamplingSearch, parent: Node, node: Node, is_finished: bool
) -> None:
    name, visits = spoken(node.position), node.stats.samples
    description.title = f"Why has {name} had {count_of(visits, 'visit') if visits else 'no visits'}?"
    if not (visits or node.is_unsearched):
        description.sentences.append("This trial has just added it, and has not backed up its value yet.")
    elif puct_choice(search, parent) is node and not is_finished:
        description.title = f"Why is {name} next in line?"
    description.sentences += [*_how_it_fared(search, parent, node), *why_chosen(search, parent)]


def _how_it_fared(search: SamplingSearch, parent: Node, node: Node) -> list[str]:
    prior, side = (
        f"The network gave {spoken(node.position)} a prior of {percent(prior_of(node))}.",
        side_at(parent),
    )
    if tally := tally_at(node):
        trials = count_of(tally_of(parent).visits, "trial")
        outcome = (
            f"It had {tally.visits:,} of the {trials} {place_of(search, parent)}, "
            f"with a mean of {tally.mean:.3f} for {side}."
        )
    elif proof_at(parent):
        return [prior, "The position before it was proven first, so no trial needs to try it."]
    elif tally_at(parent):
        outcome = f"With no mean of its own yet, it borrows that of the position before it, for {side}."
    else:
        outcome = "Before the first trial, every mean counts as a half, and N as 1."
    return [prior, outcome, formula(search, parent, node)]


# What each phase of a trial does


def narrate_trial(description: Description, search: SamplingSearch, snapshot: Snapshot) -> None:
    """The snapshot must have followed the search."""
    now, route = snapshot.now, route_of(snapshot)
    assert isinstance(now, TrialMoment)
    if now.phase is Phase.SELECT:
        _narrate_selection(description, search, route)
    elif now.phase is Phase.EXPAND:
        _narrate_expansion(description, route)
    elif now.phase is Phase.EVALUATE:
        _narrate_evaluation(description, search, now, route[-1])
    else:
        narrate_back_up(description, search, now, route)


def _narrate_selection(description: Description, search: SamplingSearch, route: list[Node]) -> None:
    leaf, sentences = route[-1], description.sentences
    description.title = f"Select: down to {last_moves(leaf)}" if leaf.path else "Select: at the root"
    choice = puct_choice(search, leaf)
    choosers = route if choice else route[:-1]
    add_bars(description, search, choosers[-1])
    if len(choosers) > 1:
        sentences.append(f"PUCT chose at {len(choosers)} nodes, the last {place_of(search, choosers[-1])}.")
    sentences += why_chosen(search, choosers[-1])
    why = f"{spoken(choice.position)} is not in the tree yet" if choice else _why_nothing_is_added(leaf)
    sentences.append(f"Selection stops here: {why}.")


def _why_nothing_is_added(leaf: Node) -> str:
    if leaf.position.is_over:
        return "the game is over"
    return "the result is already proven" if proof_at(leaf) else "the tree is full"


def _narrate_expansion(description: Description, route: list[Node]) -> None:
    leaf = route[-1]
    if tally_at(leaf):
        description.title = "Expand: nothing to add"
        description.sentences.append(f"No node is added, since {_why_nothing_is_added(leaf)}.")
        return
    description.title = f"Expand: add {spoken(leaf.position)}"
    description.sentences.append(
        f"It joins the tree with its prior of {percent(prior_of(leaf))} and no visits; "
        "the numbers change only at back up."
    )


def _narrate_evaluation(
    description: Description, search: SamplingSearch, now: TrialMoment, leaf: Node
) -> None:
    sentences, shares = description.sentences, shares_in_words(search.position, now, leaf)
    if leaf.position.is_over or proof_at(leaf):
        description.title = "Evaluate: the result is known"
        known = leaf.position.verdict if leaf.position.is_over else "The solver has already proven it"
        sentences += [f"{known}, so the network is not asked.", f"That counts {shares}."]
        return
    description.title = "Evaluate: ask the network"
    sentences.append(
        f"There is no playout. The network looks at the position once, and values it at {shares}."
    )
    if leaf.children:
        top = max(leaf.children, key=prior_of)
        sentences.append(
            f"It also gives each of {side_at(leaf)}'s moves a prior; none has more than "
            f"{spoken(top.position)}, with {percent(prior_of(top))}."
        )
        bars = (
            Bar(each.path, each.name, (prior_of(each),), percent(prior_of(each)), False)
            for each in leaf.children
        )
        description.chart = BarChart(tuple(bars), "prior", leaf.position.to_move)
