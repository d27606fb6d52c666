from collections import Counter
from random import Random

import pytest

from engines import load_game, read_position, run_search
from engines.algorithms.depth_first.deepening.techniques import FOR_SPEED
from engines.algorithms.depth_first.deepening.treeless import TreelessSearch
from engines.algorithms.depth_first.explanations.techniques import WHY_AGAIN
from engines.algorithms.depth_first.statistics import Attempt, Cut, Mark, stats_of
from engines.catalog import GAMES, game_named, player_named
from engines.inspection.root_moves import best_first
from engines.inspection.snapshot import OpenNodes, Status
from engines.runtime.kernels import best_kernel, plain_kernel
from tests.engines.fingerprint import Everything
from tests.engines.helpers import (
    CONNECT4,
    Oracle,
    assert_tree_is_true,
    decisive,
    late_position,
    move_name,
    needs_numba,
    oracle_for,
    random_positions,
    searched,
    whole_tree,
)
from tests.engines.toys import DICE

CHESS, TREE = game_named("chess"), game_named("tree")
GAMBLES = "null_move=on,reductions=on,futility=on"
EVERYTHING = f"replies=on,pvs=on,aspiration=on,{GAMBLES}"
MIDDLE_GAME = "r1b1k3/ppp2n2/3p4/4p3/4P3/2N5/PPP5/R1B1K2R w - - 0 1"
# The size of a search, and how it runs: compiled, if other tests compile that game's search anyway.
SEARCHES = {
    "tictactoe": ("depth=6", plain_kernel),
    "connect4": ("depth=4", plain_kernel),
    "checkers": ("depth=5", best_kernel),
    "backgammon": ("depth=2,eval=pips", plain_kernel),
    "chess": ("depth=3", best_kernel),
}


def exact_techniques(game):
    return ["replies=on", "pvs=on", "aspiration=on", *["star1=on"] * game.has_dice]


def values(search):
    return [report.score.value for report in search.decision.depths]


def test_a_depth_alone_switches_the_gambles_off_and_a_clock_leaves_them_on():
    def switched_on(spec):
        settings = player_named(spec, CHESS).settings
        return {each.option.name for each in FOR_SPEED if settings.get(each.option.name) == "on"}

    every = {"replies", "pvs", "aspiration", "null_move", "reductions", "futility", "repetition"}
    assert switched_on("deepening") == switched_on("deepening:depth=9,time=1") == every
    assert switched_on("deepening:depth=9") == switched_on("deepening:depth=9,time=none") == set()
    assert switched_on("deepening:depth=9,futility=on") == {"futility"}


@pytest.mark.parametrize("name", GAMES)
def test_the_exact_techniques_change_no_value(name):
    game, (size, kernels) = game_named(name), SEARCHES[name]
    spec, techniques = f"deepening:{size},table=off", exact_techniques(game)
    positions = sorted(random_positions(game, 12), key=lambda each: len(each.moves))
    for position in positions if kernels is best_kernel else positions[3:5]:
        plain = values(searched(position, spec, kernels=kernels))
        for options in (*techniques[1:], ",".join(techniques)):
            found = values(searched(position, f"{spec},{options}", kernels=kernels))
            # A search stops once all the lines that it tried reach the end, which may be a depth sooner.
            assert found[-1] == plain[-1] and found[: len(plain)] == plain[: len(found)], position.text


@pytest.mark.parametrize(("game", "depth"), [(CONNECT4, 4), (DICE, 4)], ids=["connect4", "dice"])
def test_with_the_exact_techniques_every_score_and_bound_is_true(game, depth):
    seen = set()
    for position in random_positions(game, 4):
        options = ",".join(exact_techniques(game))
        search = searched(position, f"deepening:depth={depth},table=off,quiescence=off,{options}")
        root = whole_tree(search)
        assert_tree_is_true(root, search.decision.depth, oracle_for(search))
        seen |= {each for node in root.walk() for each in (stats_of(node).attempt, stats_of(node).cut)}
    assert seen >= {Attempt.ASPIRATION, Attempt.NULL_WINDOW, Attempt.AFTER_NULL_WINDOW}
    assert (Cut.STAR1 in seen) == game.has_dice


