"""The score so far: in figures, on a chart and in a sentence."""

from pygame import Rect

from engines.arena import MatchConfig, Standings
from engines.inspection.chart import Axis, Sample, round_ticks
from gameui.controller.lab.lab import Lab
from gameui.controller.lab.run import Progress
from gameui.controller.lab.words import conclusion, contestants, details_of, rating, result_names
from gameui.desktop.lab.controls import colour_of_player
from gameui.desktop.toolkit.chart import Chart, Line, Plot
from gameui.desktop.toolkit.ui import Ui
from gameui.render import colours

PADDING, FIGURES_TOP, CHART_TOP, FOOT = 16, 44, 122, 48
SHARES = Axis(0, 1, ticks=tuple((quarter / 4, f"{25 * quarter}%") for quarter in range(5)))
INVITATION = (
    "Choose the players, and press Start. The chart will show A's score: its share of the points, with a "
    "draw shared. The band round it is the 95% interval, where its true score probably lies. "
    "Four times the games make the band half as wide."
)


def plot_of(progress: Progress, config: MatchConfig) -> Plot:
    latest, names = progress.standings, contestants(config)
    history = [*(each for each in progress.history if each.games < latest.games), latest]
    ticks = round_ticks(0, max(10, latest.games), 4, whole=True)
    right = min(config.games, ticks[-1] + ticks[1])  # so that the axis grows in steps

    def shares(label: str, colour: str, counts: list[int]) -> Line:
        samples = (
            Sample(each.games, count / each.games, f"{label}: {count:,} of {each.games:,}")
            for each, count in zip(history, counts, strict=True)
        )
        return Line(label, colour, tuple(samples), 1)

    seats, scores = len(latest.wins), [(each.games, each.score()) for each in history]
    even = tuple(Sample(x, 1 / seats, f"An even share is {1 / seats:.0%}") for x in (0, latest.games))
    samples = tuple(
        Sample(
            x, each.value, f"After {x:,}: {each.value:.1%} ({each.low:.1%} to {each.high:.1%})", marked=x == 1
        )
        for x, each in scores
    )
    band = tuple((x, each.low, each.high) for x, each in scores)
    lines = (
        Line("Even", colours.FAINT, even, 1),
        shares("Draws", colours.MUTED, [each.draws for each in history]),
        *(
            shares(f"{names[n]} wins", colour_of_player(n), [each.wins[n] for each in history])
            for n in range(seats)
        ),
        Line(f"{names[0]}'s score", colours.TEXT, samples, 2.2, band=band),
    )
    return Plot(lines, Axis(0, right, "Games played", whole=True), SHARES)


class Results:
    def __init__(self, ui: Ui, rect: Rect, lab: Lab) -> None:
        self._ui, self._rect, self._lab = ui, rect, lab
        px = ui.px
        self._inner = inner = rect.inflate(-2 * px(PADDING), 0)
        area = Rect(inner.left, rect.top + px(CHART_TOP), inner.width, rect.height - px(CHART_TOP + FOOT))
        self.chart = Chart(ui.canvas, area)
        self._shown: Progress | None = None

    def update(self) -> None:
        run, progress = self._lab.run, self._lab.progress
        if run and progress and progress is not self._shown:
            self._shown = progress
            self.chart.plot = plot_of(progress, run.config) if progress.standings.games else None

    def draw(self) -> None:
        canvas, px, inner, run = self._ui.canvas, self._ui.px, self._inner, self._lab.run
        canvas.box(self._rect, colours.PANEL, 12)
        status, middle = self._lab.status, inner.top + px(22)
        title = run.config.game.title if run else "Results"
        right = canvas.text(title, (inner.left, middle), 15, anchor="midleft", bold=True).right + px(14)
        foot = Rect(inner.left, inner.bottom - px(FOOT - 4), inner.width, px(FOOT - 4))
        if not status.is_error:
            canvas.text(status.text, (right, middle), 13, colours.MUTED, "midleft", width=inner.right - right)
        if run and self._shown:
            self._draw_figures(self._shown.standings)
        if self.chart.plot:
            self.chart.draw(self._ui.pointer)
        elif run is None:
            place = Rect(0, 0, px(460), px(100))
            place.center = inner.center
            canvas.paragraph(INVITATION, place, 14, colours.MUTED)
        if status.is_error:
            canvas.paragraph(status.text, foot, canvas.size_to_hold(status.text, foot, 14), colours.ERROR)
        elif run and self._shown:
            canvas.paragraph(conclusion(self._shown, run.config), foot, 14)

    def _draw_figures(self, standings: Standings) -> None:
        assert self._lab.run is not None
        canvas, px, inner, config = self._ui.canvas, self._ui.px, self._inner, self._lab.run.config
        players = config.players
        figures = [
            (name, f"{wins:,} won", details_of(player), colour_of_player(index))
            for index, (name, player, wins) in enumerate(
                zip(result_names(config), players, standings.wins, strict=True)
            )
        ]
        figures.append(("Draws", f"{standings.draws:,}", "", colours.TEXT))
        score, known = standings.score(), standings.games > 0
        estimates = [
            (
                f"{contestants(config)[0]}'s score",
                f"{score.value:.1%}",
                f"{score.low:.1%} to {score.high:.1%}",
            )
        ]
        if config.gives_elo(standings.games):
            elo = standings.elo()
            estimates.append(
                ("Elo, A minus B", rating(elo.value), f"{rating(elo.low)} to {rating(elo.high)}")
            )
        figures += [
            (name, value if known else "–", span if known else "", colours.TEXT)
            for name, value, span in estimates
        ]
        pitch = (inner.width + px(8)) // len(figures)
        for index, (name, value, detail, colour) in enumerate(figures):
            card = Rect(inner.left + index * pitch, inner.top + px(FIGURES_TOP), pitch - px(8), px(70))
            canvas.box(card, colours.CARD, 8)
            left, room = card.left + px(12), card.width - px(18)
            canvas.text(name, (left, card.top + px(14)), 12.5, colours.MUTED, "midleft", width=room)
            size = canvas.fitting_size(value, 19, room, bold=True)
            canvas.text(value, (left, card.centery), size, colour, "midleft", bold=True)
            canvas.text(detail, (left, card.bottom - px(14)), 12, colours.MUTED, "midleft", width=room)
