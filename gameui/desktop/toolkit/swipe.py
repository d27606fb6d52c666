"""Two fingers on a touchpad never move quite straight, and the two directions do different things."""

import pygame
from pygame import Event

PAUSE = 200  # milliseconds without a wheel event, after which a new swipe begins


class Swipe:
    """Keeps each swipe to the direction in which it has gone furthest: across, or up and down."""

    def __init__(self) -> None:
        self._across = self._down = 0.0
        self._last_at = 0

    def straightened(self, event: Event) -> Event:
        if event.type != pygame.MOUSEWHEEL:
            return event
        now = pygame.time.get_ticks()
        if now - self._last_at > PAUSE:
            self._across = self._down = 0.0
        self._last_at = now
        self._across += abs(event.precise_x)
        self._down += abs(event.precise_y)
        dropped = {"y": 0, "precise_y": 0.0} if self._across > self._down else {"x": 0, "precise_x": 0.0}
        return Event(event.type, event.dict | dropped)