def random_tree(luck, levels):
    if levels == 0:
        return str(luck.randint(-4, 9))
    branches = ", ".join(random_tree(luck, levels - 1) for _ in range(luck.randint(2, 3)))
    return f"{'CHANCE ' * (levels % 2)}[{branches}]"


def test_the_exact_techniques_solve_textbook_trees_with_chance_nodes():
    saved = 0
    for seed in range(20):
        position = TREE.read_position(random_tree(Random(seed), 4))
        plain, pruned = (
            searched(position, f"deepening:depth=4{more}") for more in ("", ",star1=on,pvs=on,aspiration=on")
        )
        assert pruned.decision.score == plain.decision.score == searched(position, "minimax").decision.score
        saved += searched(position, "deepening:depth=4,star1=on").decision.nodes < plain.decision.nodes
        assert all(text for found in explained(pruned, 3).values() for _, text in found)
    assert saved > 10


def test_star1_says_why_the_other_rolls_cannot_matter():
    position = TREE.read_position("[A: CHANCE [8, 6], B: CHANCE [0, C: 10]]")
    search = searched(position, "deepening:depth=2,star1=on")
    snapshot = search.snapshot(Everything())
    cut = snapshot.root.children[1]
    assert (cut.stats.headline(), cut.stats.tag.label, cut.children[1].status) == (
        "≤ 5",
        "Star1",
        Status.PRUNED,
    )
    assert "the mean would be at most 5" in search.describe(snapshot, cut.children[1]).text


def explained(search, each_kind):
    """So many nodes of each kind of cut, attempt and mark, with their text."""
    snapshot, nodes = search.snapshot(Everything()), {}
    for node in snapshot.root.walk():
        for kind in filter(None, (stats_of(node).cut, stats_of(node).attempt, stats_of(node).mark)):
            nodes.setdefault(kind, []).append(node)
    samples = {kind: Random(0).sample(found, min(each_kind, len(found))) for kind, found in nodes.items()}
    assert all(search.pseudocode(snapshot, found[0], None).lit for found in samples.values())
    return {
        kind: [(node, search.describe(snapshot, node).text) for node in found]
        for kind, found in samples.items()
    }


@pytest.fixture(scope="module")
def gambling():
    return searched(CHESS.read_position(MIDDLE_GAME), f"deepening:depth=5,{EVERYTHING}", kernels=best_kernel)


def test_each_gamble_is_tagged_and_called_a_gamble(gambling):
    texts = explained(gambling, 40)
    for kind, name, label in (
        (Cut.NULL_MOVE, "Null move:", "null move"),
        (Cut.FAR_AHEAD, "Reverse futility:", "futility"),
        (Cut.FUTILE, "Futility:", "futility"),
        (Cut.LATE_MOVES, "Futility by move count:", "futility"),
        (Cut.LOSING_EXCHANGES, "Exchange evaluation:", "exchange"),
        (Attempt.REDUCED, "Late move reduction:", "reduced"),
    ):
        assert all(name in text and "a gamble, not a proof" in text for _, text in texts[kind])
        assert all(node.stats.tag for node, _ in texts[kind])
        assert label in {node.stats.tag.label for node, _ in texts[kind]}
    again = [each for kind in WHY_AGAIN for each in texts.get(kind, ())]
    assert again and all("searched again" in text and node.path[-1] != node.move for node, text in again)
    futile = [*texts[Cut.FUTILE], *texts[Cut.LATE_MOVES]]
    skipped = [child for node, _ in futile for child in node.children if child.is_unsearched]
    assert {child.status for child in skipped} == {Status.SKIPPED}
    assert all(CHESS.rules.is_quiet(each.position.previous.state, each.move) for each in skipped)
    assert not any(
        "stand on its evaluation" in text for node, text in texts[Cut.WINDOW_CLOSED] if len(node.path) < 2
    )


def test_a_move_at_the_root_is_reduced_by_one_ply_at_most(gambling):
    root = whole_tree(gambling)
    assert max(stats_of(child).reduction for child in root.children) == 1


