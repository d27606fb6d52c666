"""The `[window]` and `[lessons]` settings: what a person has chosen, and how they left things."""

from collections.abc import Callable, Mapping
from threading import Lock
from typing import Any

from engines.errors import InputError
from engines.system.background import Task
from gameui.arguments import LARGEST_WINDOW, SMALLEST_WINDOW, THEMES
from gameui.controller.explorer.explorer import Explorer
from gameui.controller.explorer.playback import INSTANT, PACES, TWO_SECONDS, Pace
from gameui.controller.play.open_games import OpenGames
from gameui.controller.truth_switch import TruthSwitch
from gameui.settings import Setting, Settings, T, one_of

TEXT_SIZES = (100, 110, 120, 130)
PACE_NAMED = {pace.label: pace for pace in PACES}
QUIET_SECONDS = 0.5  # a window that is being resized is saved once, when it comes to rest


def _between(lowest: int, highest: int) -> Callable[[int], int]:
    def check(value: int) -> int:
        if not lowest <= value <= highest:
            raise InputError(f"it must be from {lowest} to {highest}")
        return value

    return check


THEME = Setting("window", "theme", "dark", "dark, or light for a projector or for paper.", one_of(*THEMES))
TEXT_SIZE = Setting(
    "window",
    "text_size",
    100,
    "From 100 to 130. At 130 text is 30% larger, or as large as the window has room for.",
    _between(TEXT_SIZES[0], TEXT_SIZES[-1]),
)
REDUCED_MOTION = Setting("window", "reduced_motion", False, "With true, nothing falls, slides or glides.")
SOUND = Setting("window", "sound", True, "Quiet sounds for moves, dice and the end of a game.")
WIDTH = Setting(
    "window", "width", 1440, "The rest is as you left it.", _between(SMALLEST_WINDOW[0], LARGEST_WINDOW[0])
)
HEIGHT = Setting("window", "height", 900, check=_between(SMALLEST_WINDOW[1], LARGEST_WINDOW[1]))
TREE = Setting("window", "tree", True, "Whether the tree is shown.")
PACE = Setting("window", "pace", TWO_SECONDS.label, f"{', '.join(PACE_NAMED)}.", one_of(*PACE_NAMED))
RAW_VALUES = Setting("window", "raw_values", False, "Whether estimates are in the evaluation's own units.")
TRUTH = Setting("window", "truth", False, "Whether the solver's results stand beside a search's scores.")
STEPS_DONE = {
    name: Setting("lessons", name, 0, comment, _between(0, 99))
    for name, comment in {
        "minimax": "How many steps of each lesson are done.",
        **dict.fromkeys(("alpha_beta", "move_order", "mcts", "dice", "network"), ""),
    }.items()
}
ALL: tuple[Setting[Any], ...] = (
    THEME, TEXT_SIZE, REDUCED_MOTION, SOUND, WIDTH, HEIGHT, TREE, PACE, RAW_VALUES, TRUTH,
    *STEPS_DONE.values(),
)  # fmt: skip


class Preferences:
    """Flags win over the file, and are not stored. Unless `stored`, the file is neither read nor written."""

    def __init__(self, flags: Mapping[Setting[Any], Any] | None = None, stored: bool = False) -> None:
        self.troubles: list[str] = []  # with the file, not yet told to the person
        self.on_trouble: Callable[[], object] = lambda: None  # called in the thread that saves
        self._file = Settings(ALL, self._report) if stored else None
        self.path = self._file.path if self._file else None
        self._values = {each: self._file[each] if self._file else each.default for each in ALL}
        self._values |= flags or {}
        self._unsaved: dict[Setting[Any], Any] = {}
        self._saving = Lock()
        self._delayed_save: Task[None] | None = None
        self._seen: dict[Setting[Any], Any] = {}
        self._was_reduced = self[REDUCED_MOTION]

    def __getitem__(self, setting: Setting[T]) -> T:
        value: T = self._values[setting]
        return value

    def choose(self, setting: Setting[T], value: T) -> None:
        """It holds at once. Another thread saves it, so no frame waits for the disk."""
        self._values[setting] = value
        if self._file:
            self._unsaved[setting] = value
            if self._delayed_save:
                self._delayed_save.cancel()
            self._delayed_save = Task(self._save, "settings", delay=QUIET_SECONDS, finish_before_exit=True)

    def restore(self, explorer: Explorer, truth: TruthSwitch) -> None:
        truth.is_on = self[TRUTH]
        explorer.visible, explorer.raw_values = self[TREE], self[RAW_VALUES]
        explorer.playback.pace = self._pace()

    def follow(self, explorer: Explorer, truth: TruthSwitch, games: OpenGames, size: tuple[int, int]) -> None:
        """Once a frame: keep whatever the person has changed since the last."""
        if self._was_reduced != self[REDUCED_MOTION]:
            self._was_reduced = self[REDUCED_MOTION]
            explorer.playback.set_pace(self._pace())
            self._seen.pop(PACE, None)
        seen: dict[Setting[Any], Any] = {
            WIDTH: min(max(size[0], SMALLEST_WINDOW[0]), LARGEST_WINDOW[0]),
            HEIGHT: min(max(size[1], SMALLEST_WINDOW[1]), LARGEST_WINDOW[1]),
            TRUTH: truth.is_on,
        }
        if not games.current.game.textbook_style:  # which sets up the tree itself
            seen |= {TREE: explorer.visible, RAW_VALUES: explorer.raw_values}
            seen[PACE] = explorer.playback.pace.label
        changed = {setting for setting, value in seen.items() if self._seen.get(setting, value) != value}
        for setting in changed | ({WIDTH, HEIGHT} if changed & {WIDTH, HEIGHT} else set()):
            self.choose(setting, seen[setting])
        self._seen = seen

    def close(self) -> None:
        if self._delayed_save:
            self._delayed_save.cancel()
            self._delayed_save.wait()
        self._save()

    def _pace(self) -> Pace:
        """A tree that grows is motion too, unless the person has picked a pace of their own."""
        pace = PACE_NAMED[self[PACE]]
        return INSTANT if self[REDUCED_MOTION] and pace is TWO_SECONDS else pace

    def _save(self) -> None:
        with self._saving:
            # Taken one at a time, since the window may be adding to them.
            values = dict(self._unsaved.popitem() for _ in range(len(self._unsaved)))
            if self._file and values:
                self._file.change(values)
            elif self._file:
                self._file.write_missing_tables()

    def _report(self, trouble: str) -> None:
        self.troubles.append(trouble)
        self.on_trouble()
