"""What the toolbar's menus offer.

The file formats and the pages are imported when they are first asked for, since the first screen needs none.
"""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from engines.catalog import STUDIES, algorithms_for, game_named
from gameui.desktop.app.toolbar import Menus
from gameui.desktop.dialogs.settings import SettingsDialog
from gameui.desktop.dialogs.training import TrainingDialog
from gameui.desktop.host import Host
from gameui.desktop.setup.actions import position_items
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.menu import Item, in_groups

if TYPE_CHECKING:
    from gameui.controller.lab.lab import Lab


class MenuHost(Host, Protocol):
    lab: "Lab | None"

    def choose_tab(self, name: str) -> None: ...

    def show_help(self) -> None: ...

    def present(self) -> None: ...


def menus_of(screen: MenuHost) -> Menus:
    return {
        ("Learn", "ctrl+l"): partial(_learn, screen),
        ("Menu", "ctrl+m"): partial(_everything_else, screen),
    }


def _everything_else(screen: MenuHost) -> list[Item]:
    from gameui.desktop.dialogs.own_search import own_search_items

    studies = [Item(f"{title} trees", partial(_study, screen, name)) for name, title in STUDIES.items()]
    window = [
        Item("Present", screen.present, "F5"),
        Item("Settings…", lambda: screen.ui.open(SettingsDialog(screen.ui)), "Ctrl+,"),
        Item("Help", screen.show_help, "?"),
    ]
    return in_groups(
        _file(screen), position_items(screen), [*studies, *own_search_items(screen), *_lab(screen)], window
    )


def _study(screen: MenuHost, name: str) -> None:
    screen.session.switch_game(game_named(name))


def file_shortcuts(screen: MenuHost) -> list[Shortcut]:
    def choose(key: str) -> None:
        next(item for item in _file(screen) if item.note == key).action()

    actions = {key.lower(): partial(choose, key) for key in ("Ctrl+O", "Ctrl+S")}
    return [Shortcut("Ctrl+O, Ctrl+S", "Open a game, or save this one", actions)]


def open_dropped(screen: MenuHost, path: Path) -> None:
    from gameui.desktop.dialogs.own_search import offer_to_run
    from gameui.desktop.storage.file_menu import open_file

    (offer_to_run if path.suffix.lower() == ".py" else open_file)(screen, path)


def _file(screen: MenuHost) -> list[Item]:
    from gameui.desktop.storage.file_menu import file_items

    return file_items(screen)


def _learn(screen: MenuHost) -> list[Item]:
    from gameui.desktop.exercises.page import open_exercises
    from gameui.desktop.learning.page import TITLE, open_learning
    from gameui.desktop.lessons.menu import lesson_items

    watch = partial(open_learning, screen.ui, screen.session.game, screen.session.searches.kernels)
    return in_groups(
        *lesson_items(screen), [Item("Exercises", partial(open_exercises, screen.ui)), Item(TITLE, watch)]
    )


def _lab(screen: MenuHost) -> list[Item]:
    run = screen.lab.run if screen.lab else None
    note = f"{run.played:,} of {run.config.games:,} played" if run else ""
    items = [
        Item("Match lab", partial(_open_lab, screen), note),
        Item("Tournament", partial(_open_tournament, screen)),
    ]
    if any(algorithm.database for algorithm in algorithms_for(screen.session.game)):
        items.append(
            Item("Train the move database", lambda: screen.ui.open(TrainingDialog(screen.ui, screen.session)))
        )
    return items


def _open_lab(screen: MenuHost) -> None:
    from gameui.controller.lab.lab import Lab, PlayedGame
    from gameui.desktop.lab.page import LabPage

    def open_game(game: PlayedGame) -> None:
        screen.session.start_side_game(game.end, game.players, game.searches)
        screen.choose_tab("Map")

    screen.lab = screen.lab or Lab(screen.session.games)
    screen.ui.open(LabPage(screen.ui, screen.lab, open_game, partial(_open_tournament, screen)))


def _open_tournament(screen: MenuHost) -> None:
    from gameui.controller.lab.lab import Lab
    from gameui.desktop.lab.tournament_page import TournamentPage

    screen.lab = screen.lab or Lab(screen.session.games)
    screen.ui.open(
        TournamentPage(screen.ui, screen.lab, screen.session.show_saved, partial(_open_lab, screen))
    )
