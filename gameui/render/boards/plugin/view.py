"""The board of any plug-in game: its `show` text, and a button for each move."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate, pairwise

from pygame import Rect, Surface

from engines.errors import PluginError
from engines.model.game import GameDefinition, Position
from engines.rules import CHANCE
from gameui.layout.runs import latest_run
from gameui.render import art, colours
from gameui.render.boards.marks import draw_number
from gameui.render.boards.plugin import buttons as plugin_buttons
from gameui.render.boards.plugin import text as plugin_text
from gameui.render.boards.plugin.buttons import TEXT_SIZE, Keypad, digit_keys, keypad_for
from gameui.render.boards.plugin.text import Grid, grid_of, picture_of
from gameui.render.boards.view import BoardView, KeyBinding, Rating, Scene
from gameui.render.canvas import Canvas, Point

# In points.
LARGEST_TEXT, CARD_TEXT, LARGEST_CARD_TEXT = 44, 10, 12
SMALLEST_MINI, LARGEST_MINI = (54, 26), (140, 100)
LAST_MOVES_HEIGHT, WIDEST = 38, 760
SHARE_FOR_BUTTONS = 0.4  # of the height, at most
ARROWS = {"shift+left": (-1, 0), "shift+right": (1, 0), "shift+up": (0, -1), "shift+down": (0, 1)}


# A failure is remembered like any other answer, so that a plug-in is not made to fail in every frame.


@lru_cache(maxsize=512)
def text_of(position: Position) -> Grid | str:
    """The board, or why it cannot be shown."""
    try:
        return grid_of(position.game.show(position))
    except PluginError as error:
        return str(error)


@lru_cache(maxsize=16)
def names_in(position: Position, is_playable: bool) -> tuple[str, ...] | str:
    """The names of a player's moves, or why there are none. A position that has become playable has some."""
    try:
        moves = () if position.to_move == CHANCE else position.moves
        return tuple(position.game.write_move(position, move) for move in moves)
    except PluginError as error:
        return str(error)


def names_of(scene: Scene) -> tuple[str, ...]:
    names = names_in(scene.position, bool(scene.targets))
    return () if isinstance(names, str) else names


@lru_cache(maxsize=16)
def last_moves_of(position: Position) -> tuple[int, str]:
    """The player who moved last, and their moves as text: "roll → 4, hold"."""
    try:
        side, words = latest_run(position)
    except PluginError:
        return CHANCE, ""  # the buttons of the position before say why
    return side, ", ".join(words)


def numbered_names(scene: Scene) -> list[tuple[int, str]]:
    """The side and the name of each move of the line on show."""
    try:
        return [(side, after.last_move_name) for _, side, after in scene.numbered_line()]
    except PluginError:
        return []


@lru_cache(maxsize=64)
def numbered_disc(number: int, colour: str, size: int) -> Surface:
    canvas = Canvas(art.circle(colour, size).copy(), size / 24)
    canvas.text(str(number), (size / 2, size / 2), 15, colours.text_on(colour), bold=True)
    return canvas.surface


