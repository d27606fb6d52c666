"""The panel beside the board: the palette, the game's own options, and Clear, Start position and Undo."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from engines.model.editing import Piece
from gameui.controller.setup.position_setup import PositionSetup
from gameui.desktop.toolkit.rows import cells_of
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Button, Layer
from gameui.render import art, colours
from gameui.render.boards import squares
from gameui.render.boards.view import EditableBoardView

ROW, GAP, SECTION_GAP, TITLE_WIDTH, COLUMNS = 30, 6, 14, 128, 7
PIECE_KEYS, ERASER_KEY = "123456qwerty", "0"  # they lie on the keyboard as the palette does on the screen
ERASER = (
    '<g transform="rotate(-40 50 50)" stroke="#1d222d" stroke-width="5" stroke-linejoin="round">'
    '<rect x="12" y="32" width="76" height="36" rx="7" fill="#f6f1e7"/>'
    '<path d="M42 32H81a7 7 0 0 1 7 7V61a7 7 0 0 1 -7 7H42Z" fill="#ee8f9d"/></g>'
)


class Tools:
    def __init__(
        self, ui: Ui, layer: Layer, rect: Rect, work: PositionSetup, view: EditableBoardView
    ) -> None:
        self._ui, self._layer, self._work, self._view = ui, layer, work, view
        self.free = rect.copy()  # rows are taken from its top
        self.keys: dict[str, Callable[[], None]] = {}
        self._titles: dict[str, Rect] = {}
        self._add_palette()
        self._add_commands()
        self.options = {title: self._add_options(title) for title in work.editor.options(work.draft)}

    def _row(self, height: int, gap: float = GAP) -> Rect:
        row = Rect(self.free.topleft, (self.free.width, height))
        self.free.height -= height + self._ui.px(gap)
        self.free.top += height + self._ui.px(gap)
        return row

    def _add_palette(self) -> None:
        work, gap = self._work, self._ui.px(GAP)
        size, per_row = (self.free.width + gap) // COLUMNS - gap, COLUMNS - 1
        rows = [cells_of(self._row(size), COLUMNS, gap) for _ in range(0, len(work.editor.palette), per_row)]
        self.brushes: dict[Piece | None, tuple[Button, str]] = {}
        for index, (piece, name) in enumerate(work.editor.palette.items()):
            self._add_brush(piece, name, PIECE_KEYS[index], rows[index // per_row][index % per_row])
        self._add_brush(None, "Eraser", ERASER_KEY, rows[0][min(len(work.editor.palette), per_row)])

    def _add_brush(self, piece: Piece | None, name: str, key: str, place: Rect) -> None:
        self.keys[key] = partial(self._work.choose, piece)
        self.brushes[piece] = self._layer.button(place, "", self.keys[key], f"{name} ({key.upper()})"), key

    def _add_commands(self) -> None:
        work, layer, px = self._work, self._layer, self._ui.px
        self._row(0)
        first, second, third = cells_of(self._row(px(ROW), SECTION_GAP), 3, px(GAP))
        layer.button(first, "Clear", work.clear, "Take everything off the board (C)")
        layer.button(second, "Start position", work.reset, "The pieces as a game begins (S)")
        back, forth = cells_of(third, 2, px(GAP))
        self._undo = layer.button(back, "Undo", work.undo, "Take back the last change (Ctrl+Z)")
        self._redo = layer.button(forth, "Redo", work.redo, "Make it again (Ctrl+Y)")
        self.keys |= {"c": work.clear, "s": work.reset, "ctrl+z": work.undo}
        self.keys |= dict.fromkeys(("ctrl+y", "ctrl+shift+z"), work.redo)

    def _add_options(self, title: str) -> list[Button]:
        px, options = self._ui.px, self._work.editor.options(self._work.draft)[title]
        self._titles[title] = row = self._row(px(ROW))
        cells = cells_of(row.move(px(TITLE_WIDTH), 0).clip(row), len(options), px(4))
        return [
            self._layer.button(cell, option.label, partial(self._choose, title, index), option.tip)
            for index, (cell, option) in enumerate(zip(cells, options, strict=True))
        ]

    def _choose(self, title: str, index: int) -> None:
        if outcome := self._work.editor.options(self._work.draft)[title][index].outcome:
            self._work.change_to(outcome)

    def update(self) -> None:
        work = self._work
        self._undo.set(enabled=work.can_undo)
        self._redo.set(enabled=work.can_redo)
        for title, options in work.editor.options(work.draft).items():
            for button, option in zip(self.options[title], options, strict=True):
                button.set(enabled=option.outcome is not None, lit=option.is_on)

    def draw(self) -> None:
        """Draw over the buttons, on the board's own colours so that every piece shows in any theme."""
        canvas, px = self._ui.canvas, self._ui.px
        for title, row in self._titles.items():
            canvas.text(title, row.midleft, 13.5, colours.MUTED, "midleft", width=px(TITLE_WIDTH - 4))
        for piece, (button, key) in self.brushes.items():
            rect, is_chosen = button.rect, piece == self._work.brush
            background = colours.mix(squares.DARK, squares.LIGHT, 0.85 if is_chosen else 0.2)
            canvas.box(rect, background, 7, colours.SELECTION if is_chosen else None, 3.5)
            size = round(rect.width * 0.72)
            canvas.put(
                self._view.draft_piece(piece, size) if piece else art.sprite(ERASER, size), rect.center
            )
            corner = (rect.left + px(5), rect.top + px(3))
            canvas.text(key.upper(), corner, 10, colours.FIXED.PAGE, "topleft", bold=True)
