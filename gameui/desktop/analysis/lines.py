"""The best moves in the position being analysed, each with its score and its line."""

from dataclasses import replace
from typing import NamedTuple

from pygame import Event, Rect

from engines.inspection.best_lines import BestLine
from engines.inspection.snapshot import Line
from gameui.controller.session import Session
from gameui.desktop.analysis.dice import RollDialog
from gameui.desktop.regions import GAP, PANEL_RADIUS, Regions
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.layout.scroll import Scroll
from gameui.render import colours
from gameui.render.boards import view_for
from gameui.render.canvas import Canvas, Point

HEADING_HEIGHT, ROW_HEIGHT, INSET, SCORE_WIDTH, TEXT_SIZE = 36, 26, 8, 88, 14
ROWS = 3  # in view; any more are scrolled to


def make_room_for_lines(canvas: Canvas, regions: Regions) -> tuple[Regions, Rect]:
    """They take the top of the tree's panel or, if that is hidden, of the move list's."""
    panel = regions.tree or regions.moves
    lines = panel.move_to(height=canvas.px(HEADING_HEIGHT + INSET) + ROWS * canvas.px(ROW_HEIGHT))
    used = lines.height + canvas.px(GAP)
    rest = Rect(panel.left, panel.top + used, panel.width, panel.height - used)
    return (replace(regions, tree=rest) if regions.tree else replace(regions, moves=rest)), lines


def score_text(line: BestLine, raw: bool) -> str:
    """A proven result is given in words, and counted in plies, as on the solver's cards."""
    if plies := line.win_in:
        return f"{'win' if plies > 0 else 'loss'} in {abs(plies)}"
    is_draw = line.score and line.score.value == 0 and not (line.score.estimated or line.score.plain)
    return "draw" if is_draw else line.stats.headline(raw) or "no score"


class Word(NamedTuple):
    """One move of a line."""

    name: str
    side: int
    left: int  # from the start of its row
    width: int


class LinesPanel(Part):
    """Pointing at a line draws it on the board. A click plays it, as far as the move that is clicked."""

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, session: Session) -> None:
        self._ui, self._rect, self._session, self._mode, px = ui, rect, session, session.analysis_mode, ui.px
        inner = rect.inflate(-2 * px(INSET), 0)
        row = ButtonRow(layer, Rect(inner.left, rect.top + px(6), inner.width, px(26)), px(6))
        self._dice = None
        if session.game.has_dice:
            self._dice = row.add_right("Dice", self._choose_roll, "Choose the roll", "down")
        self._stop = row.add_right("Stop", self._mode.move_now, "End the search, and keep its lines (M)")
        self._heading = row.free
        area = Rect(inner.left, rect.top + px(HEADING_HEIGHT), inner.width, ROWS * px(ROW_HEIGHT))
        self._scroll = Scroll(lambda: len(self.lines), ROWS)
        self._scroll.rows_per_notch = 1
        top_row = area.move_to(height=px(ROW_HEIGHT))
        self.list = ScrollList(ui, self._scroll, top_row, self._play, area, area.move(px(6), 0))
        self.lines: tuple[BestLine, ...] = ()
        self._position = session.game_tree.position
        self._words: dict[Line, list[Word]] = {}
        self._clicked_at: Point | None = None  # no line is drawn until the mouse has moved from here

    def _choose_roll(self) -> None:
        if before := self._mode.before_roll:
            self._ui.open(RollDialog(self._ui, self._mode, before))

    def words_of(self, line: Line) -> list[Word]:
        """As many as fit. They are kept, since chess's names are slow to work out."""
        if line not in self._words:
            px, position, words = self._ui.px, self._position, self._words.setdefault(line, [])
            left, end = px(SCORE_WIDTH), self.list.row_of(0).width
            for move in line:
                side, position = position.to_move, position.after(move)
                width = self._ui.canvas.width_of(position.last_move_name, TEXT_SIZE, bold=not words) + px(12)
                if words and left + width > end:
                    break
                words.append(Word(position.last_move_name, side, left, min(width, end - left)))
                left += width
        return self._words[line]

    def _pointed_length(self, index: int) -> int | None:
        """How many of a row's moves lead to the one under the mouse, if one is."""
        x = self._ui.pointer[0] - self.list.row_of(index).left
        words = enumerate(self.words_of(self.lines[index].moves), 1)
        return next((length for length, word in words if 0 <= x - word.left < word.width), None)

    def _play(self, index: int) -> None:
        if self._position is self._mode.tree.position:  # or else these lines are a frame out of date
            self._clicked_at = self._ui.pointer
            self._mode.play_line(self.lines[index].moves[: self._pointed_length(index) or 1])

    def handle(self, event: Event) -> bool:
        return self.list.handle(event)

    def update(self, seconds: float) -> bool:
        mode, preview = self._mode, self._session.preview
        if self._position is not mode.tree.position:
            self._position, self._words = mode.tree.position, {}
            self._scroll.go_to(0)
        self.lines = mode.lines
        self._words = {
            each.moves: self._words[each.moves] for each in self.lines if each.moves in self._words
        }
        self._stop.set(visible=self._session.searches.is_running)
        if self._dice:
            self._dice.set(enabled=mode.before_roll is not None)
        index = self.list.hovered
        if index is None or self._ui.top_dialog or self._ui.pointer == self._clicked_at:
            preview.pointed_line = ()
        else:
            preview.pointed_line = self.lines[index].moves[: self._pointed_length(index)]
        return False

    @property
    def heading(self) -> tuple[str, str]:
        position, frame = self._position, self._session.explorer.frame
        if position.is_over:
            return "The game is over here", ""
        title = f"Best for {position.game.sides[position.to_move]}"
        if not (self.lines and frame):
            return title, "searching…" if self._session.searches.is_running else ""
        if depths := frame.snapshot.depths:
            return title, f"depth {depths[-1].depth}{'' if frame.final else ' so far'}"
        if rule := frame.search.rule:
            return f"{frame.search.player.title} would play", rule.name
        if frame.search.statistics.has_means_chart:
            return title, "each with its mean result: a win is 1, and a loss 0"
        return title, "" if frame.final else "so far"

    def draw(self) -> None:
        canvas, px, (title, detail) = self._ui.canvas, self._ui.px, self.heading
        canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        place = self._heading
        right = place.right if self._stop.element.visible else self._stop.rect.right
        at = (place.left + px(8), place.centery)
        left = canvas.text(title, at, 14.5, anchor="midleft", bold=True, width=right - at[0]).right + px(10)
        if right - left > px(30):
            canvas.text(detail, (left, place.centery), 12.5, colours.MUTED, "midleft", width=right - left)
        self.list.draw(self._draw_row, None, colours.CARD, colours.CARD)

    def _draw_row(self, index: int, row: Rect) -> None:
        canvas, px, line = self._ui.canvas, self._ui.px, self.lines[index]
        score = score_text(line, self._session.explorer.raw_values)
        colour, room = colours.TEXT if index else colours.BEST, px(SCORE_WIDTH - 10)
        canvas.text(
            score, (row.left + px(8), row.centery), TEXT_SIZE, colour, "midleft", bold=True, width=room
        )
        pointed = self._pointed_length(index) if index == self.list.hovered else None
        for length, word in enumerate(self.words_of(line.moves), 1):
            place = Rect(row.left + word.left, row.top, word.width, row.height)
            if length == pointed:
                canvas.box(place, colours.HOVER, 6)
            colour = view_for(self._position.game).colour_of(word.side)
            canvas.text(word.name, place.center, TEXT_SIZE, colour, bold=length == 1, width=word.width)
