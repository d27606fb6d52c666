"""The page that presents a search. Like any dialog, it holds the game for as long as it is open."""

from functools import partial

import pygame
from pygame import Event, Rect

from gameui.controller.explorer.playback import PACES
from gameui.controller.session import Session
from gameui.desktop.presenting.subject import Subject
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.ui import Keys, Page, Ui
from gameui.layout.key_labels import for_this_keyboard
from gameui.render import colours, fonts
from gameui.render.boards import view_for
from gameui.render.canvas import Canvas

SLIDE = (1280, 720)  # pixels
SCALE = 1.75  # pixels to a point on a slide of that size, which makes the least text 20 pixels
# In points.
LEAST_TEXT, TITLE_TEXT, CAPTION_TEXT = 11.5, 15, 13
MARGIN, HEADING_HEIGHT = 12, 32
LINE_SPACING = 1.3
KEYS_SECONDS, SPEED_SECONDS = 7, 2

FORWARD = ("page down", "right", "down", " ")
POINTING = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL, pygame.WINDOWLEAVE)
BACK = ("page up", "left", "up", "backspace")


class PresentingPage(Page):
    takes_screen = True

    def __init__(self, ui: Ui, session: Session, subject: Subject) -> None:
        self._session, self.subject = session, subject
        self.is_blank = False
        self._notice, self._notice_seconds = "", float(KEYS_SECONDS)  # with no words, it names the keys
        super().__init__(ui)

    def build(self) -> None:
        scale = SCALE * min(self.rect.width / SLIDE[0], self.rect.height / SLIDE[1])
        self._large = Ui(Canvas(self.ui.canvas.surface, scale, LEAST_TEXT), self.ui.pixel_ratio)
        px = self._large.px
        inner = self.rect.inflate(-2 * px(MARGIN), 0)
        self._heading = inner.move_to(height=px(HEADING_HEIGHT))
        self._foot = self.rect.move_to(height=px(self.subject.caption_height), bottom=self.rect.bottom)
        self._cache = CachedSurface(self._large.canvas, self._foot)
        height = self._foot.top - px(4) - self._heading.bottom
        self.subject.arrange(self._large, inner.move_to(top=self._heading.bottom, height=height))

    def close(self) -> None:
        if self.is_open:
            self.subject.close()
        super().close()

    # Keys

    def keys(self) -> Keys:
        steps = self.subject.steps
        return {
            **dict.fromkeys(FORWARD, partial(self._step, 1)),
            **dict.fromkeys(BACK, partial(self._step, -1)),
            **dict.fromkeys(("p", "enter"), steps.play_or_pause),
            **dict.fromkeys(("n", "/"), steps.go_to_key_step),
            **dict.fromkeys(("b", "."), self._blank),
            "home": partial(steps.go_to, 1),
            "end": lambda: steps.go_to(steps.playback.total),
            "[": partial(self._change_pace, -1),
            "]": partial(self._change_pace, 1),
            **dict.fromkeys(("t", "ctrl+t"), self._session.truth.toggle),
            "?": partial(self._tell, "", KEYS_SECONDS),
        }

    def _step(self, by: int) -> None:
        """The last step and the first are neighbours, since a clicker has no key for either."""
        playback = self.subject.steps.playback
        if playback.total:
            is_growing = playback.playing and by > 0 and playback.at_end
            step = playback.step if is_growing else (playback.step - 1 + by) % playback.total + 1
            self.subject.steps.go_to(step)

    def _blank(self) -> None:
        self.is_blank = True
        if self.subject.steps.playback.playing:
            self.subject.steps.play_or_pause()

    def _change_pace(self, by: int) -> None:
        playback = self.subject.steps.playback
        playback.set_pace(PACES[min(max(PACES.index(playback.pace) + by, 0), len(PACES) - 1)])
        self._tell(f"Speed: {playback.pace.label}", SPEED_SECONDS)

    def _tell(self, notice: str, seconds: float) -> None:
        self._notice, self._notice_seconds = notice, seconds

    def handle(self, event: Event) -> bool:
        if event.type != pygame.KEYDOWN:
            if event.type in POINTING:
                self._large.pointer = self.ui.pointer
            if not self.is_blank:
                self.subject.handle(event)
            return True
        name, self._large.pointer = key_name(event), (-1, -1)  # a resting mouse must not cover the step
        if name == "escape":
            self.close()
        elif self.is_blank:
            self.is_blank = not name  # any key brings the picture back, and does nothing more
        elif action := self.keys().get(name):
            self._notice_seconds = 0
            action()
        return True

    def update(self, seconds: float) -> bool:
        was_told, self._notice_seconds = self._notice_seconds > 0, self._notice_seconds - seconds
        return self.subject.update(seconds) or was_told

    # Drawing

    def draw(self) -> None:
        self._large.canvas.surface = self.ui.canvas.surface
        self.ui.canvas.surface.fill("black" if self.is_blank else colours.PANEL)
        if not self.is_blank:
            self.draw_content()

    def draw_content(self) -> None:
        canvas, px, subject, heading = self._large.canvas, self._large.px, self.subject, self._heading
        subject.draw()
        if self._notice_seconds > 0:
            bar, text = heading.move_to(left=0, width=self.rect.width), self._notice or self._key_names
            canvas.fill(bar.inflate(0, -px(4)).move_to(top=0), colours.SELECTION)
            canvas.text(text, (bar.centerx, bar.centery - px(2)), LEAST_TEXT, colours.PAGE, width=bar.width)
        else:
            count = canvas.text(subject.progress, heading.midright, LEAST_TEXT, colours.MUTED, "midright")
            room = count.left - px(MARGIN) - heading.left
            size = canvas.fitting_size(subject.title, TITLE_TEXT, room, bold=True)
            canvas.text(subject.title, heading.midleft, size, anchor="midleft", bold=True, width=room)
        self._cache.draw(self._draw_foot, subject.caption, subject.position, self._session.flipped)

    @property
    def _key_names(self) -> str:
        jump = [f"N next {self.subject.steps.key_step}"] if self.subject.steps.key_step else []
        truth = ["T truth"] if self._session.truth.is_offered else []
        names = [
            "← → step",
            "P play",
            "[ ] speed",
            *jump,
            *truth,
            "Home, End",
            "B blank",
            "? keys",
            "Esc leave",
        ]
        return for_this_keyboard("  ·  ".join(names))

    def _draw_foot(self) -> None:
        canvas, px, position = self._large.canvas, self._large.px, self.subject.position
        canvas.fill(self._foot, colours.PAGE)
        inner = self._foot.inflate(-2 * px(MARGIN), -px(10))
        left = inner.left
        if not position.game.textbook_style:
            view = view_for(position.game)
            size = round(inner.height * view.mini_size[0] / view.mini_size[1]), inner.height
            board = view.mini(position, size, self._session.flipped)
            left = canvas.put(board, inner.midleft, "midleft").right + px(MARGIN)
        (title, text), width = self.subject.caption, inner.right - left
        points = canvas.fitting_size(title, TITLE_TEXT, width, bold=True)
        canvas.text(title, (left, inner.top + px(10)), points, anchor="midleft", bold=True, width=width)
        above = px(21) if title else 0
        body = Rect(left, inner.top + above, width, inner.height - above + px(2))
        for points in (CAPTION_TEXT, LEAST_TEXT):
            lines, pitch = fonts.wrapped(text, px(points), width), px(points * LINE_SPACING)
            if len(lines) * pitch <= body.height:
                break
        room = body.height // pitch
        for index, line in enumerate(lines[:room]):
            rest = " ".join(lines[index:]) if index == room - 1 else line
            canvas.text(rest, (left, body.top + index * pitch), points, anchor="topleft", width=width)
