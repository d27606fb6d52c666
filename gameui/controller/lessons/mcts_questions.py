"""Questions about one trial of MCTS, worked out with the counts that the search had then."""

from math import log, sqrt

from engines.algorithms.base import Search
from engines.algorithms.mcts.explanations.uct import bonus_of, tally_of
from engines.algorithms.mcts.snapshot import TrialMoment, TrialSnapshot
from engines.algorithms.sampling import SamplingSearch
from engines.inspection.snapshot import MAX_LEVELS, Node, OpenNodes
from engines.inspection.statistics import Tally
from engines.inspection.words import amount, count_of, listed, side_at
from gameui.controller.lessons.question import Choice, Question, View, node_at, snapshot_at

RESULTS = {1.0: "a win", 0.5: "a draw", 0.0: "a loss"}


def which_bonus(trial: int, search: Search) -> Question:
    """Of the least visited move, just before this trial."""
    step = _step_before(trial, search)
    root = node_at(search, step)
    child = min(root.children, key=lambda each: tally_of(each).visits)
    c, total, visits = search.player.settings["c"], tally_of(root).visits, tally_of(child).visits
    bonus, share = _bonus(search, root, child), log(total) / visits
    working = f"ln {total} / {visits} = {share:.2f}"
    why_not = {
        tally_of(child).mean: f"That is its mean, w/n = {tally_of(child).text()}. The bonus ignores wins.",
        c * share: f"That is {c:g} × {share:.2f}, where {working}. The square root is missing.",
        c * sqrt(total / visits): f"That is {c:g} × √({total} / {visits}). The logarithm is missing.",
        bonus: "",
    }
    return Question(
        f"Here c = {c:g} and N = {total}, so ln N = {log(total):.2f}. What is the bonus of {child.name}?",
        tuple(Choice(f"{value:.2f}", why_not[value]) for value in sorted(why_not)),
        f"{bonus:.2f}",
        f"{child.name} has n = {visits}. So {working}, and {c:g} × √{share:.2f} = {bonus:.2f}.",
        View(search, step),
        View(search, step),
        marked=child.path,
    )


def which_child_next(trial: int, search: Search) -> Question:
    step = _step_before(trial, search)
    root, now = node_at(search, step), snapshot_at(search, step + 1).now
    assert now is not None
    chosen = root.nearest(now.path[:1])

    def uct(child: Node) -> float:
        return tally_of(child).mean + _bonus(search, root, child)

    def worked(child: Node) -> str:
        return f"{tally_of(child).mean:.2f} + {_bonus(search, root, child):.2f} = {uct(child):.2f}"

    def why_not(child: Node) -> str:
        higher = count_of(sum(uct(each) > uct(child) for each in root.children), "move has", "moves have")
        return f"For {child.name}, mean + bonus is {worked(child)}. But {higher} a higher sum."

    bonuses = listed(f"{_bonus(search, root, each):.2f} for {each.name}" for each in root.children)
    return Question(
        f"The bonuses are {bonuses}. Which child does UCT try next?",
        tuple(Choice(each.name, why_not(each), each.path) for each in root.children),
        chosen.name,
        f"{chosen.name} has the highest sum, {worked(chosen)}. The others have "
        f"{listed(f'{uct(each):.2f}' for each in root.children if each is not chosen)}.",
        View(search, step),
        View(search, step + 1),
    )


def which_counts(trial: int, search: Search) -> Question:
    """Of the root move that this trial went through, once its playout has a result."""
    step = trial * search.stride
    now = snapshot_at(search, step - 1).now
    assert isinstance(now, TrialMoment) and now.result is not None
    path, side = now.path[:1], side_at(node_at(search, step))
    child = node_at(search, step - 1, path)
    before, after = tally_of(child), tally_of(node_at(search, step, path))
    result = f"{RESULTS[now.result]} for {side}"
    choices = [
        Choice(before.text(), f"That is what it had. Every trial through {child.name} adds a visit."),
        *(
            Choice(
                Tally(before.wins + gain, before.visits + 1).text(),
                f"That adds {amount(gain)} to the wins, as {name} would. This trial was {result}.",
            )
            for gain, name in sorted(RESULTS.items())
        ),
    ]
    return Question(
        f"This trial went through {child.name}, and ended in {result}. What do its wins/visits become?",
        tuple(choices),
        after.text(),
        f"{child.name} gains a visit, and {amount(now.result)} for {result}: {before.text()} becomes "
        f"{after.text()}.",
        View(search, step - 1),
        View(search, step),
        marked=path,
    )


def is_the_tree_kept(trial: int, search: Search) -> Question:
    """For a trial with which the fixed rolls change."""
    steps = _step_before(trial, search), trial * search.stride
    snapshots = [search.snapshot(OpenNodes(whole_levels=MAX_LEVELS), step) for step in steps]
    before, after = snapshots
    assert isinstance(before, TrialSnapshot) and isinstance(after, TrialSnapshot)
    assert before.fixed_dice and after.fixed_dice
    old, new = (listed(map("-".join, dice.rolls[:2])) for dice in (before.fixed_dice, after.fixed_dice))
    had, has = (
        sum(len(node.path) > 1 and node.stats.samples > 0 for node in each.root.walk())
        for each in (before, after)
    )
    why_not = f"Those {had} nodes were grown for the rolls {old}. The rolls are now {new}."
    return Question(
        f"So far the coming rolls were fixed as {old}. Trial {trial} fixes others. "
        "What happens to the nodes below the root moves?",
        (Choice("They are kept", why_not), Choice("They are dropped", why_not)),
        "They are kept" if has >= had else "They are dropped",
        f"There were {had} of them. After one trial with the rolls {new}, the count is {has}.",
        View(search, steps[0], as_map=True),
        View(search, steps[1], as_map=True),
    )


def _step_before(trial: int, search: Search) -> int:
    return (trial - 1) * search.stride


def _bonus(search: Search, parent: Node, child: Node) -> float:
    assert isinstance(search, SamplingSearch)
    return bonus_of(search, tally_of(parent), tally_of(child))
