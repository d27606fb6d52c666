"""The two measures of a network's progress: its priors for the first move, and its mistakes."""

from math import ceil, exp

from pygame import Rect

from engines.inspection.chart import Axis, Sample
from engines.inspection.words import count_of, share_text
from engines.teaching.learning.report import JUDGE_POSITIONS, JUDGE_TRIALS
from gameui.controller.learning.kept import CurvePoint
from gameui.controller.learning.training import Training
from gameui.desktop import appearance
from gameui.desktop.regions import PANEL_RADIUS
from gameui.desktop.toolkit.chart import Chart, Line, Plot
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import cells_of
from gameui.desktop.toolkit.ui import Ui
from gameui.render import colours
from gameui.render.boards import view_for
from gameui.render.canvas import Canvas

# In points.
INSET, HEADING_HEIGHT, BOARD_HEIGHT, LABEL_HEIGHT, WIDEST_BAR = 16, 57, 36, 18, 38
GLIDE_SECONDS = 0.2  # in which a bar goes about two thirds of the way to its new height
LOWEST_TOP = 1.8  # times an equal share: the prior that fills the chart, unless one is higher
CURVE_ZOOM = 1.15
FEWEST_GAMES = 100  # on the curve's axis


def _draw_panel(canvas: Canvas, rect: Rect, title: str, meaning: str) -> None:
    px, left, room = canvas.px, rect.left + canvas.px(INSET), rect.width - 2 * canvas.px(INSET)
    canvas.box(rect, colours.PANEL, PANEL_RADIUS)
    canvas.text(title, (left, rect.top + px(20)), 16, anchor="midleft", bold=True)
    size = canvas.fitting_size(meaning, 13.5, room)
    canvas.text(meaning, (left, rect.top + px(41)), size, colours.MUTED, "midleft", width=room)


def _below_heading(canvas: Canvas, rect: Rect) -> Rect:
    inner = rect.inflate(-2 * canvas.px(INSET), 0)
    return inner.move_to(
        top=rect.top + canvas.px(HEADING_HEIGHT), height=rect.height - canvas.px(HEADING_HEIGHT + 10)
    )


class PriorsChart(Part):
    """A bar for each first move, over a small board that shows the move."""

    def __init__(self, ui: Ui, rect: Rect, training: Training) -> None:
        self._ui, self._rect, self._training = ui, rect, training
        start, view = training.game.start(), view_for(training.game)
        self._cells = cells_of(_below_heading(ui.canvas, rect), len(start.moves), 0)
        size = (self._cells[0].width - ui.px(6), ui.px(BOARD_HEIGHT))
        self._boards = [view.mini(start.after(move), size) for move in start.moves]
        self._heights = list(self.priors)

    @property
    def priors(self) -> tuple[float, ...]:
        return self._training.latest.priors if self._training.latest else ()

    def update(self, seconds: float) -> bool:
        priors, left = self.priors, 0 if appearance.is_motion_reduced() else exp(-seconds / GLIDE_SECONDS)
        gaps = [
            (height - prior) * left for height, prior in zip(self._heights or priors, priors, strict=True)
        ]
        is_moving = any(abs(gap) > 0.001 for gap in gaps)
        self._heights = [prior + (gap if is_moving else 0) for prior, gap in zip(priors, gaps, strict=True)]
        return is_moving

    def draw(self) -> None:
        canvas, px, priors = self._ui.canvas, self._ui.px, self.priors
        meaning = "How much it likes each move before any search. These are its priors."
        _draw_panel(canvas, self._rect, "Its first guess, on the empty board", meaning)
        for cell, board in zip(self._cells, self._boards, strict=True):
            canvas.put(board, cell.midbottom, "midbottom")
        foot = self._cells[0].bottom - px(BOARD_HEIGHT + 4)
        full, top = (
            foot - self._cells[0].top - px(LABEL_HEIGHT),
            max([LOWEST_TOP / len(self._cells), *self._heights]),
        )
        for cell, height, prior in zip(self._cells, self._heights, priors, strict=False):
            bar = Rect(0, 0, min(px(WIDEST_BAR), cell.width * 2 // 3), max(px(2), round(full * height / top)))
            bar.midbottom = cell.centerx, foot
            canvas.box(bar, colours.PRIOR, 4)
            is_highest = prior == max(priors) and self._training.games > 0
            colour = colours.TEXT if is_highest else colours.MUTED
            canvas.text(share_text(prior), bar.move(0, -px(2)).midtop, 14, colour, "midbottom", is_highest)


class MistakesChart(Part):
    def __init__(self, ui: Ui, rect: Rect, training: Training) -> None:
        self._ui, self._rect, self._training = ui, rect, training
        self.chart = Chart(ui.canvas.zoomed(CURVE_ZOOM), _below_heading(ui.canvas, rect))
        self._plotted: list[CurvePoint] | None = None

    def draw(self) -> None:
        canvas, curve = self._ui.canvas, self._training.curve
        meaning = (
            f"Moves that throw away a win or a draw, in {JUDGE_POSITIONS} tests. The solver never teaches it."
        )
        _draw_panel(canvas, self._rect, "Its mistakes, judged by the solver", meaning)
        if curve is not self._plotted:
            self._plotted, self.chart.plot = curve, _plot_of(curve)
        self.chart.draw(self._ui.pointer)


def _plot_of(curve: list[CurvePoint]) -> Plot:
    guesses = [(each.games, each.guess_mistakes) for each in curve]
    searches = [(each.games, each.mistakes) for each in curve]
    lines = (
        _line("First guess", "by its highest prior alone", colours.PRIOR, guesses),
        _line("With search", f"with {JUDGE_TRIALS} trials a move", colours.BEST, searches),
    )
    fifths = ceil(5 * max((share for _, share in guesses + searches), default=0.6)) or 1
    ticks = tuple((each / 5, f"{each / 5:.0%}") for each in range(fifths + 1))
    games = Axis(0, max(FEWEST_GAMES, curve[-1].games if curve else 0), "Games of self-play", whole=True)
    return Plot(lines, games, Axis(0, fifths / 5, ticks=ticks))


def _line(name: str, how: str, colour: str, points: list[tuple[int, float]]) -> Line:
    samples = tuple(
        Sample(
            games, share, f"After {count_of(games, 'game')}: {share:.1%} {how}", marked=games == points[-1][0]
        )
        for games, share in points
    )
    return Line(f"{name} {points[-1][1]:.0%}" if points else "", colour, samples, width=2.6)
