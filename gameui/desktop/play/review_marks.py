"""What a review shows outside its own tab: the colour of a mark, and the keys that walk through a game."""

from gameui.controller.session import Session
from gameui.desktop.toolkit.keys import Shortcut
from gameui.render import colours


def mark_colour(mark: str) -> str:
    """Blue, violet and red, since a yellow or an orange that can be read in the light theme is brown."""
    return {"?!": colours.SELECTION, "?": colours.TABLE, "??": colours.ERROR}.get(mark, colours.MUTED)


def walking_keys(session: Session) -> list[Shortcut]:
    walk, go_to = session.review.walk, session.mode.go_to
    arrows = {
        "left": lambda: go_to(walk.step(-1)),
        "right": lambda: go_to(walk.step(1)),
        "up": lambda: go_to(walk.step_a_move(-1)),
        "down": lambda: go_to(walk.step_a_move(1)),
    }
    ends = {"home": lambda: go_to(walk.start()), "end": lambda: go_to(walk.end())}
    return [
        Shortcut("Arrows", "Walk through the game", arrows),
        Shortcut("Home, End", "The start of the game, or its end", ends),
    ]


def go_to_next_mark(session: Session) -> None:
    session.mode.go_to(session.review.walk.next_mark())
