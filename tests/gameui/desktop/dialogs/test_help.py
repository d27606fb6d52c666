import pygame
import pytest

from engines.algorithms.registry import all_algorithms
from engines.catalog import GAMES, all_games
from gameui.desktop.dialogs.help import ROW_HEIGHT
from gameui.render.legend import ENTRIES, MAP_ENTRIES


def test_the_smallest_window_shows_every_games_rules_whole(open_window, written):
    ui = open_window("checkers", size=(896, 640), tab="Map", all_controls=False)
    ui.key("?")
    assert ui.screen.dialog.topic == "Checkers"
    for game in all_games():
        ui.press(game.title)
        written.clear()
        ui.screen.dialog.draw_content()
        words = " ".join(text for text, _, _ in written)
        assert " ".join(game.how_to_play.split()) in words and game.example[1] in words
        assert all(ui.screen.dialog.rect.contains(place) for _, _, place in written)


def test_every_group_of_keys_has_room(open_window, written):
    ui = open_window("chess", size=(896, 640))
    ui.key("?")
    ui.key(pygame.K_TAB)
    for keys in ui.screen.dialog.key_groups.values():
        written.clear()
        ui.screen.dialog.draw_content()
        places = {text: place for text, _, place in written}
        tops = [places[purpose].centery for _, purpose in keys]
        assert (tops[-1] - tops[0]) >= (len(keys) - 1) * ui.screen.ui.px(ROW_HEIGHT * 0.7)
        assert ui.screen.dialog.rect.collidepoint(ui.screen.dialog.rect.centerx, tops[-1])
        ui.key(pygame.K_DOWN)


@pytest.mark.parametrize("game", GAMES)
def test_no_text_in_the_smallest_window_is_under_eleven_pixels(open_window, written, game):
    ui = open_window(game, ("minimax:depth=1", "human"), size=(896, 640), tab="Map", all_controls=False)
    ui.settle()
    assert min(pixels for text, pixels, _ in written if text) == 11


def test_the_map_the_cards_and_every_label_are_explained_in_full(open_window, written):
    ui = open_window(size=(896, 640))
    ui.key("?")
    ui.press("Reading the tree")
    tags = [(tag.meaning,) for algorithm in all_algorithms() for tag in algorithm.tags]
    for topic, entries in {"The map": MAP_ENTRIES, "Cards": ENTRIES, "Labels on cards": tags}.items():
        ui.press(topic)
        written.clear()
        ui.screen.dialog.draw_content()
        words = " ".join(text for text, _, _ in written)
        assert all(entry[-1] in words for entry in entries)
        assert all(ui.screen.dialog.rect.contains(place) for _, _, place in written)
