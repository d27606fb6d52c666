"""A student's way through the lessons. It never touches the session that holds their own game."""

from engines.catalog import player_named
from engines.runtime.kernels import KernelSupplier
from gameui.controller.lessons.progress import Progress
from gameui.controller.lessons.quiz import Quiz
from gameui.controller.lessons.syllabus import LESSONS, GameStep, Lesson, QuestionStep, Step
from gameui.controller.play.result_words import headline_of
from gameui.controller.session import Session


class Course:
    def __init__(self, lesson: Lesson, progress: Progress, kernels: KernelSupplier) -> None:
        self.progress, self.kernels = progress, kernels
        self.quiz: Quiz | None = None  # at a question
        self.game: Session | None = None  # at the game that ends a lesson
        self._go_to(lesson, progress.resumes_at(lesson))

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_last_step(self) -> bool:
        return self.index + 1 == len(self.lesson.steps)

    @property
    def following_lesson(self) -> Lesson | None:
        return next(iter(LESSONS[LESSONS.index(self.lesson) + 1 :]), None)

    @property
    def can_go_on(self) -> bool:
        """A question must be answered first, unless it has been before."""
        is_new = self.index >= self.progress.steps_done(self.lesson)
        return self.quiz is None or self.quiz.is_answered or not is_new

    @property
    def game_result(self) -> str:
        """Who won the game, once it is over."""
        game = self.game.games.current if self.game else None
        return headline_of(game, game.score.present) if game and game.score.present else ""

    def next(self) -> None:
        if not self.can_go_on:
            return
        if not self.is_last_step:
            self.progress.record(self.lesson, self.index + 1)
            self._go_to(self.lesson, self.index + 1)
        elif following := self.following_lesson:
            self._go_to(following, self.progress.resumes_at(following))

    def back(self) -> None:
        if self.index > 0:
            self._go_to(self.lesson, self.index - 1)

    def start_again(self) -> None:
        self.progress.forget(self.lesson)
        self._go_to(self.lesson, 0)

    def play_again(self) -> None:
        if self.game and isinstance(self.step, GameStep):
            self.game.new_game(self.step.setup.start)

    def update(self, seconds: float, may_move: bool) -> bool:
        """Call once a frame. Returns whether more is to come."""
        if self.game:
            self.game.update(seconds, may_move)
            self.game.explorer.ask_for_frame()
        is_busy = self.quiz.update(seconds) if self.quiz else self.game is not None and self.game.busy
        if self.game_result or (self.quiz and self.quiz.is_answered):
            self.progress.record(self.lesson, self.index + 1)
        return is_busy

    def close(self) -> None:
        if self.quiz:
            self.quiz.close()
        if self.game:
            self.game.close()
        self.quiz = self.game = None

    def _go_to(self, lesson: Lesson, index: int) -> None:
        self.close()
        self.lesson, self.index = lesson, index
        if isinstance(self.step, QuestionStep):
            self.quiz = Quiz(self.step, self.kernels)
        elif isinstance(self.step, GameStep):
            self.game = self._new_game(self.step)

    def _new_game(self, step: GameStep) -> Session:
        start, players = step.setup.start, step.setup.players
        players.insert(start.to_move, player_named("human", start.game))
        return Session.with_kernels(start, players, self.kernels)
