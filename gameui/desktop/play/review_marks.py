"""What a review shows outside its own tab: the colour of a mark, and the keys that walk through a game."""

from functools import partial

from gameui.controller.review.walk import Walk
from gameui.desktop.toolkit.keys import Shortcut
from gameui.render import colours


def mark_colour(mark: str) -> str:
    return {"?!": colours.YELLOW, "?": colours.QUIESCENCE, "??": colours.ERROR}.get(mark, colours.MUTED)


def walking_keys(walk: Walk) -> list[Shortcut]:
    arrows = {
        "left": partial(walk.step, -1),
        "right": partial(walk.step, 1),
        "up": partial(walk.step_a_move, -1),
        "down": partial(walk.step_a_move, 1),
    }
    return [
        Shortcut("Arrows", "Walk through the game", arrows),
        Shortcut("Home, End", "Its start, or its end", {"home": walk.to_start, "end": walk.to_end}),
    ]
