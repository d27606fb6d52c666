"""Every number in an explanation is worked out again here, by an alpha-beta that shares no code with ours."""

import re
from dataclasses import dataclass, replace
from functools import reduce
from math import inf
from random import Random

import pytest
from pytest import approx

from engines.algorithms.depth_first import runner as depth_first
from engines.algorithms.depth_first.statistics import Cut, Phase, stats_of
from engines.catalog import all_games, game_named
from engines.errors import InputError
from engines.games.tree.generating import random_tree
from engines.inspection.score import Score
from engines.inspection.snapshot import OpenNodes, Status, with_unvisited
from engines.inspection.words import spoken
from engines.model.game import Position
from engines.rules import CHANCE
from tests.engines.fingerprint import Everything, outline
from tests.engines.helpers import (
    ALPHABETAS,
    CONNECT4,
    TICTACTOE,
    Oracle,
    decisive,
    random_game,
    random_positions,
    searched,
    whole_tree,
)

TREE = game_named("tree")
FOLLOWING = OpenNodes(follows_search=True)


@dataclass
class Visit:
    window: tuple
    value: float = 0
    best: tuple = None  # the path of the best child
    setter: tuple = None  # for a cut, the path of the node whose value became the limit
    saved: int = 0


class Textbook:
    """Left-to-right fail-soft alpha-beta that carries, with each limit, the node that set it."""

    def __init__(self, search, depth):
        self.visits, self.steps, self.search = {}, [], search
        self.strict = search.player.settings["equality"] == "keep"
        self.oracle = Oracle(search.position.max_player, search.evaluation.function)
        self.visit(search.position, (), depth, (-inf, None), (inf, None))

    def leaf(self, position):
        game = position.game
        return game.rules.payoff(position.state) if game.has_payoffs else self.oracle.value(position, 0)

    def visit(self, position, path, depth, alpha, beta):
        self.visits[path] = visit = Visit((alpha[0], beta[0]))
        self.steps.append((Phase.ENTER, path, None))
        if position.is_over or depth == 0:
            visit.value = self.leaf(position)
        elif position.to_move == CHANCE:
            for move in position.moves:
                value = self.visit(position.after(move), (*path, move), depth, (-inf, None), (inf, None))
                visit.value += position.probability(move) * (decisive(value) or value)
        else:
            sign = 1 if position.to_move == self.search.position.max_player else -1
            alpha, beta = ((limit + decisive(limit), by) for limit, by in (alpha, beta))
            best = -sign * inf
            for index, move in enumerate(position.moves):
                value = self.visit(position.after(move), (*path, move), depth - 1, alpha, beta)
                if sign * value > sign * best:
                    best, visit.best = value, (*path, move)
                if sign > 0 and value > alpha[0]:
                    alpha = value, (*path, move)
                if sign < 0 and value < beta[0]:
                    beta = value, (*path, move)
                self.steps[-1] = (
                    *self.steps[-1][:2],
                    [limit - decisive(limit) for limit, _ in (alpha, beta)],
                )
                if alpha[0] > beta[0] or (alpha[0] == beta[0] and not self.strict):
                    visit.saved, visit.setter = (
                        len(position.moves) - index - 1,
                        (beta if sign > 0 else alpha)[1],
                    )
                    break
            visit.value = best - decisive(best)
        self.steps.append((Phase.LEAVE, path, None))
        return visit.value


def cases():
    for seed in range(6):
        tree = random_tree(seed, 3 + seed % 2, 3, chance=seed % 3 == 0, uneven=seed > 3)
        yield pytest.param(TREE.read_position(tree), 9, seed, id=f"tree {seed}")
    for seed in range(4):
        yield pytest.param(random_game(TICTACTOE, seed)[4], 5, seed, id=f"tictactoe {seed}")
    for name, depth in (("connect4", 3), ("checkers", 3), ("chess", 2)):
        yield pytest.param(random_positions(game_named(name), 2)[1], depth, 0, id=name)
    yield pytest.param(game_named("backgammon").read_position("CQAAQAQAAAAAAA 21"), 2, 0, id="backgammon")


