"""The chart under the move list: how the game has stood, always from the first player's side."""

from weakref import WeakKeyDictionary

from pygame import Event, Rect

from engines.errors import PluginError
from engines.inspection.chart import Axis, Sample
from engines.inspection.score import BOUND_SIGNS, Bound
from engines.model.game_tree import Turn
from engines.rules import FIRST
from engines.teaching.advantage import default_evaluation, static_value
from gameui.controller.play.past_searches import decision_of, expected_value
from gameui.controller.session import Session
from gameui.desktop.play.review_marks import mark_colour
from gameui.desktop.toolkit.chart import Chart, Line, Plot, mark
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import is_click
from gameui.render import colours
from gameui.render.boards import view_for

CAPTION_HEIGHT, TEXT_SIZE = 20, 11.5
FEWEST_TURNS = 8  # that the chart has room for
REACHES = (0.25, 0.5, 1)  # of the upright axis, each way


def signed(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−") if round(value, 2) else "0.00"


class GameChart(Part):
    """A sample's x is the number of turns played."""

    def __init__(self, ui: Ui, rect: Rect, session: Session) -> None:
        self._ui, self._session = ui, session
        self._caption = Rect(rect.topleft, (rect.width, ui.px(CAPTION_HEIGHT)))
        place = Rect(self._caption.bottomleft, (rect.width, rect.height - self._caption.height))
        self.chart = Chart(ui.canvas, place)
        self._standings: WeakKeyDictionary[Turn, float | None] = WeakKeyDictionary()
        self._plotted: object = None

    def handle(self, event: Event) -> bool:
        found = self.chart.sample_at(self._ui.pointer) if is_click(event) else None
        if found and found[1].x <= len(turns := self._session.game_tree.turns):
            self._session.mode.look_back(turns[round(found[1].x) - 1])
        return found is not None

    def update(self, seconds: float) -> bool:
        session = self._session
        if (state := (session.game, session.game_tree.turns, session.game_tree.cursor.turn)) != self._plotted:
            self._plotted, self.chart.plot = state, self._plot(session.game_tree.turns)
        return False

    def _standing_after(self, turn: Turn) -> float | None:
        if turn not in self._standings:
            try:
                self._standings[turn] = static_value(turn.after)
            except PluginError as error:
                self._standings[turn] = None
                self._session.notices.report(error)
        return self._standings[turn]

    def _plot_of(self, turns: list[Turn], lines: tuple[Line, ...], upright: Axis) -> Plot:
        looked_at, across = (
            self._session.game_tree.cursor.turn,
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
        session, evaluations, verdicts = self._session, [], []
        for number, turn in enumerate(turns, 1):
            value, judged = self._standing_after(turn), expected_value(turn)
            words = [] if value is None else [f"evaluation {signed(value)}"]
            words += [f"search {BOUND_SIGNS[judged[1]]}{signed(judged[0])}"] if judged else []
            text = f"After {turn.name}: {turn.after.verdict if turn.after.is_over else ', '.join(words)}"
            if value is not None:
                evaluations.append(Sample(number, value, text, marked=turn.after.is_over or len(turns) == 1))
            if judged:
                verdicts.append(Sample(number, judged[0], text, judged[1], marked=True))
        first, second = session.game.sides
        furthest = max((abs(each.y) for each in (*evaluations, *verdicts)), default=1)
        reach = next((each for each in REACHES if each >= furthest), furthest)
        return self._plot_of(
            turns,
            (Line("", colours.BEST, tuple(verdicts), width=0), Line("", colours.TEXT, tuple(evaluations))),
            Axis(
                -reach,
                reach,
                ticks=((reach, f"{first} +{reach:g}"), (0, "0"), (-reach, f"{second} −{reach:g}")),
            ),
        )

    def draw(self) -> None:
        canvas, caption = self._ui.canvas, self._caption
        canvas.text("Who is ahead", caption.midleft, 12.5, colours.MUTED, "midleft")
        if len(self._session.game.sides) > 2:
            canvas.text("each AI's share of wins", caption.midright, TEXT_SIZE, colours.MUTED, "midright")
        else:
            self._draw_key()
        self.chart.draw(self._ui.pointer)
        if self.chart.plot and not self.chart.sample_at(self._ui.pointer):  # they would hide the read-out
            self._draw_marks(self.chart.plot)

    def _draw_marks(self, plot: Plot) -> None:
        """A review's marks: at the top for the first player, at the bottom for the rest."""
        canvas, review = self._ui.canvas, self._session.review
        marked = [
            (review.judgements[turn].loss, number, turn)
            for number, turn in enumerate(self._session.game_tree.turns, 1)
            if review.mark_of(turn)
        ]
        taken: list[Rect] = []
        for _, number, turn in sorted(marked, key=lambda each: -each[0]):
            x, y = self.chart.place_of(number, plot.y.high if turn.before.to_move == FIRST else plot.y.low)
            text = review.mark_of(turn)
            if Rect(x, y, 1, 1).inflate(canvas.px(16), 0).collidelist(taken) < 0:
                taken.append(canvas.pill(text, (x, y), 9.5, colours.PAGE, mark_colour(text), bold=True))

    def _draw_key(self) -> None:
        canvas, px, caption, game = self._ui.canvas, self._ui.px, self._caption, self._session.game
        words = canvas.text("AI's search", caption.midright, TEXT_SIZE, colours.MUTED, "midright")
        key = canvas.put(mark(Bound.EXACT, colours.BEST, px(10)), (words.left - px(8), words.centery))
        name = "evaluation" if default_evaluation(game) else "result"
        words = canvas.text(name, (key.left - px(10), key.centery), TEXT_SIZE, colours.MUTED, "midright")
        if default_evaluation(game):
            canvas.fill(Rect(words.left - px(17), words.centery - 1, px(12), max(1, px(2))), colours.TEXT)
        else:
            canvas.put(mark(Bound.EXACT, colours.TEXT, px(10)), (words.left - px(8), words.centery))
