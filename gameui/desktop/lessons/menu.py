"""The lessons' part of the Learn menu."""

from functools import partial

from gameui.controller.lessons.course import Course
from gameui.controller.lessons.progress import Progress
from gameui.controller.lessons.syllabus import LESSONS, Lesson
from gameui.desktop import appearance
from gameui.desktop.host import Host
from gameui.desktop.lessons.page import LessonPage
from gameui.desktop.toolkit.menu import Item


def lesson_items(screen: Host) -> tuple[list[Item], list[Item]]:
    """One to open each lesson where it was left, and one to start each unfinished lesson again."""
    progress, numbered = Progress(appearance.preferences), list(enumerate(LESSONS, 1))
    opening = [
        Item(f"Lesson {number}: {each.title}", partial(open_lesson, screen, each), progress.in_words(each))
        for number, each in numbered
    ]
    again = [
        Item(f"Start lesson {number} again", partial(open_lesson, screen, each, afresh=True))
        for number, each in numbered
        if progress.resumes_at(each)
    ]
    return opening, again


def open_lesson(screen: Host, lesson: Lesson, afresh: bool = False) -> None:
    progress = Progress(appearance.preferences)
    if afresh:
        progress.forget(lesson)
    screen.ui.open(LessonPage(screen.ui, Course(lesson, progress, screen.session.searches.kernels)))
