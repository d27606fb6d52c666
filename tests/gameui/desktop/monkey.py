"""Uses the window at random: any click, key, paste or resize, in the middle of searches and animations."""

import pygame

from engines.catalog import GAME_NAMES, game_named, player_named
from gameui.desktop.storage.file_dialog import FileDialog
from gameui.desktop.toolkit import clipboard
from gameui.desktop.toolkit.keys import NAMED_KEYS

KEYS = [*"abcdefghijklmnopqrstuvwxyz0123456789 ,.[]+-?/", *NAMED_KEYS, *[pygame.K_DOWN] * 3]
WITH_CTRL = "zzzyyycvvsoflm,"
QUICK_PLAYERS = [
    "alphabeta:depth=2",
    "mcts:trials=40,cutoff=1,solver=on",
    "deepening:depth=2",
    "random",
    "human",
]
TEXTS = [
    *("4453", "X../OX./O..", "B:W26,27:B22,K5", "4HPwATDgc/ABMA 31", "[[3,12],[2,4]]", "1. e4 e5 2. Nf3 *"),
    *(
        "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1",
        "",
        "7",
        "-2.5",
        "<img src=x>AT&T",
        "\u200b4\n",
        "😀\t名",
        "9" * 5000,
    ),
]


class Monkey:
    def __init__(self, ui, random):
        self.ui, self.random = ui, random
        self.games_seen, self.dialogs_seen, self.most_turns = set(), set(), 0
        weights = {
            self.click_a_square: 22,
            self.press_a_key: 24,
            self.press_with_ctrl: 8,
            self.click_a_widget: 12,
            self.click_anywhere: 10,
            self.drag: 5,
            self.turn_the_wheel: 4,
            self.paste: 3,
            self.type_text: 2,
            self.change_a_player: 3,
            self.change_the_game: 1,
            self.resize: 0.5,
        }
        self._actions, self._weights = list(weights), list(weights.values())

    def act(self, times):
        ui, random = self.ui, self.random
        for _ in range(times):
            if isinstance(ui.screen.dialog, FileDialog):
                # It stays in the folder that it was started in, so that it writes nowhere else.
                ui.key(random.choice([pygame.K_RETURN, pygame.K_ESCAPE]))
            elif ui.screen.dialog and random.random() < 0.12:
                ui.key(pygame.K_ESCAPE)
            else:
                with ui.unseen():
                    random.choices(self._actions, self._weights)[0]()
            ui.frame(seconds=random.choice([0.02, 0.5, 1]))
            self._check()

    def _check(self):
        match = self.ui.session.game_tree
        assert all(turn.after.last_move in turn.before.moves for turn in match.turns)
        self.games_seen.add(match.game.name)
        self.dialogs_seen.add(type(self.ui.screen.dialog).__name__)
        self.most_turns = max(self.most_turns, len(match.turns))

    def _point(self):
        return tuple(self.random.randrange(side) for side in self.ui.screen.ui.size)

    def click_a_square(self):
        screen = self.ui.screen
        if not (screen.editor_panel or screen.dialog) and (targets := sorted(screen.board.scene().targets)):
            self.ui.click(self.ui.square(self.random.choice(targets)))

    def press_a_key(self):
        self.ui.key(self.random.choice(KEYS), self.random.choice([0] * 9 + [pygame.KMOD_SHIFT]))

    def press_with_ctrl(self):
        self.ui.key(self.random.choice(WITH_CTRL), pygame.KMOD_CTRL)

    def click_a_widget(self):
        if widgets := (self.ui.screen.dialog or self.ui.screen).layer.widgets:
            self.ui.click(self.random.choice(widgets).rect.center)

    def click_anywhere(self):
        self.ui.click(self._point(), self.random.choice([1, 1, 1, 3]))

    def drag(self):
        self.ui.drag(self._point(), self._point())

    def turn_the_wheel(self):
        self.ui.wheel(self._point(), self.random.choice([-6, -1, 1, 4]))

    def paste(self):
        clipboard.copy(self.random.choice(TEXTS))
        self.ui.key("v", pygame.KMOD_CTRL)

    def type_text(self):
        self.ui.frame(pygame.Event(pygame.TEXTINPUT, text=self.random.choice(TEXTS)[:30]))

    def change_a_player(self):
        session = self.ui.session
        if not self.ui.screen.dialog and session.game.is_playable:
            session.mode.set_player(
                self.random.randrange(2), player_named(self.random.choice(QUICK_PLAYERS), session.game)
            )

    def change_the_game(self):
        if not self.ui.screen.dialog:
            self.ui.session.switch_game(game_named(self.random.choice(GAME_NAMES)))
            self.ui.frame()
            self.change_a_player()

    def resize(self):
        self.ui.window.native.size = (self.random.randrange(896, 1300), self.random.randrange(640, 800))