@needs_numba
def test_a_side_that_faces_an_attack_is_never_taken_to_be_far_ahead():
    position = CHESS.read_position("r4rk1/pp3ppp/2n5/3p2NQ/3P4/8/PP3PPP/R3R1K1 b - - 0 1")
    nodes = list(
        whole_tree(searched(position, f"deepening:depth=5,{EVERYTHING}", kernels=best_kernel)).walk()
    )
    far_ahead = [node for node in nodes if stats_of(node).cut is Cut.FAR_AHEAD]
    assert far_ahead and not any(CHESS.rules.faces_attack(node.position.state) for node in far_ahead)
    assert any(CHESS.rules.faces_attack(node.position.state) for node in nodes)


def test_a_skipped_move_can_be_revealed_to_see_how_the_gamble_went(gambling):
    skipped = [node.path for node in whole_tree(gambling).walk() if node.status is Status.SKIPPED][::40][:15]
    snapshot = gambling.snapshot(Everything(revealed=frozenset(skipped)))
    verdicts = [gambling.describe(snapshot, snapshot.root.find(path)).text for path in skipped]
    assert all("so the gamble" in text for text in verdicts)
    assert sum("lost nothing" in text for text in verdicts) > len(verdicts) / 2


def test_every_step_of_a_gambling_search_is_narrated():
    position = CHESS.read_position(MIDDLE_GAME)
    search, titles = searched(position, f"deepening:depth=4,{EVERYTHING}", kernels=best_kernel), Counter()
    for step in range(search.decision.depths[-2].last_step + 1, search.steps, 5):
        snapshot = search.snapshot(OpenNodes(follows_search=True), step)
        titles[search.narrate(snapshot).title.split(" after")[0].split()[0]] += 1
        node = snapshot.root.find(snapshot.now.path)
        assert not snapshot.now.is_deeper or stats_of(node).tries_pass
    assert set(titles) == {"Enter", "Leave", "Cut:", "A"}  # "A null move"


def test_every_second_search_of_a_move_says_so():
    attempts = set()
    for position in random_positions(CONNECT4, 3):
        search = searched(position, "deepening:depth=6,pvs=on,reductions=on,table=off")
        snapshot = search.snapshot(Everything())
        for node in snapshot.root.walk():
            if node.path and node.path[-1] != node.move:
                attempts.add(stats_of(node).attempt)
                assert node.stats.tag.label == "again"
                assert "searched again" in search.describe(snapshot, node).text
    assert attempts == {Attempt.NULL_WINDOW, Attempt.AFTER_NULL_WINDOW, Attempt.AFTER_REDUCED}


def test_a_move_that_is_searched_twice_is_listed_once(monkeypatch):
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")  # only the reading of the tree is in question
    spec = "deepening:depth=3,pvs=on,aspiration=on"
    position = next(
        each for each in random_positions(CONNECT4, 30) if len(whole_tree(searched(each, spec)).children) > 7
    )
    root = whole_tree(searched(position, spec))
    assert sorted(move.move for move in best_first(root)) == sorted(position.moves)
    game = load_game("connect4")
    result = run_search(game, read_position(game, position.text), spec)
    assert len(result.root.children) == len(position.moves)


def test_a_gamble_never_invents_a_result_and_the_last_word_is_exact():
    proofs = 0
    for seed in range(12):
        position = late_position("connect4", seed)
        search = searched(position, "deepening:depth=20,pvs=on,aspiration=on,reductions=on,futility=on")
        truth = Oracle(position.to_move, lambda _state: 0)
        for report in search.decision.depths:
            for node in whole_tree(search, report.last_step).walk():
                score = stats_of(node).score
                if score and score.proven and score.sign == decisive(score.value):
                    assert score.sign * truth.value(node.position, 9) >= abs(score.value)
                    proofs += 1
                elif score and score.is_exact and not score.estimated:
                    assert truth.value(node.position, 9) == score.value
        assert search.decision.score.is_exact and search.decision.score.value == truth.value(position, 9)
    assert proofs > 50


