"""Whatever is clicked or pressed, and whenever, nothing fails."""

from random import Random

import pygame
import pytest

from engines.catalog import GAMES, all_games, kinds_for, player_named
from engines.players.options import Choice, Number

KEYS = [*"1234567nhmtfrlxc ,.[]+-?po", pygame.K_ESCAPE, pygame.K_RETURN, pygame.K_HOME, pygame.K_END]
KEYS += [pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_PAGEUP, pygame.K_PAGEDOWN, *[pygame.K_DOWN] * 4]
KEYS += [*"svwabd/k", *[pygame.K_TAB] * 2]
QUICK_PLAYERS = [
    "alphabeta:depth=2",
    "mcts:trials=40,cutoff=1,solver=on",
    "deepening:depth=2",
    "random",
    "human",
]


def use_at_random(ui, random, actions):
    for _ in range(actions):
        width, height = ui.screen.ui.size
        point, other = ((random.randrange(width), random.randrange(60, height)) for _ in range(2))
        targets, kind = sorted(ui.screen.board.scene().targets), random.randrange(12)
        if kind < 3 and targets:
            ui.click(ui.square(random.choice(targets)))
        elif kind < 6:
            ui.key(random.choice(KEYS))
        elif kind == 6:
            ui.click(point, random.choice([1, 1, 1, 3]))
        elif kind == 7:
            ui.drag(point, other)
        elif kind == 8:
            ui.wheel(point, random.choice([-6, -1, 1, 4]))
        elif kind == 9:
            ui.key(random.choice("zyy"), pygame.KMOD_CTRL)
        elif kind == 10 and random.random() < 0.3 and not ui.screen.dialog:
            ui.session.set_player(
                random.randrange(2), player_named(random.choice(QUICK_PLAYERS), ui.session.game)
            )
        elif kind == 11 and random.random() < 0.1:
            ui.window.native.size = (random.randrange(1024, 1500), random.randrange(640, 900))
        ui.frame(seconds=random.choice([0.02, 0.5, 1]))


@pytest.mark.parametrize("game", GAMES)
def test_random_use_causes_no_error_and_no_illegal_move(open_window, caplog, game):
    ui = open_window(game, ("human", "alphabeta:depth=1"), size=(1024, 640))
    use_at_random(ui, Random(game), actions=200)
    assert not caplog.records
    assert all(turn.after.last_move in turn.before.moves for turn in ui.session.match.turns)


@pytest.mark.parametrize("game", all_games(), ids=GAMES)
def test_every_setting_on_offer_can_be_put_into_words(game):
    for kind in kinds_for(game):
        player = player_named(kind.name, game)
        for option in player.options:
            values = (
                option.choices
                if isinstance(option, Choice)
                else option.stops
                if isinstance(option, Number)
                else ()
            )
            assert all("None" not in player.with_setting(option.name, value).summary for value in values)
