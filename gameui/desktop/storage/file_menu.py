"""Open, Save and Recent games, and the dialogs that they lead to."""

from functools import partial
from pathlib import Path

from pygame import Rect

from engines.errors import InputError
from engines.records.reading import all_suffixes, suffixes_for
from engines.records.saved_game import SavedGame
from engines.system.background import Task
from gameui.controller.play.notices import as_sentence
from gameui.controller.storage import save_and_open
from gameui.controller.storage.game_lists import GameList, GamesInFile, RecentGames
from gameui.desktop.host import Host
from gameui.desktop.storage.file_dialog import FileDialog
from gameui.desktop.storage.game_list_dialog import GameListDialog
from gameui.desktop.toolkit.menu import Item
from gameui.desktop.toolkit.ui import PADDING, Dialog
from gameui.render import colours
from gameui.showable import showable

AT_ONCE = 0.1  # seconds; a file that is read in less shows no dialog


def file_items(screen: Host) -> list[Item]:
    *others, usual = suffixes_for(screen.session.game)  # PGN or PDN, where the game has one
    return [
        Item("Open…", partial(_choose_file, screen), "Ctrl+O"),
        Item("Recent games…", partial(_show_recent, screen)),
        Item("Save…", partial(_save, screen, usual), "Ctrl+S"),
        *(Item(f"Save as {each[1:].upper()}…", partial(_save, screen, each)) for each in others),
    ]


def open_file(screen: Host, path: Path) -> None:
    """Close any dialog, and open a file. Of several files that are dropped at once, the first is opened."""
    if not isinstance(screen.ui.top_dialog, ReadingDialog):
        for dialog in screen.ui.dialogs:
            dialog.close()
        screen.ui.open(
            ReadingDialog(screen, path, save_and_open.start_reading(path, screen.session.games.plugins))
        )


def show(screen: Host, contents: SavedGame | GameList) -> None:
    if isinstance(contents, SavedGame):
        screen.session.open_saved(contents)
    else:
        screen.ui.open(GameListDialog(screen.ui, screen.session, contents))


def _choose_file(screen: Host) -> None:
    screen.ui.open(FileDialog(screen.ui, "Open a game", all_suffixes(), partial(_open, screen)))


def _open(screen: Host, path: Path) -> None:
    reading = save_and_open.start_reading(path, screen.session.games.plugins)
    reading.wait(AT_ONCE)
    if isinstance(reading.error, InputError):
        raise reading.error  # the folder stays on show, to choose another
    screen.ui.open(ReadingDialog(screen, path, reading))


def _show_recent(screen: Host) -> None:
    if autosave := screen.session.autosave:
        autosave.finish(seconds=0.5)
    show(screen, RecentGames(screen.session.games.plugins))


def _save(screen: Host, suffix: str) -> None:
    session = screen.session
    suffixes = sorted(suffixes_for(session.game), key=lambda each: each != suffix)
    name = save_and_open.suggested_name(session.game) + suffixes[0]
    check = partial(save_and_open.check_save, session.games.current)

    def save(path: Path) -> None:
        save_and_open.save(session.games.current, path)
        session.notices.confirm(f"Saved as {showable(path.name)}.")

    screen.ui.open(FileDialog(screen.ui, "Save the game", suffixes, save, name, check))


class ReadingDialog(Dialog):
    """Stays while a file is being read, and afterwards only to say why it could not be."""

    def __init__(self, screen: Host, path: Path, reading: Task[SavedGame | GamesInFile]) -> None:
        self._screen, self._path, self._reading = screen, path, reading
        self.problem = ""
        super().__init__(screen.ui)

    def build(self) -> None:
        place = self.place(84, bottomright=self.centre(520, 180).bottomright)
        self.layer.button(place, "Close", self.close, "Go back to your game (Esc)")

    def update(self, seconds: float) -> bool:
        moving, reading = super().update(seconds), self._reading
        if not reading.done():
            return True
        if error := reading.error:
            self.problem = as_sentence(
                error if isinstance(error, InputError) else "the file could not be read"
            )
        elif self.is_open:
            self.close()
            show(self._screen, reading.result())
            return True
        return moving

    def draw(self) -> None:
        if self.is_open:
            super().draw()

    def draw_content(self) -> None:
        canvas, px = self.ui.canvas, self.ui.px
        area = Rect(
            self.rect.left + px(PADDING), self.rect.top + px(52), self.rect.width - 2 * px(PADDING), px(76)
        )
        title = "That file cannot be opened" if self.problem else "Reading…"
        canvas.text(title, (area.left, self.rect.top + px(30)), 17, anchor="midleft", bold=True)
        text = self.problem or showable(self._path.name)
        size = canvas.size_to_hold(text, area, 14)
        canvas.paragraph(text, area, size, colours.ERROR if self.problem else colours.MUTED)