def alphabeta_and_textbook(position, depth, seed):
    search = searched(position, f"alphabeta:depth={depth},equality={('prune', 'keep')[seed % 2]}")
    return search, Textbook(search, depth)


def shown(search, value):
    """A pattern for a value as a card gives it, whether exact or a bound."""
    texts = {
        re.escape(Score(float(value), search.evaluation, estimated=each).text()) for each in (True, False)
    }
    return f"(?:[≤≥] )?(?:{'|'.join(texts)})(?![.]?\\d)"


def named(search, path):
    return re.escape(spoken(reduce(Position.after, path, search.position)))


@pytest.mark.parametrize(("position", "depth", "seed"), list(cases()))
def test_cuts_and_scores_name_the_right_numbers_and_nodes(position, depth, seed):
    search, textbook = alphabeta_and_textbook(position, depth, seed)
    snapshot, visits = search.snapshot(Everything()), textbook.visits
    searched_nodes = [node for node in snapshot.root.walk() if not node.is_unsearched]
    assert [node.path for node in searched_nodes] == list(visits)
    for node in searched_nodes:
        visit, said = visits[node.path], search.describe(snapshot, node)
        if visit.saved:
            end = int(node.position.to_move == position.max_player)
            answer, setter = visit.best, visit.setter
            assert re.search(
                rf"answer with {named(search, answer)}( too)? \({shown(search, visits[answer].value)}\), "
                rf"so .* at {('most', 'least')[end]} {shown(search, visit.value)} .* "
                rf"has {named(search, setter)} \({shown(search, visits[setter].value)}\) .* "
                rf"makes {'αβ'[end]} = {shown(search, visit.window[end])}.* {visit.saved} other",
                said.text,
            ), said.text
            assert [path for path, _ in said.cited] == [setter, setter[:-1]]
            assert search.describe(snapshot, node.children[-1]).text == said.text
        elif visit.best:
            ((best, _),) = said.cited
            assert (best[:-1], visits[best].value) == (node.path, visits[visit.best].value)
            assert re.search(f"{named(search, best)},( with)? {shown(search, visits[best].value)}", said.text)
        if node.path and not visit.saved:
            assert re.search(rf"worth {shown(search, visit.value)}\?", said.title), said.title
        if said.terms:
            own, other, difference = (
                float(number.replace("−", "-").replace(",", ""))
                for number in re.search(
                    r"has (\S+) and \w+ (\S+), a difference of (\S*\d)", said.text
                ).groups()
            )
            assert (own - other, difference) == approx((visit.value, visit.value), abs=0.002)


@pytest.mark.parametrize(("position", "depth", "seed"), list(cases()))
def test_each_step_is_the_textbook_s_with_its_alpha_and_beta(position, depth, seed):
    search, textbook = alphabeta_and_textbook(position, depth, seed)
    assert search.steps == len(textbook.steps)
    for step, (phase, path, window_above) in list(enumerate(textbook.steps, 1))[:120]:
        snapshot, visit = search.snapshot(FOLLOWING, step), textbook.visits[path]
        assert (snapshot.now.phase, snapshot.now.path, snapshot.now.is_deeper) == (phase, path, False)
        said, node = search.narrate(snapshot), snapshot.root.find(path)
        listing = search.pseudocode(snapshot, node, snapshot.now)
        line = listing.lines[listing.lit]
        if phase is Phase.ENTER:
            alpha, beta = (shown(search, limit) for limit in visit.window)
            assert re.search(f"α = {alpha} and β = {beta}", said.text)
            assert line.startswith("def")
            continue
        assert re.search(f"with {shown(search, visit.value)}$", said.title)
        assert ("break" in line) == bool(visit.saved)
        if window_above:
            assert [limit.value for limit in stats_of(snapshot.parent_of(node)).window_now] == window_above
        if change := re.search(r"(α rises|β falls) to (.*)\.$", said.text):
            assert re.fullmatch(shown(search, window_above[change[1] == "β falls"]), change[2])