class View(BoardView):
    """A square is a move's place in the game's list of moves, as is the move itself."""

    instruction = "click a button"
    keeps_ratings = False
    takes_turns = False
    side_colours = colours.SideColours(*colours.SIDES)
    branch_colours = colours.branch_colours(*colours.SIDES)

    def __init__(self, game: GameDefinition) -> None:
        start = game.start()
        grid = text if isinstance(text := text_of(start), Grid) else grid_of("")
        size = min(CARD_TEXT, grid.size_within(*LARGEST_MINI))
        self.mini_size = (
            max(SMALLEST_MINI[0], round(grid.columns * plugin_text.CELL_WIDTH * size)),
            max(SMALLEST_MINI[1], round(grid.rows * plugin_text.CELL_HEIGHT * size) + 4),
        )
        self._first_grid, self._first_names = grid, names_of(Scene(start))
        self._scale = 1.0
        self._keypad: Keypad | None = None  # as last drawn
        self._position = start  # the last that a person could move in
        self._top_row = 0
        self._cursor: int | None = None  # the button that the keyboard is on
        self._hint: int | None = None  # that has been scrolled into view

    @property
    def own_state(self) -> object:
        return self._top_row, self._cursor

    def animation_seconds(self, scene: Scene) -> float:
        return 0.3

    def token(self, side: int, size: int) -> Surface:
        return numbered_disc(side + 1, self.branch_colours[side], size)

    def mini(self, position: Position, size: tuple[int, int], flipped: bool = False) -> Surface:
        if isinstance(grid := text_of(position), str):
            return picture_of(grid_of("!"), size[1] / 2, colours.ERROR)
        return self._picture(grid, size, LARGEST_CARD_TEXT * size[0] / self.mini_size[0])

    def _picture(self, grid: Grid, room: tuple[int, int], largest: float) -> Surface:
        """Text keeps the size and place it had at the start, so that a board does not jump as it empties."""
        first = self._first_grid
        grid = Grid(grid.cells, max(grid.columns, first.columns), max(grid.rows, first.rows))
        return picture_of(grid, min(largest, grid.size_within(*room)))

    def square_at(self, area: Rect, scene: Scene, point: Point) -> int | None:
        buttons = self._buttons(self._lay_out(area, scene)[2], scene)
        return next((index for index, rect in buttons.items() if rect.collidepoint(point)), None)

    def scroll(self, notches: int) -> None:
        if self._keypad:
            self._top_row = min(max(self._top_row - notches, 0), self._keypad.hidden_rows)

    def shortcuts(self, scene: Callable[[], Scene], click: Callable[[int], None]) -> list[KeyBinding]:
        def press(square: int | None) -> None:
            if square in scene().targets and square is not None:
                click(square)

        def type_digit(digit: str) -> None:
            press(digit_keys(names_of(scene())).get(digit))

        digits = {digit: partial(type_digit, digit) for digit in "0" + plugin_buttons.DIGITS}
        arrows = {key: partial(self._move_cursor, *step) for key, step in ARROWS.items()}
        return [
            ("1 – 9", "Press the button with that number", digits),
            ("Shift+Arrows", "Walk through the buttons", arrows),
            ("Shift+Enter", "Press that button", {"shift+enter": lambda: press(self._cursor)}),
        ]

    def _move_cursor(self, across: int, down: int) -> None:
        if keypad := self._keypad:
            first = self._top_row * keypad.across
            wanted = first if self._cursor is None else self._cursor + across + down * keypad.across
            self._cursor = min(max(wanted, 0), keypad.count - 1)
            self._bring_into_view(keypad, self._cursor)

    def _bring_into_view(self, keypad: Keypad, square: int) -> None:
        row = square // keypad.across
        self._top_row = min(max(self._top_row, row - keypad.rows_shown + 1), row)

    def _follow(self, scene: Scene) -> None:
        if scene.targets and scene.position is not self._position:
            self._position, self._top_row, self._hint = scene.position, 0, None
            self._cursor = None if self._cursor is None else 0

    def _buttons(self, keypad: Keypad, scene: Scene) -> dict[int, Rect]:
        return keypad.buttons(self._top_row_for(keypad, scene))

    def _top_row_for(self, keypad: Keypad, scene: Scene) -> int:
        return min(self._top_row, keypad.hidden_rows) if scene.position is self._position else 0

    def _lay_out(self, area: Rect, scene: Scene) -> tuple[Rect, Rect, Keypad]:
        """The places of the text, of the line about the last moves, and of the buttons."""
        scale, names = self._scale, names_of(scene)
        area = area.inflate(min(0, round(WIDEST * scale) - area.width), 0)
        room = Rect(area.topleft, (area.width, area.height * SHARE_FOR_BUTTONS))
        room.height = max(keypad_for(each, room, scale).rect.height for each in (names, self._first_names))
        room.bottom = area.bottom
        last_moves = Rect(
            area.left, room.top - LAST_MOVES_HEIGHT * scale, area.width, LAST_MOVES_HEIGHT * scale
        )
        text = Rect(area.topleft, (area.width, last_moves.top - area.top)).inflate(-20 * scale, 0)
        return text, last_moves, keypad_for(names, room, scale)

    def draw(self, canvas: Canvas, area: Rect, scene: Scene) -> None:
        self._scale = canvas.scale
        self._follow(scene)
        text, last_moves, keypad = self._lay_out(area, scene)
        self._keypad = keypad if scene.targets else None
        if scene.hint is not None and scene.hint != self._hint:
            self._hint = scene.hint
            self._bring_into_view(keypad, scene.hint)

        canvas.box(text, colours.PAGE, 10)
        inner = text.inflate(-canvas.px(28), -canvas.px(20))
        if isinstance(grid := text_of(scene.position), str):
            canvas.alert(grid, inner.move(0, inner.height // 3))
        else:
            canvas.put(self._picture(grid, inner.size, canvas.px(LARGEST_TEXT)), text.center)
        if line := numbered_names(scene):
            self._draw_line(canvas, last_moves, line)
        else:
            self._draw_last_moves(canvas, last_moves, scene)
        if isinstance(names := names_in(scene.position, bool(scene.targets)), str):
            canvas.alert(names, last_moves.move(0, canvas.px(6)))
        else:
            self._draw_buttons(canvas, keypad, scene, names)

    def _draw_line(self, canvas: Canvas, rect: Rect, line: list[tuple[int, str]]) -> None:
        """A text board has no places for moves, so they are numbered under it, as many as fit."""
        disc, gap = canvas.px(24), canvas.px(12)
        ends = accumulate(disc + canvas.width_of(name, TEXT_SIZE) + gap for _, name in line)
        edges = [0, *([end for end in ends if end <= rect.width] or [rect.width])]
        left = rect.centerx - (edges[-1] - gap) // 2
        for number, ((side, name), (start, end)) in enumerate(zip(line, pairwise(edges), strict=False), 1):
            draw_number(canvas, number, (left + start + canvas.px(10), rect.centery))
            at, room = (left + start + disc, rect.centery), end - start - disc - gap
            canvas.text(name, at, TEXT_SIZE, self.side_colours[side], "midleft", width=room)

    def _draw_last_moves(self, canvas: Canvas, rect: Rect, scene: Scene) -> None:
        side, words = last_moves_of(scene.position)
        who = "" if side == CHANCE else f"{scene.position.game.sides[side]}: "
        before = canvas.width_of(who, TEXT_SIZE, bold=True)
        room = rect.width - before
        while canvas.width_of(words, TEXT_SIZE) > room and ", " in words:
            words = "… " + words.partition(", ")[2]  # the latest moves matter most
        left = rect.centerx - (before + min(room, canvas.width_of(words, TEXT_SIZE))) // 2
        canvas.text(who, (left, rect.centery), TEXT_SIZE, self.side_colours[side], "midleft", bold=True)
        colour = colours.mix(colours.PANEL, colours.TEXT, round(scene.progress, 1))
        canvas.text(words, (left + before, rect.centery), TEXT_SIZE, colour, "midleft", width=room)

    def _draw_buttons(self, canvas: Canvas, keypad: Keypad, scene: Scene, names: tuple[str, ...]) -> None:
        ratings = {rating.move: rating for rating in scene.ratings}
        keys = {index: key for key, index in digit_keys(names).items() if key != names[index]}
        buttons = self._buttons(keypad, scene)
        for index, rect in buttons.items():
            self._draw_button(canvas, rect, scene, index, names[index], ratings.get(index))
            if index in keys and scene.targets and index not in ratings:
                corner = (rect.left + canvas.px(5), rect.top + canvas.px(2))
                canvas.text(keys[index], corner, 10, colours.MUTED, "topleft")
        if keypad.hidden_rows:
            canvas.scroll_bar(keypad.rect, self._top_row_for(keypad, scene) / keypad.hidden_rows)
        if scene.hovered in buttons and scene.hovered is not None:
            self._draw_whole_name(canvas, keypad.rect, buttons[scene.hovered], names[scene.hovered])

    def _draw_button(
        self, canvas: Canvas, rect: Rect, scene: Scene, index: int, name: str, rating: Rating | None
    ) -> None:
        is_live, is_hint = index in scene.targets, index == scene.hint
        background = colours.LINE if index == scene.hovered else colours.HOVER if is_live else colours.CARD
        is_best = rating is not None and rating.best
        canvas.box(rect, colours.BEST if is_hint else background, 7, colours.BEST if is_best else None, 2)
        if is_live and index == self._cursor:
            canvas.frame(rect.inflate(canvas.px(4), canvas.px(4)), colours.SELECTION, 9, 2)
        text_colour = colours.PAGE if is_hint else colours.TEXT if is_live or rating else colours.MUTED
        room, lift = rect.width - canvas.px(10), canvas.px(7) if rating else 0
        canvas.text(
            name, (rect.centerx, rect.centery - lift), TEXT_SIZE, text_colour, bold=is_best, width=room
        )
        if rating:
            text_colour = colours.PAGE if is_hint else colours.BEST if is_best else colours.MUTED
            size = canvas.fitting_size(rating.label, 11.5, room, is_best)
            canvas.text(
                rating.label, (rect.centerx, rect.centery + canvas.px(8)), size, text_colour, bold=is_best
            )

    def _draw_whole_name(self, canvas: Canvas, within: Rect, button: Rect, name: str) -> None:
        if (width := canvas.width_of(name, TEXT_SIZE)) > button.width - canvas.px(10):
            tip = Rect(within.left, 0, within.width, canvas.px(20) * min(4, 1 + width // within.width))
            tip.bottom = button.top - canvas.px(12)
            canvas.box(tip.inflate(canvas.px(12), canvas.px(12)), colours.PAGE, 6, colours.LINE)
            canvas.paragraph(name, tip, 13)
