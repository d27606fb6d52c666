"""Draws the backgammon board at one moment of a turn or of its animation."""

from collections.abc import Sequence
from math import dist, pi, sin

import pygame
from pygame import Vector2

from engines.games.backgammon.board import (
    BAR,
    DICE,
    OFF,
    RED,
    TURN,
    WHITE,
    add_checkers,
    checkers_on,
    pip_count,
)
from engines.games.backgammon.rules import dice_of
from engines.games.backgammon.turn import (
    CONFIRM,
    TRAY,
    Step,
    dice_rolled,
    journeys_of,
    place_of,
    turn_after,
)
from engines.inspection.words import count_of
from engines.rules import State
from gameui.render import art, colours
from gameui.render.boards.arrows import Route, draw_arrows
from gameui.render.boards.backgammon import pictures as pictures
from gameui.render.boards.backgammon.layout import CAPTION, POINT_LENGTH, RIM, Layout, tallest
from gameui.render.boards.backgammon.slides import (
    Slide,
    after_last_play,
    ends_of,
    flattened,
    last_journeys,
)
from gameui.render.boards.squares import eased
from gameui.render.boards.view import Scene
from gameui.render.canvas import Canvas, Point

TUMBLES = 7  # how many faces a rolling die shows


def piece_in_hand(scene: Scene) -> int | None:
    return scene.clicks[-1] if scene.position.game.picks_up(scene.clicks) else None


