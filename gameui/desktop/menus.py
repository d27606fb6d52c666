"""What the toolbar's menus offer."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gameui.controller.lessons.syllabus import LESSONS
from gameui.desktop.exercises.page import ExercisePage
from gameui.desktop.menu import Item
from gameui.desktop.toolbar import Menus

if TYPE_CHECKING:
    from gameui.desktop.screen import Screen


def menus_of(screen: Screen) -> Menus:
    return {("Learn", "ctrl+l"): partial(_learn, screen)}


def _learn(screen: Screen) -> list[Item]:
    lessons = [
        Item(f"Lesson {number}: {lesson.title}", partial(screen.course.begin, lesson))
        for number, lesson in enumerate(LESSONS, 1)
    ]
    return [*lessons, Item("Exercises", lambda: screen.ui.open(ExercisePage(screen.ui)))]
