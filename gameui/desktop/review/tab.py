"""The Review tab: each move of the game, judged by the solver or by a search."""

from functools import partial
from itertools import accumulate

from pygame import Event, Rect

from engines.inspection.words import count_of
from engines.model.game_tree import Cursor, Stage, Turn
from engines.teaching.review.judging import EFFORTS, MARKS, Grade, Summary, is_forced
from engines.teaching.review.words import SOLVER_SCALE, budget, scale, sentence, turning_point_sentence
from gameui.controller.session import Session
from gameui.desktop.explorer.tab import Tab, TabContext
from gameui.desktop.play.review_marks import go_to_next_mark, mark_colour, walking_keys
from gameui.desktop.review.move_list import ReviewList
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.rows import ButtonRow, Heading
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.render import colours
from gameui.render.boards import view_for

ROW_HEIGHT, SUMMARY_ROW, VERDICT_HEIGHT, NOTE_HEIGHT = 30, 22, 112, 20
MAX_SIDES = 4  # in the summary at once
COUNTED = {
    Grade.BEST: "Best",
    Grade.GOOD: "Good",
    Grade.INACCURACY: "Inaccuracies",
    Grade.MISTAKE: "Mistakes",
    Grade.BLUNDER: "Blunders",
    Grade.MISSED_WIN: "Missed wins",
}
SOLVER_GRADES = (Grade.BEST, Grade.GOOD, Grade.BLUNDER)
SIDE_WIDTH, LEAST_GAP = 76, 10  # points, in the summary: for a side's name, and between two headings


