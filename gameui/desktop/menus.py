"""What the toolbar's menus offer."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from engines.training import why_untrainable
from gameui.controller.lessons.syllabus import LESSONS
from gameui.desktop.exercises.page import ExercisePage
from gameui.desktop.file_menu import file_items
from gameui.desktop.lab.page import LabPage
from gameui.desktop.menu import Item
from gameui.desktop.toolbar import Menus
from gameui.desktop.training_dialog import TrainingDialog

if TYPE_CHECKING:
    from gameui.desktop.screen import Screen


def menus_of(screen: Screen) -> Menus:
    return {
        ("File", "ctrl+f"): partial(file_items, screen),
        ("Learn", "ctrl+l"): partial(_learn, screen),
        ("Lab", "ctrl+m"): partial(_lab, screen),
    }


def _learn(screen: Screen) -> list[Item]:
    lessons = [
        Item(f"Lesson {number}: {lesson.title}", partial(screen.course.begin, lesson))
        for number, lesson in enumerate(LESSONS, 1)
    ]
    return [*lessons, Item("Exercises", lambda: screen.ui.open(ExercisePage(screen.ui)))]


def _lab(screen: Screen) -> list[Item]:
    run = screen.lab.run
    note = f"{run.played:,} of {run.fixture.games:,} played" if run else ""
    items = [
        Item(
            "Match lab",
            lambda: screen.ui.open(LabPage(screen.ui, screen.lab, partial(screen.choose_tab, "Tree"))),
            note,
        )
    ]
    if not why_untrainable(screen.session.game):
        items.append(
            Item("Train the move database", lambda: screen.ui.open(TrainingDialog(screen.ui, screen.session)))
        )
    return items