@pytest.mark.parametrize(("position", "depth", "seed"), list(cases()))
def test_next_cut_stops_at_every_cut_and_nowhere_else(position, depth, seed):
    search, textbook = alphabeta_and_textbook(position, depth, seed)
    found = [0]
    while step := search.next_key_step(found[-1]):
        found.append(step)
    steps = enumerate(textbook.steps, 1)
    assert found[1:] == [
        k for k, (phase, path, _) in steps if phase is Phase.LEAVE and textbook.visits[path].saved
    ]


@pytest.mark.parametrize("spec", ["alphabeta:", "negamax:book=off,", "deepening:table=off,quiescence=off,"])
@pytest.mark.parametrize(
    "position", [TICTACTOE.read_position("X../.O./..X"), CONNECT4.read_position("44556")], ids=str
)
def test_a_revealed_branch_has_its_true_value_and_changes_nothing(position, spec):
    search = searched(position, f"{spec}depth=3")
    before = search.snapshot(Everything())
    ghosts = [node.path for node in before.root.walk() if node.is_unsearched]
    ghosts = Random(1).sample(ghosts, min(4, len(ghosts)))
    assert ghosts
    after = search.snapshot(Everything(revealed=frozenset(ghosts)))
    oracle = Oracle(position.to_move, search.evaluation.function)
    for path in ghosts:
        node, truth = (
            after.root.find(path),
            oracle.value(after.root.find(path).position, (after.depth or 3) - len(path)),
        )
        assert all(each.revealed for each in node.walk() if not each.is_unsearched)
        assert stats_of(node).score.value == truth or (
            stats_of(node).cut is Cut.FOUND_A_WIN and decisive(truth)
        )
        assert re.search(
            f"Searched now, it scores {shown(search, stats_of(node).score.value)}",
            search.describe(after, node).text,
        )
    real = [node for node in before.root.walk() if not node.is_unsearched]
    assert all(stats_of(after.root.find(node.path)).score == stats_of(node).score for node in real)
    assert (after.line, after.step) == (before.line, before.step)


@pytest.mark.parametrize("game", [*all_games(), TREE], ids=lambda game: game.name)
@pytest.mark.parametrize(
    "spec", ["negamax:book=off,depth=2", "deepening:depth=2", "alphabeta:depth=2,fail=hard"]
)
def test_any_step_can_be_told_and_is_the_same_from_either_side(game, spec):
    spec = spec.replace("depth=2", "depth=1") if game.name == "backgammon" else spec
    search = searched(random_positions(game, 1)[0], spec)
    steps = sorted(Random(2).sample(range(1, search.steps + 1), min(search.steps, 12)))
    forwards = {step: outline(search.snapshot(FOLLOWING, step).root) for step in steps}
    for step in reversed(steps):
        snapshot = search.snapshot(FOLLOWING, step)
        assert outline(snapshot.root) == forwards[step]
        assert search.narrate(snapshot).sentences
        for node in snapshot.root.walk():
            assert search.describe(snapshot, node).sentences
            assert search.pseudocode(snapshot, node, None).lit is not None


def test_a_step_below_the_recorded_levels_says_so_and_can_be_opened(monkeypatch):
    roomy = searched(CONNECT4.start(), "minimax:depth=3").snapshot(FOLLOWING, 700).now
    monkeypatch.setattr(depth_first, "CAPACITY", 60)
    monkeypatch.setattr(depth_first, "ROOM_PER_TOP_LEVEL", 9)
    search = searched(CONNECT4.start(), "minimax:depth=3")
    snapshot = search.snapshot(FOLLOWING, 700)
    assert snapshot.now == replace(roomy, phase=Phase.ENTER, path=roomy.path[:1], is_deeper=True, passes=None)
    assert "further down" in search.narrate(snapshot).text
    opened = search.snapshot(replace(FOLLOWING, opened=frozenset([snapshot.now.path])), 700)
    assert opened.now == roomy
    assert opened.root.find(roomy.path[:1]).status is Status.SEARCHING


