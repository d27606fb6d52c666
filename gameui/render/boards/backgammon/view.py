"""The backgammon board's view: what a click hits, what is said, and which part of an animation is due."""

import re
from functools import partial

from pygame import Rect, Surface

from engines.games.backgammon.board import (
    BAR,
    DICE,
    OFF,
    PLACES,
    RED,
    TURN,
    WHITE,
)
from engines.games.backgammon.editing import BARS, state_of
from engines.games.backgammon.editing import DICE as DRAFT_DICE
from engines.games.backgammon.notation import GAME
from engines.games.backgammon.rules import dice_of
from engines.games.backgammon.turn import (
    CONFIRM,
    square_of,
)
from engines.model import editing
from engines.model.game import Position
from engines.rules import CHANCE
from gameui.render import colours
from gameui.render.boards.arrows import ArrowBoardView
from gameui.render.boards.backgammon import pictures as pictures
from gameui.render.boards.backgammon.layout import Layout
from gameui.render.boards.backgammon.painter import Painter, piece_in_hand
from gameui.render.boards.backgammon.slides import (
    after_last_play,
    last_journeys,
    slides_clicked,
    slides_to,
)
from gameui.render.boards.marks import draw_marks
from gameui.render.boards.view import Scene
from gameui.render.canvas import Canvas, Point
from gameui.render.sounds import Cue, Sound

SLIDE_SECONDS, PASS_SECONDS, ROLL_SECONDS = 0.36, 0.7, 0.6
STEP_SECONDS = 0.2  # quicker for a person's own step, whose end they know


def play_seconds(scene: Scene) -> float:
    """How long the latest play is shown before the dice roll. Whoever entered it has seen it already."""
    seen = scene.entered or (scene.ply_by_ply and has_dice(scene.position))
    if seen or after_last_play(scene.position) is None:
        return 0
    return len(slides_to(scene.position)) * SLIDE_SECONDS or PASS_SECONDS


def has_dice(position: Position) -> bool:
    return position.to_move != CHANCE and not position.is_over


class View(ArrowBoardView):
    instruction = "click or drag a checker"
    keys = ("c", "Confirm your play")
    side_colours = colours.SideColours(*pictures.FACES)
    branch_colours = colours.branch_colours("#f5d58c", colours.FIXED.RED)
    mini_size = pictures.MINI_SIZE

    def instruction_for(self, scene: Scene) -> str:
        if CONFIRM in scene.targets:
            return "confirm, or right-click to take a step back"
        if piece_in_hand(scene) is not None:
            return "choose where it goes"
        return "enter from the bar" if BAR in scene.targets else self.instruction

    def square_at(self, area: Rect, scene: Scene, point: Point) -> int | None:
        layout, side = Layout.within(area, scene.flipped), scene.position.state[TURN]
        if scene.clicks and layout.confirm.collidepoint(point):
            return CONFIRM
        places = (place for place in range(BAR + 1) if layout.column(side, place).collidepoint(point))
        return next(map(square_of, places), None)

    def animation_seconds(self, scene: Scene) -> float:
        return play_seconds(scene) + (ROLL_SECONDS if has_dice(scene.position) else 0)

    def click_seconds(self, scene: Scene) -> float:
        return STEP_SECONDS * len(slides_clicked(scene.position, scene.clicks))

    def sounds(self, scene: Scene) -> list[Cue]:
        playing = play_seconds(scene)
        slides = len(slides_to(scene.position)) if playing else 0
        steps = [((slide + 1) * SLIDE_SECONDS, Sound.MOVE) for slide in range(slides)]
        return [*steps, (playing, Sound.DICE)] if has_dice(scene.position) else steps

    def token(self, side: int, size: int) -> Surface:
        return pictures.checker(side, size)

    def draft_squares(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        layout = Layout.within(area, flipped)
        places = {point: layout.column(WHITE, point) for point in range(1, BAR)}
        for side, square in enumerate(BARS):  # the half of the bar by the board that the side must enter
            places[square] = layout.column(side, BAR - 1)
            places[square].centerx = round(layout.x_of(BAR))
        return places

    def draw_draft(self, canvas: Canvas, area: Rect, flipped: bool, draft: editing.Draft) -> None:
        layout, state = Layout.within(area, flipped), list(state_of(draft))
        for tray in (side * PLACES + OFF for side in (WHITE, RED)):
            state[tray] = max(0, state[tray])  # a side may have too many checkers
        Painter(canvas, layout, Scene(Position(GAME, tuple(state)), flipped)).draw_between_turns()
        x, y = layout.centre_of_half(1)
        for die, direction in zip(DRAFT_DICE, (-1, 1), strict=True):
            if face := draft.settings[die]:
                picture = pictures.die(draft.settings[editing.TURN], face, round(layout.unit * 1.1))
                canvas.put(picture, (x + direction * layout.unit * 0.65, y))

    def caption_for(self, scene: Scene) -> str:
        """Each side counts the points from its own end, and the board is numbered for the side to move."""
        position, played = scene.position, after_last_play(scene.position)
        if not (played and has_dice(position) and scene.progress == 1 and last_journeys(position)):
            return ""
        name, mover = played.last_move_name, position.game.sides[1 - position.state[TURN]]
        renumbered = re.sub(r"(?<![(\d])\d+", lambda point: str(BAR - int(point[0])), name)
        return f"{mover}'s {name} is {renumbered} on these numbers"

    def mini(self, position: Position, size: tuple[int, int], flipped: bool = False) -> Surface:
        side = position.state[TURN]
        if has_dice(position):
            dice = [(side, number) for number in dice_of(position.state[DICE])]
            return pictures.mini_board(position.state, size, [], dice, flipped)
        arrivals = [(1 - side, journey[-1].target) for journey in last_journeys(position)]
        return pictures.mini_board(position.state, size, arrivals, [], flipped)

    def draw(self, canvas: Canvas, area: Rect, scene: Scene) -> None:
        layout = Layout.within(area, scene.flipped)
        painter = Painter(canvas, layout, scene)
        seconds, playing = scene.progress * self.animation_seconds(scene), play_seconds(scene)
        if seconds < playing and (slides := slides_to(scene.position)):
            index, share = divmod(seconds / SLIDE_SECONDS, 1)
            painter.draw_slide(slides[min(int(index), len(slides) - 1)], share)
        elif seconds < playing or not has_dice(scene.position):
            painter.draw_between_turns()
        elif scene.click_progress < 1 and (slides := slides_clicked(scene.position, scene.clicks)):
            index, share = divmod(scene.click_progress * len(slides), 1)
            painter.draw_own_slide(slides[int(index)], share)
        else:
            painter.draw_turn(1 if scene.progress == 1 else (seconds - playing) / ROLL_SECONDS)
        draw_marks(canvas, scene, partial(layout.stack, scene.position.state))
