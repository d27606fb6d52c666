"""Questions about a search that a network guides. They suit any network, however well it has learned."""

from math import sqrt

from engines.algorithms.base import Search
from engines.algorithms.mcts.snapshot import TrialMoment
from engines.algorithms.puct.explanations import prior_of, sum_for
from engines.algorithms.sampling import SamplingSearch, tally_at
from engines.inspection.snapshot import Node
from engines.inspection.statistics import Tally
from engines.inspection.words import share_text, side_at, spoken
from gameui.controller.lessons.question import Choice, Question, View, capitalised, node_at, snapshot_at


def which_move_first(search: Search) -> Question:
    root, now = node_at(search, 1), snapshot_at(search, 2).now
    assert now is not None
    chosen = root.nearest(now.path[:1])

    def why_not(child: Node) -> str:
        name = spoken(child.position)
        if prior_of(child) == prior_of(chosen):
            return f"The prior of {name} is as high as any, but a tie goes to the first move."
        return f"The prior of {name} is {share_text(prior_of(child))}, and another move's is higher."

    return Question(
        "No move has been tried yet. Which does the first trial take?",
        tuple(Choice(each.name, why_not(each), each.path) for each in root.children),
        chosen.name,
        f"No move has a higher prior than {spoken(chosen.position)}, with {share_text(prior_of(chosen))}.",
        View(search, 1),
        View(search, 2),
    )


def which_prior_bonus(trial: int, search: Search) -> Question:
    """Of the move with the highest prior, just before this trial."""
    assert isinstance(search, SamplingSearch)
    step = (trial - 1) * search.stride
    root = node_at(search, step)
    child = max(root.children, key=prior_of)
    c, prior, total, visits = (
        search.player.settings["c"],
        prior_of(child),
        root.stats.samples,
        child.stats.samples,
    )
    name = spoken(child.position)
    bonus, top = sum_for(search, root, child).bonus, f"{c:g} × {prior:.2f} × √{total}"
    why_not = {
        c * prior * sqrt(total): f"That is {top}. It must still be divided by 1 + n.",
        c * sqrt(total) / (1 + visits): f"That is {c:g} × √{total} / (1 + {visits}). The prior is missing.",
        c * prior * total / (1 + visits): f"That uses N = {total} itself. The square root is missing.",
        bonus: "",
    }
    return Question(
        f"Here c = {c:g} and N = {total}. What is the bonus of {name}?",
        _distinct({f"{value:.2f}": text for value, text in why_not.items()}, f"{bonus:.2f}"),
        f"{bonus:.2f}",
        f"{capitalised(name)} has P = {prior:.2f} and n = {visits}. "
        f"So {top} / (1 + {visits}) is about {bonus:.2f}.",
        View(search, step),
        View(search, step),
        marked=child.path,
    )


def which_value_is_added(trial: int, search: Search) -> Question:
    """To the root move that this trial went through. The trial must not reach the end of the game."""
    step = trial * search.stride
    now = snapshot_at(search, step - 1).now
    assert isinstance(now, TrialMoment) and now.result is not None
    path, side = now.path[:1], side_at(node_at(search, step))
    child = node_at(search, step - 1, path)
    before, after = tally_at(child) or Tally(0, 0), tally_at(node_at(search, step, path))
    assert after is not None
    name = spoken(child.position)
    why_not = {
        Tally(
            before.wins + gain, before.visits + 1
        ).text(): f"That adds {gain}, as a {result} playout would. But no game was played out."
        for gain, result in ((0, "lost"), (1, "won"))
    }
    return Question(
        f"This trial went through {name}, and the network values its new position at {now.result:.2f} "
        f"for {side}. What do the wins/visits of {name} become?",
        _distinct(why_not, after.text()),
        after.text(),
        f"{capitalised(name)} gains a visit, and {now.result:.2f} of a win: "
        f"{before.text()} becomes {after.text()}.",
        View(search, step - 1),
        View(search, step),
        marked=path,
    )


def which_prior_rises(search: Search) -> Question:
    root = node_at(search, search.steps)

    def share(child: Node) -> float:
        return child.stats.samples / root.stats.samples

    def compared(child: Node) -> str:
        return (
            f"{child.name} had {share_text(share(child))} of the trials, "
            f"against a prior of {share_text(prior_of(child))}."
        )

    risen = max(root.children, key=lambda child: share(child) - prior_of(child))
    return Question(
        "Training moves each prior toward that move's share of the trials. Whose prior will rise most?",
        tuple(
            Choice(each.name, f"{compared(each)} Another gains more.", each.path) for each in root.children
        ),
        risen.name,
        compared(risen),
        View(search, search.steps),
        View(search, search.steps),
    )


def _distinct(why_not: dict[str, str], answer: str) -> tuple[Choice, ...]:
    """In order of size. A slip that happens to give the right answer is not offered."""
    labels = sorted({*why_not, answer}, key=lambda label: float(label.partition("/")[0]))
    return tuple(Choice(label, "" if label == answer else why_not[label]) for label in labels)
