import gc
import weakref
from random import Random

import pygame
import pytest

from engines.algorithms.depth_first.statistics import stats_of
from engines.algorithms.sampling import tally_at
from engines.catalog import player_named
from engines.inspection.snapshot import Status
from engines.runtime.kernels import best_kernel
from gameui.controller.explorer.playback import INSTANT, STEP_BY_STEP
from gameui.controller.play import past_searches
from gameui.desktop.play.board_ratings import ratings_of
from gameui.render.cards import SMALLEST_CARD, SMALLEST_WITH_TEXT

LATE = "a1 b2 b3 c3 c1"
B1, A2, C2 = 1, 3, 5


@pytest.fixture
def late_game(open_window):
    ui = open_window("tictactoe", ("human", "alphabeta"), moves=LATE)
    ui.settle()
    return ui


def cards(ui):
    return [(node.path, node.status, stats_of(node).score, tally_at(node)) for node in ui.node().walk()]


def test_the_tree_shows_scores_bounds_ghosts_and_the_best_line(late_game):
    ui = late_game
    assert [stats_of(child).score.text() for child in ui.node().children] == ["0", "≤ −9", "≤ −9", "≤ −9"]
    assert [child.status for child in ui.node(A2).children] == [Status.SEARCHED, Status.PRUNED, Status.PRUNED]
    assert [node.path for node in ui.node().walk() if node.on_best_line][:3] == [(), (B1,), (B1, A2)]
    ratings = ratings_of(ui.explorer.search, ui.node(), raw=False)
    assert [rating.text for rating in ratings] == ["0", "≤ −9", "≤ −9", "≤ −9"]


def test_a_click_selects_and_the_inspector_explains(late_game):
    ui = late_game
    ui.click(ui.card(A2).center)
    ui.settle()
    description = ui.screen.tree.tab.inspector.description
    assert description.title == "Why was the search of a2 cut short?"
    assert description.sentences == [
        "X can answer with b1 (−10), so a2 is worth at most −9 to O.",
        "O already has b1 (0) at the root, which makes α = 0, so X's 2 other moves cannot change the choice.",
    ]
    assert ("Window on entry", "α = 0   β = +∞") in description.facts


def test_resting_on_a_card_previews_it(late_game):
    ui = late_game
    ui.hover(ui.card(A2, B1).center)
    assert ui.screen.board.scene().position.text == "XXX/OO./.XO"
    ui.hover((0, 0))
    assert ui.screen.board.scene().position is ui.session.game_tree.position


def test_badges_close_and_open_nodes(late_game):
    ui = late_game
    ui.open_node(A2)
    assert ui.node(A2).children == ()
    ui.open_node(A2)
    assert len(ui.node(A2).children) == 3


def test_arrow_keys_walk_the_tree(late_game):
    ui, visited = late_game, []
    for key in (pygame.K_DOWN, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_RIGHT, pygame.K_UP, pygame.K_LEFT):
        ui.key(key)
        ui.settle()
        visited.append(ui.explorer.selected)
    assert visited == [(B1,), (A2,), (A2, B1), (A2, C2), (A2,), (B1,)]


def test_the_wheel_zooms_at_the_pointer_a_drag_pans_and_f_fits(late_game):
    ui = late_game
    before = ui.card(A2)
    ui.wheel(before.center, 3)
    zoomed = ui.card(A2)
    assert zoomed.width > before.width * 1.5
    assert zoomed.collidepoint(before.center)
    ui.drag(zoomed.center, zoomed.move(60, 30).center)
    assert ui.card(A2).center == pytest.approx(zoomed.move(60, 30).center, abs=1)
    assert (ui.explorer.selected, ui.shows_every_card) == ((), False)
    ui.key("f")
    ui.settle()
    assert ui.shows_every_card


def test_any_game_of_the_whole_tictactoe_tree_is_reached_by_clicking(open_window):
    ui = open_window("tictactoe", ("human", "human"))
    ui.session.searches.kernels = best_kernel
    ui.session.mode.set_player(0, player_named("minimax", ui.session.game))
    ui.settle()
    assert ui.node().nodes == 549_946
    for random in (Random(1), Random(2)):
        path = ()
        while ui.node(*path).child_count:
            for _ in range(1 + bool(ui.node(*path).children)):  # opening brings the children into view
                ui.open_node(*path)
            path = random.choice(ui.node(*path).children).path
            assert ui.screen.tree.tab.view.camera.viewport.collidepoint(ui.card(*path).center)
        ui.click(ui.card(*path).center)
        assert ui.explorer.selected == path
        assert ui.node(*path).position.is_over
        ui.explorer.select(())
        ui.settle()


def test_cards_shrink_only_so_far_and_a_big_textbook_tree_can_still_be_walked(open_window):
    ui = open_window("tree", ("human", "minimax"), position=str([[[1, 2, 3, 4, 5, 6]] * 6] * 6))
    ui.settle()
    view = ui.screen.tree.tab.view
    ui.wheel(view.camera.viewport.center, -50)
    assert (view.camera.pose.zoom, view.camera.cannot_fit) == (SMALLEST_CARD, True)
    ui.key("f")
    for key in [pygame.K_DOWN] + [pygame.K_RIGHT] * 5 + [pygame.K_DOWN] * 2:
        ui.key(key)
        ui.settle()
        assert view.rect_of(ui.explorer.selected)
    assert (ui.explorer.selected, view.camera.pose.zoom) == ((5, 0, 5), SMALLEST_WITH_TEXT)


def test_raw_values_can_go_on_the_cards(open_window):
    ui = open_window(moves="4")
    ui.settle()
    card = ui.card(0)
    before = pygame.image.tobytes(ui.window.native.get_surface().subsurface(card), "RGB")
    ui.press("Raw")
    assert pygame.image.tobytes(ui.window.native.get_surface().subsurface(card), "RGB") != before


