import pygame
import pytest

from engines.algorithms.decision import StoredChoice
from engines.catalog import player_named
from engines.inspection.score import Bound
from gameui.controller.storage.preferences import THEME
from gameui.desktop import appearance
from gameui.desktop.presenting.large_tree import LargeTree
from gameui.launch import main
from gameui.render import colours, fonts

SLIDE = (1280, 720)
SEARCHES = [
    ("tictactoe", "a1 b2 b3 c3 c1", "alphabeta"),
    ("connect4", "44433", "alphabeta:depth=4"),
    ("connect4", "4", "mcts:trials=40"),
    ("checkers", "11-15", "deepening:depth=2"),
    ("backgammon", "31", "alphabeta:depth=1"),
    ("chess", "e4", "alphabeta:depth=2"),
    ("tree", "", "alphabeta"),
]


@pytest.fixture
def present(open_window):
    def open_presenting(game="tictactoe", moves="a1 b2 b3 c3 c1", player="alphabeta", tab="Map"):
        window = open_window(game, ("human", player), moves=moves, size=SLIDE, tab=tab)
        window.screen.choose_tab(tab)
        window.key(pygame.K_F5)
        window.settle()
        return window

    return open_presenting


def sizes_drawn(monkeypatch):
    """Every word that is drawn from now on, with its size in pixels."""
    drawn, rendered = [], fonts.rendered

    def record(text, size, *style):
        drawn.append((text, size))
        return rendered(text, size, *style)

    monkeypatch.setattr(fonts, "rendered", record)
    return drawn


@pytest.mark.parametrize(
    ("tab", "theme"), [("Map", "dark"), ("Map", "light"), ("Cards", "dark"), ("Cards", "light")]
)
@pytest.mark.parametrize(("game", "moves", "player"), SEARCHES)
def test_all_text_is_at_least_20_pixels(present, monkeypatch, game, moves, player, tab, theme):
    appearance.choose(THEME, theme)
    try:
        window = present(game, moves, player, tab)
        drawn = sizes_drawn(monkeypatch)
        window.hover((640, 330))
        for key in ("?", pygame.K_HOME, " ", " ", "n", pygame.K_LEFT, pygame.K_END):
            window.key(key)
            window.until(lambda: not window.explorer.busy)
            window.frame()
        assert colours.theme == theme
    finally:
        appearance.choose(THEME, "dark")
    assert len(drawn) > 20 and not {each for each in drawn if each[1] < 20}
    assert "mcts" in player or any("α" in text and "β" in text for text, _ in drawn)


def test_a_comparison_is_presented_in_large_text_and_steps(present, monkeypatch):
    window = present(tab="Compare")
    drawn, race = sizes_drawn(monkeypatch), window.screen.comparison.race
    for key in (pygame.K_PAGEDOWN, pygame.K_PAGEDOWN):
        window.key(key)
        window.settle()
    assert race.playback.step == 2 and min(size for _, size in drawn) >= 20
    assert {"A", "B"} <= {text.partition(":")[0] for text, _ in drawn}


def test_three_maps_fit_even_with_many_moves(open_window):
    window = open_window("chess", moves="e4 e5", size=SLIDE, tab="Compare")
    comparison = window.screen.comparison
    comparison.add_player()
    for side in range(3):
        comparison.set_player(side, player_named("alphabeta:depth=2", window.session.game))
    window.key(pygame.K_F5)
    window.settle()
    maps = [explorer.frame.picture.geometry for explorer in comparison.race.explorers]
    assert len(maps) == 3 and all(each.cards_bottom < each.rows[0] < each.rows[-1] for each in maps)


def test_a_clickers_keys_step_through_the_search(present):
    window = present()
    playback, page = window.explorer.playback, window.screen.dialog
    for step, key in enumerate((pygame.K_PAGEDOWN, pygame.K_RIGHT, pygame.K_DOWN, " "), 1):
        window.key(key)
        assert playback.step == step
    for step, key in zip((3, 2, 1), (pygame.K_PAGEUP, pygame.K_LEFT, pygame.K_UP), strict=True):
        window.key(key)
        assert playback.step == step
    window.key("n")
    window.settle()
    assert page.subject.caption[0].startswith("Cut") and f"Step {playback.step} of" in page.subject.progress
    window.key("p")
    window.settle()
    assert playback.at_end


@pytest.mark.parametrize("key", ["b", "."])
def test_blanking_hides_everything_and_loses_no_step(present, key):
    window = present()
    window.key(pygame.K_HOME)
    window.key(key)
    surface = window.window.native.get_surface()
    assert not any(pygame.image.tobytes(surface, "RGB"))
    window.key(pygame.K_PAGEDOWN)
    assert any(pygame.image.tobytes(surface, "RGB")) and window.explorer.playback.step == 1


def test_the_game_waits_until_presenting_is_over(present):
    window = present()
    for _ in range(10):
        window.frame(seconds=1)
    window.key(pygame.K_HOME)
    window.key(pygame.K_F5)
    assert window.screen.is_presenting and len(window.moves) == 5
    window.key(pygame.K_ESCAPE)
    window.until(lambda: len(window.moves) == 6)
    assert not window.screen.is_presenting


@pytest.mark.parametrize("moves", ["a1 b2", "a1 b2 a2 b3 a3"])
def test_with_no_search_the_seated_computer_player_makes_one(present, moves):
    window = present(moves=moves, player="minimax:depth=2")
    assert window.explorer.search.player == window.session.players[1] and window.explorer.seen_to_the_end
    window.key(pygame.K_ESCAPE)
    window.settle()
    assert window.moves == moves.split() and window.explorer.search is None


def test_cards_that_do_not_fit_scroll_to_the_current_node(present):
    window = present("connect4", "44433", "alphabeta:depth=6", tab="Cards")
    tree = window.screen.dialog.subject.view
    assert isinstance(tree, LargeTree)
    for _ in range(5):
        window.key("n")
        window.settle()
        assert tree._area.contains(tree._place(tree._focus))


def test_a_textbook_trees_nodes_have_the_letters_that_the_caption_uses(present, monkeypatch):
    window = present("tree", "", tab="Cards")
    drawn = sizes_drawn(monkeypatch)
    window.key("n")
    window.settle()
    assert {"A", "B", "C", "D"} <= {text for text, _ in drawn}


def test_the_flag_opens_the_view_that_is_asked_for(tmp_path, monkeypatch):
    drawn = sizes_drawn(monkeypatch)
    flags = ["--game", "tictactoe", "--moves", "a1 b2 b3 c3 c1", "-p", "alphabeta", "--view", "cards"]
    assert main([*flags, "--present", "--size", "1280x720", "--screenshot", str(tmp_path / "slide.png")]) == 0
    assert ("root", 20) in drawn


def test_a_saved_move_that_is_searched_again_says_what_the_game_had(present):
    window = present("connect4", "4", "alphabeta:depth=2")
    window.explorer.search.stored = StoredChoice(0, 1, None, Bound.EXACT)
    window.explorer.select(())
    window.settle()
    subject = window.screen.dialog.subject
    assert subject.title.startswith("Searched again")
    assert subject.caption[1].startswith("In the game: 1. This search plays ")