class ReviewTab(Tab):
    name, tip = "Review", "Every move of the game, judged"

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        super().__init__(ui, layer, rect, heading, context)
        session = context.session
        self._review, self._to_tree = session.review, partial(context.choose_tab, "Map")
        px, self._rect = ui.px, rect
        self._run = heading.button("Resume", self._start_or_stop, "Stop the review, or go on with it (S)")

        row = ButtonRow(layer, Rect(rect.left, rect.top + px(4), rect.width, px(ROW_HEIGHT)), px(6))
        self._efforts = {
            effort: row.add_left(
                effort.name,
                partial(self._review.set_effort, effort),
                f"Search {budget(session.game, effort)} (D)",
            )
            for effort in (() if self._review.uses_solver else EFFORTS)
        }
        self._to_turning_point = (
            row.add_right("Go there", self._go_to_turning_point, "Show the move that decided the result (W)")
            if self._review.uses_solver
            else None
        )
        self._progress = row.free
        sides = min(len(session.game.sides), MAX_SIDES)
        self._summary = Rect(rect.left, self._progress.bottom + px(10), rect.width, 0)
        self._summary.height = (sides + 1) * px(SUMMARY_ROW) + px(12)
        self._verdict = Rect(rect.left, 0, rect.width, px(VERDICT_HEIGHT))
        self._verdict.bottom = rect.bottom - px(NOTE_HEIGHT)
        top = self._summary.bottom + px(6)
        self.moves = ReviewList(
            ui, Rect(rect.left, top, rect.width, self._verdict.top - px(4) - top), session
        )

        corner = Rect(self._verdict.left + px(14), self._verdict.top + px(6), rect.width - px(22), px(36))
        self._title = title = Heading(ui, layer, corner)
        self._tree = title.button("Show tree", self._show_tree, "The search that judges this move (Enter)")
        self._next = title.button(
            "Next mistake", partial(go_to_next_mark, self._session), "The next marked move (J)"
        )
        self._summaries: list[Summary] = []
        self.sentence = self.conclusion = ""  # on the move at the cursor, and on the whole game
        self._turning_point: Turn | None = None
        self._worded_for: object = None

    @classmethod
    def is_offered(cls, session: Session) -> bool:
        return session.review.is_possible and not session.is_analysing

    @property
    def titles(self) -> tuple[str, str]:
        judge = "the solver" if self._review.uses_solver else "a search"
        if self._is_saved:
            return "Saved review", f"made earlier, by {judge}"
        return "Review of the game", f"judged by {judge}"

    @property
    def _is_saved(self) -> bool:
        turns = self._session.game_tree.turns
        return bool(turns) and all(turn in self._review.restored for turn in turns)

    def shortcuts(self) -> list[Shortcut]:
        return [
            *walking_keys(self._session),
            Shortcut("S", "Stop or resume the review", {"s": self._start_or_stop}),
            Shortcut("W", "Go to the move that decided the result", {"w": self._go_to_turning_point})
            if self._review.uses_solver
            else Shortcut("D", "How hard to search", {"d": self._next_effort}),
            Shortcut("Enter", "Show the tree that judges the move", {"enter": self._show_tree}),
        ]

    def _start_or_stop(self) -> None:
        if self._review.is_running:
            self._review.stop()
        else:
            self._review.start()

    def _go_to_turning_point(self) -> None:
        if turn := self._review.turning_point:
            self._session.mode.go_to(self._review.walk.at(turn))

    def _next_effort(self) -> None:
        self._review.set_effort(EFFORTS[(EFFORTS.index(self._review.effort) + 1) % len(EFFORTS)])

    @property
    def _turn(self) -> Turn | None:
        return self._review.walk.turn if self._review.is_possible else None

    def _show_tree(self) -> None:
        if self._turn and not is_forced(self._turn):
            self._session.mode.go_to(Cursor(self._turn, Stage.BEFORE_MOVE))
            self._review.show_tree(self._turn)
            self._to_tree()

    def handle(self, event: Event) -> bool:
        return self._review.is_possible and self.moves.handle(event)

    def update(self, seconds: float) -> bool:
        review, turn, turns = self._review, self._turn, self._session.game_tree.turns
        if not review.is_possible:
            self._to_tree()
        review.start_unless_stopped()
        self._run.label = "Stop" if review.is_running else "Resume"
        self._run.set(visible=review.is_possible and bool(review.unjudged))
        for effort, button in self._efforts.items():
            button.set(visible=turn is not None, lit=effort is review.effort)
        self._tree.set(visible=turn is not None, enabled=turn is not None and not is_forced(turn))
        self._next.set(visible=turn is not None, enabled=any(map(review.mark_of, turns)))
        moving = self.moves.update(seconds)
        if (state := (turns, turn, review.changes)) != self._worded_for:
            self._worded_for, self._turning_point = state, review.turning_point
            self.conclusion = self._conclusion()
            self._summaries = [review.summary(side) for side in range(len(self._session.game.sides))]
            judgement = review.judgements.get(turn) if turn else None
            self.sentence = sentence(turn, judgement) if turn and judgement else "It has not been judged yet."
            if turn and judgement and turn in review.restored:
                self.sentence += " (From the saved review.)"
            elif review.uses_solver and judgement and not judgement.truth and judgement.played:
                self.sentence += " In slow mode the solver cannot finish this position."
        if self._to_turning_point:
            self._to_turning_point.set(visible=self._turning_point is not None)
        return moving or not review.is_possible

    def _conclusion(self) -> str:
        if turn := self._turning_point:
            number = self.moves.numbers[turn].rstrip(".…")
            return turning_point_sentence(turn, self._review.judgements[turn], number)
        return "No move changed the result that perfect play gives." if self._review.is_exact else ""

    def draw(self) -> None:
        canvas, game = self._ui.canvas, self._session.game
        if (turn := self._turn) is None:
            return  # the tab is about to close
        self._draw_progress()
        self._draw_summary(turn)
        self.moves.draw()
        self._draw_verdict(turn)
        note = SOLVER_SCALE if self._is_all_by_solver else scale(game)
        size = canvas.fitting_size(note, 11.5, self._rect.width)
        canvas.text(note, self._rect.bottomleft, size, colours.MUTED, "bottomleft")

    @property
    def _is_all_by_solver(self) -> bool:
        """Of the judgements so far."""
        judgements = filter(None, map(self._review.judgements.get, self._session.game_tree.turns))
        return self._review.uses_solver and all(each.truth or not each.played for each in judgements)

    def _progress_words(self, done: int, total: int) -> str:
        review = self._review
        if done == total:
            return f"{count_of(total, 'move')} judged"
        if not review.is_running:
            return f"Stopped at {done} of {total}"
        if review.must_wait:
            return "Waiting for the game's own search to end"
        if review.uses_solver and review.is_uncompiled:
            return "Compiling the solver, which happens only once"
        return f"Judging move {done + 1} of {total}" + (
            ", in slow mode for now" if review.is_uncompiled else ""
        )

    def _draw_progress(self) -> None:
        canvas, px, total = self._ui.canvas, self._ui.px, len(self._session.game_tree.turns)
        done, place = total - len(self._review.unjudged), self._progress.inflate(-px(12), 0).move(px(6), 0)
        if self.conclusion:
            place = self._progress.inflate(0, px(10))
            size = canvas.size_to_hold(self.conclusion, place, 14)
            is_one_line = canvas.width_of(self.conclusion, size) <= place.width
            canvas.paragraph(self.conclusion, place.move(0, px(10 if is_one_line else 1)), size)
            return
        words = self._progress_words(done, total)
        canvas.text(words, (place.left, place.top + px(9)), 12.5, colours.MUTED, "midleft", width=place.width)
        bar = Rect(place.left, place.bottom - px(7), place.width, px(4))
        canvas.box(bar, colours.LINE, 2)
        canvas.box(Rect(bar.topleft, (bar.width * done // total, bar.height)), colours.SELECTION, 2)

    def _summary_columns(self, grades: list[Grade], left: int, right: int) -> tuple[list[str], list[float]]:
        """Their headings, with each grade's mark if there is room, and their middles."""
        with_marks = [f"{COUNTED[grade]} {MARKS.get(grade, '')}".strip() for grade in grades]
        for names in (with_marks, [COUNTED[grade] for grade in grades]):
            headings = [*names, "Mean loss"]
            widths = [self._ui.canvas.width_of(each, 11.5) for each in headings]
            if (gap := (right - left - sum(widths)) / len(widths)) >= self._ui.px(LEAST_GAP):
                break
        ends = accumulate(width + gap for width in widths)
        return headings, [left + end - width / 2 for end, width in zip(ends, widths, strict=True)]

    def _draw_summary(self, turn: Turn) -> None:
        canvas, px, game = self._ui.canvas, self._ui.px, self._session.game
        canvas.box(self._summary, colours.PAGE, 8)
        inner, pitch = self._summary.inflate(-px(24), -px(12)), px(SUMMARY_ROW)
        grades, y = list(SOLVER_GRADES if self._is_all_by_solver else COUNTED), inner.top + pitch // 2
        headings, columns = self._summary_columns(grades, inner.left + px(SIDE_WIDTH), inner.right)
        for x, heading in zip(columns, headings, strict=True):
            canvas.text(heading, (x, y), 11.5, colours.MUTED)
        first = turn.before.to_move // MAX_SIDES * MAX_SIDES  # among many players, those around the mover
        for side, summary in list(enumerate(self._summaries))[first : first + MAX_SIDES]:
            y += pitch
            token = canvas.put(view_for(game).token(side, px(14)), (inner.left, y), "midleft")
            canvas.text(
                game.sides[side], (token.right + px(7), y), 13.5, anchor="midleft", width=px(SIDE_WIDTH - 14)
            )
            for x, grade in zip(columns, grades, strict=False):
                count = summary.counts[grade]
                colour = colours.TEXT if grade not in MARKS else mark_colour(MARKS[grade])
                canvas.text(str(count), (x, y), 13.5, colour if count else colours.MUTED, bold=count > 0)
            canvas.text(f"{summary.mean_loss:.1%}" if summary.choices else "–", (columns[-1], y), 13.5)

    def _draw_verdict(self, turn: Turn) -> None:
        canvas, px, box, review = self._ui.canvas, self._ui.px, self._verdict, self._review
        canvas.box(box, colours.PAGE, 8)
        judgement, place = review.judgements.get(turn), self._title.rect
        title = f"{self._session.game.sides[turn.before.to_move]} played {turn.label}"
        title += f" {judgement.mark}".rstrip() + f" · {judgement.grade.value}" if judgement else ""
        colour = mark_colour(judgement.mark) if judgement and judgement.mark else colours.TEXT
        canvas.text(title, place.midleft, 15, colour, "midleft", bold=True, width=place.width)
        words = Rect(place.left, place.bottom + px(4), box.width - px(28), box.bottom - place.bottom - px(8))
        text = review.error or self.sentence
        colour = colours.ERROR if review.error else colours.TEXT
        canvas.paragraph(text, words, canvas.size_to_hold(text, words, 14), colour)