@pytest.mark.parametrize("spec", ["alphabeta:depth=3,order=random", "mcts:trials=300"])
def test_the_tree_grows_at_a_pace_that_never_changes_the_result(open_window, spec):
    paced, instant = (open_window(players=(spec, "human")) for _ in range(2))
    instant.explorer.playback.pace = INSTANT
    instant.settle()
    while not paced.explorer.complete:
        paced.frame()
    steps = []
    paced.until(lambda: steps.append(paced.explorer.playback.step) or paced.moves)
    paced.settle()
    assert steps == sorted(steps)
    assert len(set(steps)) >= 6
    assert cards(paced) == cards(instant)


def test_step_by_step_holds_the_move_until_the_last_step(open_window):
    ui = open_window("tictactoe", ("human", "alphabeta"), moves="a1 b2 b3 c3")
    ui.explorer.playback.pace = STEP_BY_STEP
    ui.play("c1")
    ui.settle()
    ui.until(lambda: ui.explorer.complete)
    ui.settle()
    assert ui.explorer.frame.snapshot.step == 1
    ui.press("step")
    ui.settle()
    assert [child.status for child in ui.node().children] == [Status.SEARCHING, *[Status.WAITING] * 3]
    assert len(ui.moves) == 5
    ui.press("end")
    ui.settle()
    assert ui.moves[-1] == "b1"


@pytest.mark.parametrize("spec", ["alphabeta:depth=3,order=random", "mcts:time=0.05"])
def test_a_click_on_an_earlier_move_brings_back_its_tree(open_window, spec):
    ui = open_window(players=(spec, "human"))
    ui.settle()
    first_tree = cards(ui)
    ui.key("1")
    ui.settle()
    latest_tree, first = cards(ui), ui.session.game_tree.turns[0]
    ui.click(ui.move_cells[first].center)
    ui.settle()
    assert cards(ui) == first_tree != latest_tree
    assert ui.screen.board.scene().position is first.after
    ui.click(ui.square(0))
    ui.settle()
    assert (cards(ui), len(ui.moves)) == (latest_tree, 3)


@pytest.mark.parametrize(("most_nodes", "is_held_over"), [(10, False), (10_000, True)])
def test_a_huge_tree_makes_room_for_the_next_and_can_come_back(
    open_window, monkeypatch, most_nodes, is_held_over
):
    monkeypatch.setattr(past_searches, "MAX_NODES_KEPT", most_nodes)
    ui = open_window(players=("mcts100", "human"))
    ui.settle()
    first_tree, first_search = cards(ui), weakref.ref(ui.explorer.search)
    ui.key("1")
    ui.until(lambda: ui.session.searches.thinking and ui.session.searches.thinking.has_answer)
    gc.collect()
    assert len(ui.moves) == 2
    assert (first_search() is not None) == is_held_over
    ui.session.mode.undo()
    ui.settle()
    assert cards(ui) == first_tree


def test_with_the_tree_hidden_the_board_takes_the_room(open_window):
    ui = open_window()
    before = ui.screen.board.area
    ui.key("t")
    ui.key("4")
    ui.settle()
    assert ui.screen.board.area.height > before.height
    assert (ui.screen.tree, len(ui.moves), ui.screen.board.scene().ratings) == (None, 2, ())
    ui.press("Thinking")
    ui.settle()
    assert len(ui.node().children) == 7


def test_a_long_search_is_shown_as_it_stands_and_not_as_a_lagging_replay(open_window):
    ui = open_window(players=("mcts:trials=1000000000", "human"))
    ui.until(lambda: ui.explorer.search and ui.explorer.search.steps > 3000 and ui.explorer.playback.at_end)
    reached, frames = ui.explorer.search.steps, set()
    ui.until(lambda: frames.add(ui.explorer.frame) or len(frames) > 2)
    assert ui.explorer.frame.snapshot.step >= reached


def test_stepping_follows_the_search_down_the_tree(open_window):
    ui = open_window(players=("alphabeta:depth=5", "human"))
    ui.settle()
    ui.key(pygame.K_HOME)
    for _ in range(5):
        ui.key(".")
    ui.settle()
    assert ui.screen.tree.tab.inspector.description.title == "Enter column 1"
    assert ui.screen.tree.tab.view.camera.viewport.contains(ui.card(0, 0, 0, 0, 0))


def test_a_tree_brought_back_keeps_the_figures_of_its_search(open_window):
    ui = open_window(players=("deepening:time=3600", "human"))
    ui.until(lambda: ui.explorer.frame and len(ui.explorer.frame.snapshot.depths) > 1)
    ui.press("Move now")
    ui.settle()
    original = ui.explorer.search.decision
    ui.press("Chess")
    ui.press("Connect Four")
    ui.settle()
    assert ui.explorer.search.decision == original
    assert original.stopped_early


def test_the_down_arrow_follows_a_fixed_roll(open_window):
    ui = open_window("backgammon", ("mcts:trials=100,per_seed=100,cutoff=0", "human"))
    ui.settle()
    for _ in range(3):
        ui.key(pygame.K_DOWN)
        ui.settle()
    assert len(ui.explorer.selected_slot.node.path) >= 2


def test_a_tree_frame_that_arrives_between_updates_waits_for_the_next(late_game):
    explorer, shown = late_game.explorer, late_game.explorer.frame
    explorer.select((B1,))
    explorer.ask_for_frame()
    explorer.viewer.wait(seconds=30)
    arrived = explorer.viewer.frame
    assert arrived is not shown
    assert explorer.frame is shown
    late_game.frame()
    assert explorer.frame is arrived