class Painter:
    """Draws one frame."""

    def __init__(self, canvas: Canvas, layout: Layout, scene: Scene) -> None:
        self.canvas, self.layout, self.scene = canvas, layout, scene
        self.side = scene.position.state[TURN]
        self.text_size = min(15, max(10.5, layout.unit * 0.36 / canvas.scale))

    def draw_slide(self, slide: Slide, share: float) -> None:
        mover, played = 1 - self.side, after_last_play(self.scene.position)
        assert played is not None and played.previous is not None
        self._board(mover)
        self._checkers(slide.others)
        self._captions(played.previous.state)
        dice = dice_rolled(played.previous)
        to_play = list(dice)
        for die in slide.dice_played:
            to_play.remove(die)
        self._dice(mover, dice, to_play)
        self._sliding_checker(slide, share)

    def draw_own_slide(self, slide: Slide, share: float) -> None:
        """A person has clicked where a checker is to go, and it is on its way."""
        position = self.scene.position
        turn = turn_after(position, self.scene.clicks)
        self._board(self.side)
        self._checkers(slide.others)
        self._captions(turn.state)
        self._dice(self.side, dice_rolled(position), turn.dice)
        if CONFIRM in self.scene.targets:
            self._confirm_button()
        self._sliding_checker(slide, share)

    def _sliding_checker(self, slide: Slide, share: float) -> None:
        start, end = (
            self._next_spot(slide.others, slide.side, place) for place in (slide.source, slide.target)
        )
        size = round(self.layout.checker * (1 + 0.14 * sin(pi * share)) / 2) * 2
        at = Vector2(start).lerp(end, eased(share))
        self.canvas.put(pictures.checker(slide.side, size), (at.x, at.y))

    def draw_between_turns(self) -> None:
        """A play has been made and the dice are not yet rolled, or the game is over."""
        position, played = self.scene.position, after_last_play(self.scene.position)
        self._board(1 - self.side if played else self.side)
        self._checkers(position.state)
        self._captions(position.state)
        self._marks(position.state, 1 - self.side, flattened(last_journeys(position)))
        if played and played.previous:
            self._dice(1 - self.side, dice_rolled(played.previous), ())
            if not last_journeys(position):
                self._no_move()

    def draw_turn(self, rolled: float) -> None:
        """`rolled` goes from 0 to 1 while the dice tumble."""
        scene, position = self.scene, self.scene.position
        turn, in_hand = turn_after(position, scene.clicks), piece_in_hand(scene)
        state = list(turn.state)
        if in_hand is not None:
            add_checkers(state, self.side, in_hand, -1)
        self._board(self.side)
        self._checkers(state)
        self._captions(turn.state)
        if turn.steps:
            self._marks(turn.state, self.side, turn.steps)
        else:
            self._marks(state, 1 - self.side, flattened(last_journeys(position)))
        if rolled < 1:
            self._rolling_dice(rolled)
            return
        self._dice(self.side, dice_rolled(position), turn.dice)
        if scene.hint is not None or not turn.steps:
            draw_arrows(self.canvas, scene, self._routes, self.layout.unit * 0.2)
        if not turn.dice and not turn.steps:
            self._no_move()
        elif CONFIRM in scene.targets:
            self._confirm_button()
        elif in_hand is None:
            self._sources(state)
        else:
            self._destinations(state, in_hand)

    def _board(self, numbered_for: int) -> None:
        layout = self.layout
        self.canvas.put(pictures.empty_board(layout), layout.frame.topleft, "topleft")
        for point in range(1, BAR):
            base, direction = layout.base_of(numbered_for, point)
            at = (layout.x_of(point), base - direction * layout.unit * RIM / 2)
            is_hovered = point == self.scene.hovered and point in self.scene.targets
            self.canvas.text(
                str(point), at, self.text_size, colours.FIXED.TEXT if is_hovered else pictures.NUMBERS
            )

    def _checkers(self, state: State) -> None:
        canvas, layout = self.canvas, self.layout
        for side in (WHITE, RED):
            disc, slab = pictures.checker(side, layout.checker), pictures.slab(side, layout.unit)
            for index in range(checkers_on(state, side, OFF)):
                canvas.put(slab, layout.spot(side, OFF, index))
            for place in range(1, BAR + 1):
                count = checkers_on(state, side, place)
                for index in range(min(count, tallest(place))):
                    canvas.put(disc, layout.spot(side, place, index))
                if count > tallest(place):
                    top = layout.spot(side, place, count)
                    canvas.put(pictures.checker(side, layout.checker, plain=True), top)
                    canvas.text(
                        str(count), top, layout.unit * 0.5 / canvas.scale, colours.FIXED.PAGE, bold=True
                    )

    def _captions(self, state: State) -> None:
        layout, size = self.layout, max(12, self.text_size)
        for side, name in enumerate(self.scene.position.game.sides):
            base, direction = layout.base_of(side, OFF)
            y, pips = base - direction * layout.unit * (RIM + CAPTION / 2 + 0.05), pip_count(state, side)
            text = f"{name}: {count_of(pips, 'pip')}"
            self.canvas.text(
                text, (layout.frame.left + 2, y), size, colours.readable(pictures.FACES[side]), "midleft"
            )
            if off := checkers_on(state, side, OFF):
                self.canvas.text(f"{off} off", (layout.frame.right - 2, y), size, colours.MUTED, "midright")

    def _marks(self, state: State, side: int, steps: Sequence[Step]) -> None:
        """A ring round each checker that has moved, and a thin one where it was."""
        canvas, layout = self.canvas, self.layout
        starts, ends = ends_of(steps)
        for place in set(starts):
            count = checkers_on(state, side, place)
            for index in range(count, min(count + starts.count(place), tallest(place))):
                outline = art.ring(pictures.WAS_HERE, layout.checker, max(1.2, layout.unit * 0.035))
                canvas.put(outline, layout.spot(side, place, index))
        for place in set(ends) - {OFF}:
            top = min(checkers_on(state, side, place), tallest(place))
            for index in range(max(0, top - ends.count(place)), top):
                self._ring(layout.spot(side, place, index), pictures.LAST_MOVE)

    def _ring(self, centre: Point, colour: str, thickness: float = 0.1) -> None:
        self.canvas.put(art.ring(colour, self.layout.checker + 2, self.layout.unit * thickness), centre)

    def _die_spot(self, index: int, count: int) -> Point:
        x, y = self.layout.centre_of_half(1)
        return x + (index - (count - 1) / 2) * self.layout.unit * 1.3, y

    def _dice(self, side: int, dice: Sequence[int], to_play: Sequence[int]) -> None:
        for index, number in enumerate(dice):
            spent = dice[index:].count(number) > to_play.count(number)
            picture = pictures.die(side, number, round(self.layout.unit * 1.1), spent)
            self.canvas.put(picture, self._die_spot(index, len(dice)))

    def _rolling_dice(self, rolled: float) -> None:
        unit, to_go = self.layout.unit, (1 - rolled) ** 2
        for index, number in enumerate(dice_of(self.scene.position.state[DICE])):
            face = (number - 1 + int(to_go * TUMBLES) * (1 + 4 * index)) % 6 + 1
            picture = pictures.die(self.side, face, round(unit * 1.1))
            bounce = abs(sin(3 * pi * rolled)) * (1 - rolled) * (index - 0.5)
            x, y = self._die_spot(index, 2)
            at = (x + to_go * (2 + index) * unit, y + bounce * unit)
            self.canvas.put(pygame.transform.rotozoom(picture, -to_go * (400 + 140 * index), 1), at)

    def _no_move(self) -> None:
        self.canvas.pill(
            "No move", self.layout.confirm.center, self.text_size + 3, colours.FIXED.TEXT, colours.FIXED.LINE
        )

    def _confirm_button(self) -> None:
        canvas, rect = self.canvas, self.layout.confirm
        lit = 0.3 if self.scene.hovered == CONFIRM else 0
        canvas.box(rect, colours.mix(colours.FIXED.BEST, colours.FIXED.TEXT, lit), 8)
        size = canvas.fitting_size("Confirm (C)", self.text_size + 3, round(rect.width * 0.9), bold=True)
        canvas.text("Confirm (C)", rect.center, size, colours.FIXED.PAGE, bold=True)

    def _sources(self, state: State) -> None:
        for place in self.scene.targets:
            top = self.layout.spot(self.side, place, checkers_on(state, self.side, place) - 1)
            self._ring(top, colours.FIXED.SELECTION, 0.14 if place == self.scene.hovered else 0.07)

    def _destinations(self, state: State, in_hand: int) -> None:
        canvas, layout, scene = self.canvas, self.layout, self.scene
        for square in scene.targets:
            spot = self._next_spot(state, self.side, place_of(square))
            if square == TRAY:
                base, direction = layout.base_of(self.side, OFF)
                spot = (spot[0], base + direction * layout.unit * (POINT_LENGTH - 0.5))
            if square == scene.hovered:
                canvas.put(art.faded(pictures.checker(self.side, layout.checker), 0.6), spot)
            self._ring(spot, colours.FIXED.BEST, 0.07)
            canvas.put(art.circle(colours.FIXED.BEST, layout.checker * 3 // 10), spot)
        held_at = scene.dragged_to or self._next_spot(state, self.side, in_hand)
        canvas.put(art.circle(colours.FIXED.SELECTION, round(layout.checker * 1.24)), held_at)
        canvas.put(pictures.checker(self.side, layout.checker), held_at)

    def _next_spot(self, state: State, side: int, place: int) -> Point:
        """Where one more checker would go."""
        return self.layout.spot(side, place, checkers_on(state, side, place))

    def _routes(self, move: int) -> list[Route]:
        """One for each checker that the move shifts, unless the person has already shifted it."""
        position = self.scene.position
        state = list(position.state)
        starts, ends = ends_of(turn_after(position, self.scene.clicks).steps)
        routes: list[Route] = []
        for journey in journeys_of(position, move):
            start, end = journey[0].source, journey[-1].target
            add_checkers(state, self.side, start, -1)
            if start in starts and end in ends:
                starts.remove(start)
                ends.remove(end)
            else:
                stops = [start, *(step.target for step in journey[:-1] if step.hits), end]
                routes.append([self._next_spot(state, self.side, place) for place in stops])
            add_checkers(state, self.side, end, 1)
        # The score is written on the last leg of the first route, and would hide a short one.
        return sorted(routes, key=lambda route: -dist(route[-2], route[-1]))
