"""The chart by the move list: how the game has stood, always from the first player's side."""

from pygame import Event, Rect

from engines.inspection.chart import Axis, Sample
from engines.inspection.score import BOUND_SIGNS, Bound
from engines.model.game_tree import Turn
from engines.rules import FIRST
from engines.teaching.advantage import result_value
from engines.teaching.review.judging import Grade
from gameui.controller.play.past_searches import decision_of, expected_value
from gameui.controller.session import Session
from gameui.desktop.play.review_marks import mark_colour
from gameui.desktop.toolkit.chart import Chart, Line, Plot
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import is_click
from gameui.layout.key_labels import for_this_keyboard
from gameui.render import colours
from gameui.render.boards import view_for

CAPTION_HEIGHT = 20
FEWEST_TURNS = 8  # that the chart has room for
ROOM_FOR_MARKS = 1.4  # how far the axis goes beyond the line, so that a review's marks do not cover it
REACHES = (0.25, 0.5, 1)  # of the upright axis, each way


def signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−") if round(value, 2) else "0.00"


class GameChart(Part):
    """A sample's x is the number of turns played."""

    def __init__(self, ui: Ui, rect: Rect, session: Session) -> None:
        self._ui, self._session = ui, session
        self._caption = Rect(rect.topleft, (rect.width, ui.px(CAPTION_HEIGHT)))
        top = self._caption.bottom + ui.px(4)  # the top label reaches above the plot
        place = Rect(rect.left, top, rect.width, rect.bottom - top)
        self.chart = Chart(ui.canvas, place)
        self._plotted: object = None

    def handle(self, event: Event) -> bool:
        found = self.chart.sample_at(self._ui.pointer) if is_click(event) else None
        if found and found[1].x <= len(turns := self._turns):
            self._session.mode.look_back(turns[round(found[1].x) - 1])
        return found is not None

    @property
    def _turns(self) -> list[Turn]:
        """The game's own, even while it is being analysed."""
        return self._session.games.current.line.turns

    @property
    def _looked_at(self) -> Turn | None:
        tree = self._session.game_tree
        return tree.last_turn if self._session.is_analysing else tree.cursor.turn

    def update(self, seconds: float) -> bool:
        session = self._session
        if (state := (session.game, self._turns, self._looked_at, session.review.changes)) != self._plotted:
            self._plotted, plot = state, self._plot(self._turns)
            self.chart.plot = plot if any(line.samples for line in plot.lines) else None
        return False

    def _sample_after(self, number: int, turn: Turn) -> Sample | None:
        """The result, or else what a review or the move's own search found.

        An evaluation with no search is no guide: it favours whoever has just moved.
        """
        judgement, bound = self._session.review.judgements.get(turn), Bound.EXACT
        if turn.after.is_over:
            value, words = result_value(turn.after), turn.after.verdict
        elif judgement and judgement.played and judgement.grade is not Grade.UNCLEAR:
            value = judgement.played.worth * (1 if turn.before.to_move == FIRST else -1)
            words = f"review {signed(value)}"
        elif expected := expected_value(turn):
            value, bound = expected
            words = f"search {BOUND_SIGNS[bound]}{signed(value)}"
        else:
            return None
        return Sample(number, value, f"After {turn.name}: {words}", bound, marked=True)

    def _plot_of(self, turns: list[Turn], lines: tuple[Line, ...], upright: Axis) -> Plot:
        looked_at, across = (
            self._looked_at,
            Axis(0.7, max(len(turns), FEWEST_TURNS), ticks=()),
        )
        return Plot(lines, across, upright, turns.index(looked_at) + 1 if looked_at in turns else None)

    def _plot_shares(self, turns: list[Turn]) -> Plot:
        """Among three or more, one's loss is not another's gain, so each player has a line."""
        game = self._session.game
        samples: list[list[Sample]] = [[] for _ in game.sides]
        for number, turn in enumerate(turns, 1):
            if (decision := decision_of(turn)) and (tally := decision.tally):
                side = turn.before.to_move
                text = f"After {turn.name}: {game.sides[side]} expects {tally.mean:.0%} of the wins"
                samples[side].append(Sample(number, tally.mean, text, marked=True))
        shades = view_for(game).side_colours
        lines = tuple(
            Line(str(side + 1), shades[side], tuple(each)) for side, each in enumerate(samples) if each
        )
        return self._plot_of(turns, lines, Axis(0, 1, ticks=((1, "100%"), (0.5, "50%"), (0, "0"))))

    def _plot(self, turns: list[Turn]) -> Plot:
        if len(self._session.game.sides) > 2:
            return self._plot_shares(turns)
        found = (self._sample_after(number, turn) for number, turn in enumerate(turns, 1))
        samples, (first, second) = tuple(filter(None, found)), self._session.game.sides
        furthest = max((abs(each.y) for each in samples), default=1)
        reach = next((each for each in REACHES if each >= furthest), furthest)
        end = reach * ROOM_FOR_MARKS if any(map(self._session.review.mark_of, turns)) else reach
        upright = Axis(-end, end, ticks=((reach, first), (0, "level"), (-reach, second)))
        return self._plot_of(turns, (Line("", colours.SELECTION, samples),), upright)

    def draw(self) -> None:
        canvas, caption = self._ui.canvas, self._caption
        if self._turns:
            title = "Who is ahead" if len(self._session.game.sides) == 2 else "Expected share of wins"
            canvas.text(title, caption.midleft, 13, colours.MUTED, "midleft")
            if self.chart.plot is None:
                words = for_this_keyboard("Shown once a search or a review (Ctrl+R) can tell.")
                canvas.paragraph(words, self.chart.rect.move(0, canvas.px(8)), 12.5, colours.MUTED)
        self.chart.draw(self._ui.pointer)
        if self.chart.plot and not self.chart.sample_at(self._ui.pointer):  # they would hide the read-out
            self._draw_marks(self.chart.plot)

    def _draw_marks(self, plot: Plot) -> None:
        """A review's marks: at the top for the first player, at the bottom for the rest."""
        canvas, review = self._ui.canvas, self._session.review
        marked = [
            (review.judgements[turn].loss if turn in review.judgements else 0, number, turn)
            for number, turn in enumerate(self._turns, 1)
            if review.mark_of(turn)
        ]
        taken: list[Rect] = []
        for _, number, turn in sorted(marked, key=lambda each: -each[0]):
            x, y = self.chart.place_of(number, plot.y.high if turn.before.to_move == FIRST else plot.y.low)
            text = review.mark_of(turn)
            if Rect(x, y, 1, 1).inflate(canvas.px(16), 0).collidelist(taken) < 0:
                taken.append(canvas.pill(text, (x, y), 9.5, colours.PAGE, mark_colour(text), bold=True))