def test_a_small_mean_is_spelled_out():
    search = searched(TREE.read_position('[6, {"chance": [[0.25, 10], [0.75, 8]]}]'), "minimax")
    snapshot = search.snapshot(Everything())
    assert "1/4 × 10 + 3/4 × 8 = 8.5." in search.describe(snapshot, snapshot.root.find((1,))).text


def test_a_root_move_s_trend_ends_in_its_score():
    search = searched(CONNECT4.start(), "alphabeta:depth=3")
    for move, points in search.trends().items():
        assert points[-1][1].score == stats_of(search.snapshot(OpenNodes()).root.find((move,))).score
        for step, noted in points:
            assert stats_of(search.snapshot(OpenNodes(), step).root.find((move,))).score == noted.score


@pytest.mark.parametrize("spec", ALPHABETAS[:4] + ALPHABETAS[8:])
def test_the_child_named_for_an_exact_score_truly_has_it(spec):
    search = searched(TICTACTOE.read_position(".OX/.../..."), f"{spec},depth=7")
    oracle, nodes = Oracle(search.position.to_move, search.evaluation.function), whole_tree(search).walk()
    exact = [node for node in nodes if node.best_move is not None and stats_of(node).score.is_exact]
    assert len(exact) > 50
    for node in exact:
        truth = oracle.value(node.position.after(node.best_move), 6 - len(node.path))
        assert truth - decisive(truth) == stats_of(node).score.value


def told(tree, spec, path, **open_nodes):
    search = searched(TREE.read_position(tree), spec)
    open_nodes = OpenNodes(whole_levels=9, **open_nodes)
    snapshot = with_unvisited(search.snapshot(open_nodes), open_nodes)
    return search.describe(snapshot, snapshot.root.find(path)).text


def test_a_bound_is_never_spoken_of_as_a_value():
    assert "child: C's second leaf, with 3" in told("[3,[[[3,0],3],9]]", "alphabeta", (1, 0))
    assert "might have preferred" in told(
        "[3,[[[2,0]],1]]", "alphabeta", (1, 1), revealed=frozenset([(1, 1)])
    )


def test_a_node_below_the_depth_limit_says_so():
    assert "depth limit" in told("[[3,12],[2,4]]", "alphabeta:depth=1", (1, 0))


def test_small_numbers_do_not_round_away():
    assert "1e-05 × 1000" in told('[{"chance":[[0.00001,1000],[0.99999,0]]}]', "minimax", (0,))
    assert "= 0.000333." in told('[{"chance":[[1/3,0.001],[2/3,0]]}]', "minimax", (0,))


@pytest.mark.parametrize(
    "tree", ['[3,[{"chance":[[0.2,3],[0.8,3]]},9]]', '[0.3,[{"chance":[[0.5,0.2],[0.5,0.4]]},5]]']
)
def test_a_mean_ties_as_it_does_on_paper(tree):
    decision = searched(TREE.read_position(tree), "alphabeta").decision
    assert (decision.move, decision.leaves) == (0, 3)


@pytest.mark.parametrize("tree", ["[3,12,8;2,4,6]", "[[1,5;2,5];[3,5;4]]"])
def test_a_semicolon_between_numbers_is_not_guessed_at(tree):
    with pytest.raises(InputError, match=";"):
        TREE.read_position(tree)


@pytest.mark.parametrize(
    ("game", "position", "spec", "is_past_the_depth"),
    [
        ("chess", "1r4k1/5Npp/8/3Q4/8/8/8/7K w - - 0 1", "deepening:depth=3,eval=material", True),
        ("tictactoe", ".../OX./..X", "negamax", False),
    ],
)
def test_only_deepening_puts_a_proofs_bound_down_to_the_depth_limit(game, position, spec, is_past_the_depth):
    search = searched(game_named(game).read_position(position), spec)
    snapshot = search.snapshot(OpenNodes())
    assert stats_of(snapshot.root).score.proven and not stats_of(snapshot.root).score.is_exact
    assert ("past the depth limit" in search.describe(snapshot, snapshot.root).text) == is_past_the_depth
