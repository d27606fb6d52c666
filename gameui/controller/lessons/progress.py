"""How far a student has come in each lesson. It is kept with the settings."""

from gameui.controller.lessons.syllabus import Lesson
from gameui.controller.storage.preferences import STEPS_DONE, Preferences


class Progress:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences

    def steps_done(self, lesson: Lesson) -> int:
        return min(self._preferences[STEPS_DONE[lesson.name]], len(lesson.steps))

    def is_finished(self, lesson: Lesson) -> bool:
        return self.steps_done(lesson) == len(lesson.steps)

    def resumes_at(self, lesson: Lesson) -> int:
        """A finished lesson opens at its first step."""
        return self.steps_done(lesson) % len(lesson.steps)

    def record(self, lesson: Lesson, steps_done: int) -> None:
        """Going back over earlier steps loses nothing."""
        if steps_done > self.steps_done(lesson):
            self._preferences.choose(STEPS_DONE[lesson.name], steps_done)

    def forget(self, lesson: Lesson) -> None:
        self._preferences.choose(STEPS_DONE[lesson.name], 0)

    def in_words(self, lesson: Lesson) -> str:
        if self.is_finished(lesson):
            return "✓ done"
        done = self.steps_done(lesson)
        return f"resume at step {done + 1} of {len(lesson.steps)}" if done else ""