@needs_numba
def test_a_mate_found_while_gambling_is_a_bound_until_a_full_search_confirms_it():
    position = CHESS.read_position("1r4k1/5Npp/8/3Q4/8/8/8/7K w - - 0 1")
    *early, last = searched(position, f"deepening:depth=30,{EVERYTHING}", kernels=best_kernel).decision.depths
    assert {each.score.meaning for each in early if each.score.proven} == {"a win in 5 plies, or better"}
    assert last.score.meaning == "a win in 5 plies"


@needs_numba
def test_every_mate_is_announced_at_its_distance_while_gambling(reference_data):
    for row in (reference_data / "chess" / "mates.epd").read_text().splitlines():
        position, moves = CHESS.read_position(row.split(" bm ")[0]), int(row.split("dm ")[1].split(";")[0])
        player = player_named(f"deepening:depth=30,{EVERYTHING}", CHESS)
        lines = [best for best, *_ in TreelessSearch(position, player, 0, best_kernel).lines_by_depth()]
        assert (1e9 - lines[-1].value, lines[-1].is_nearest_end) == (2 * moves - 1, True), row
        assert all(each.value <= lines[-1].value for each in lines)


@needs_numba
@pytest.mark.parametrize(
    ("fen", "best"),
    [
        ("8/8/p1p5/1p5p/1P5p/8/PPP2K1p/4R1rk w - - 0 1", "Rf1"),
        ("1q1k4/2Rr4/8/2Q3K1/8/8/8/8 w - - 0 1", "Kh6"),
        ("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", "Ra6"),
        ("8/8/8/1Kp5/2P5/4k3/8/8 w - - 0 1", "Kxc5"),
        ("8/8/2K5/4p3/4P1k1/8/8/8 w - - 0 1", "Kd6"),  # Kd5 would walk into the trébuchet
    ],
)
def test_null_move_is_not_fooled_by_zugzwang(fen, best):
    position = CHESS.read_position(fen)
    with_it, without = (
        searched(
            position,
            f"deepening:depth=9,pvs=on,replies=on,reductions=on,null_move={switch}",
            kernels=best_kernel,
        )
        for switch in ("on", "off")
    )
    assert move_name(with_it) == move_name(without) == best


@needs_numba
def test_a_mate_threat_that_a_pass_shows_is_extended():
    position = CHESS.read_position("qrn3k1/p4p1p/5Pp1/6Q1/8/8/6PP/7K w - - 0 1")
    search = searched(position, "deepening:depth=5,null_move=on", kernels=best_kernel)
    (node, text), *_ = explained(search, 1)[Mark.THREATENED]
    assert node.stats.tag.label == "threat" and "there is a threat to meet" in text


@needs_numba
def test_a_line_that_repeats_is_an_estimated_draw_and_not_a_proven_one():
    position = CHESS.read_position("6k1/6p1/8/7Q/8/8/qr4PP/7K w - - 0 1")
    score = (
        search := searched(position, "deepening:depth=5,repetition=on", kernels=best_kernel)
    ).decision.score
    assert (move_name(search), score.value, score.estimated) == ("Qe8+", 0, True)
    assert all("a gamble, not a proof" in text for _, text in explained(search, 3)[Cut.REPEATED])


@needs_numba
def test_each_gamble_saves_nodes():
    position = CHESS.read_position(MIDDLE_GAME)
    plain = searched(position, "deepening:depth=5", kernels=best_kernel).decision.nodes
    for option in GAMBLES.split(","):
        assert searched(position, f"deepening:depth=5,{option}", kernels=best_kernel).decision.nodes < plain
    assert searched(position, "deepening:depth=5,exchange=off", kernels=best_kernel).decision.nodes > plain


def test_a_search_with_no_tree_finds_the_same_lines():
    position = random_positions(CONNECT4, 1)[0]
    search = searched(position, "deepening:depth=4,pvs=on,reductions=on,lines=2")
    treeless = TreelessSearch(position, search.player, 0, plain_kernel)
    found = [[line.moves for line in lines] for lines in treeless.lines_by_depth()]
    assert found == [[line.moves for line in report.lines] for report in search.decision.depths]
    assert treeless.nodes == search.decision.nodes
