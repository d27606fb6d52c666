"""A student's progress through a lesson. The game that was on the board waits, and comes back afterwards."""

from collections.abc import Callable

from engines.algorithms.base import Player, Search
from engines.catalog import game_named, player_named
from engines.model.game import GameDefinition, Position
from gameui.controller.lessons.syllabus import LESSONS, Lesson, PreparedSearch, Step
from gameui.controller.lessons.tasks import LessonHost, path_of
from gameui.controller.modes.mode import Mode


class Course:
    """Wraps the mode of the game on the board, which goes on working as usual.

    A lesson sets a position as a side game, has the mode search it, and watches for its task to be done.
    """

    def __init__(self, host: LessonHost, start_side_game: Callable[[Position, list[Player]], None]) -> None:
        self._host, self._start_side_game = host, start_side_game
        self.lesson: Lesson | None = None
        self.index = 0
        self.is_done = False  # the step's task
        self._prepared: tuple[PreparedSearch, Search | None] | None = None
        self._prepared_games: set[GameDefinition] = set()
        self._is_arranged = self._wants_showing = self._was_paused = False

    @property
    def mode(self) -> Mode:
        return self._host.mode

    @property
    def step(self) -> Step | None:
        return self.lesson.steps[self.index] if self.lesson else None

    @property
    def shows_prepared_search(self) -> bool:
        """Whether the prepared position is still there: a student may have made a move, or another tree."""
        if self._prepared is None or self._prepared[1] is None:
            return False
        prepared, shown = self._prepared[1], self.mode.explorer.search
        is_same = shown is not None and (shown.player, shown.seed) == (prepared.player, prepared.seed)
        return is_same and self.mode.tree.position is prepared.position

    @property
    def is_ready(self) -> bool:
        return self._is_arranged and self.shows_prepared_search

    @property
    def following_lesson(self) -> Lesson | None:
        later = LESSONS[LESSONS.index(self.lesson) + 1 :] if self.lesson else ()
        return next(iter(later), None)

    def begin(self, lesson: Lesson) -> None:
        if self.lesson is None:
            self._was_paused = self.mode.paused
            self.mode.games.begin_lesson()
        self.lesson = lesson
        self._go_to(0)

    def back(self) -> None:
        self._go_to(max(0, self.index - 1))

    def next(self) -> None:
        if self.lesson and self.index + 1 < len(self.lesson.steps):
            self._go_to(self.index + 1)
        elif following := self.following_lesson:
            self.begin(following)
        else:
            self.leave()

    def show_me(self) -> None:
        """Do the task or, if the student has left the prepared search, only bring that back."""
        was_prepared = self.shows_prepared_search
        self._go_to(self.index)
        self._wants_showing = was_prepared

    def leave(self) -> None:
        self.mode.games.end_lesson(self._prepared_games)
        self._prepared_games = set()
        self.mode.enter(self._was_paused)
        self.lesson, self._prepared, self._host.tab = None, None, "Map"

    def update(self) -> bool:
        """Call once a frame. Returns whether it is waiting for the search."""
        explorer, step = self.mode.explorer, self.step
        if step is None or not self.shows_prepared_search:
            return False
        if not self._is_arranged:
            if explorer.seen_to_the_end:
                self._arrange(step)
            return True
        if self._wants_showing:
            step.task.do(self._host)
            self._wants_showing = False
        elif not (explorer.busy or self.is_done):
            self.is_done = step.task.is_done(self._host)
        return False

    def _go_to(self, index: int) -> None:
        self.index, self.is_done, self._is_arranged, self._wants_showing = index, False, False, False
        assert self.step is not None
        if not (self.shows_prepared_search and self._prepared and self._prepared[0] == self.step.prepared):
            self._prepare(self.step.prepared)
        explorer = self.mode.explorer
        explorer.visible, self._host.tab = True, self.step.task.tab
        explorer.start_afresh()
        if self.step.compared:
            comparison = self._host.comparison
            if comparison.preset is None or comparison.preset.name != self.step.compared:
                comparison.choose(self.step.compared)

    def _prepare(self, prepared: PreparedSearch) -> None:
        game = game_named(prepared.game)
        person, player = player_named("human", game), player_named(prepared.player, game)
        opponent = person if game.is_playable else player
        self._prepared_games.add(game)
        self._start_side_game(game.read_position(prepared.position), [person, opponent])
        self.mode.show_search(player, prepared.seed)
        self._prepared = (prepared, self.mode.explorer.search)

    def _arrange(self, step: Step) -> None:
        explorer, self._is_arranged = self.mode.explorer, True
        if step.from_step:
            explorer.go_to(step.from_step)
        if step.selected:
            explorer.select(path_of(self._host, step.selected))
