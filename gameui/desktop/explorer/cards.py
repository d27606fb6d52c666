"""One node, drawn as a card: its move, a small board and its score."""

from pygame import Rect, Surface

from engines.players.search import Search
from engines.position import Position
from engines.rules import CHANCE
from engines.snapshot import Node, Status
from gameui.desktop import art, colours
from gameui.desktop.boards import view_for
from gameui.desktop.canvas import Canvas
from gameui.tree_layout import Slot

# In points, at a zoom of 1.
MARGIN, MOVE_HEIGHT, SCORE_HEIGHT, TALLY_HEIGHT, BADGE_HEIGHT = 9, 21, 26, 14, 17
GAP_ACROSS, GAP_DOWN = 12, 44
SMALLEST_WITH_TEXT, SMALLEST_CARD = 0.55, 0.3  # zooms
CACHED_PIXELS = 6_000_000
GHOST_WORDS = {Status.PRUNED: "pruned", Status.SKIPPED: "skipped", Status.WAITING: "not yet"}


class Cards:
    """Draws the cards of one search."""

    def __init__(self, search: Search) -> None:
        self.view = view_for(search.position.game)
        self.raw_values = False
        self._has_tallies = search.counts_trials
        self.size = (
            self.view.mini_size[0] + 2 * MARGIN,
            MOVE_HEIGHT + self.view.mini_size[1] + SCORE_HEIGHT + TALLY_HEIGHT * self._has_tallies,
        )
        self.cell = (self.size[0] + GAP_ACROSS, self.size[1] + GAP_DOWN)
        self._minis: dict[object, Surface] = {}

    def draw(
        self, canvas: Canvas, rect: Rect, slot: Slot, zoom: float, selected: bool, hovered: bool
    ) -> None:
        """`canvas` is already scaled by `zoom`."""
        node = slot.node
        if slot.hidden:
            canvas.box(rect, colours.HOVER if hovered else colours.PANEL, 8, colours.LINE)
            canvas.text(f"+{slot.hidden}", (rect.centerx, rect.centery - canvas.px(9)), 17, bold=True)
            canvas.text("more", (rect.centerx, rect.centery + canvas.px(11)), 13, colours.MUTED)
            return
        ground = colours.HOVER if hovered else colours.PANEL if node.is_ghost else colours.CARD
        if selected:
            canvas.box(rect.inflate(canvas.px(7), canvas.px(7)), colours.PANEL, 11, colours.SELECTION, 2)
        border = border_colour(node)
        canvas.box(rect, ground, 8, border, 1 if border == colours.LINE else 2)

        width, height = (canvas.px(side) for side in self.view.mini_size)
        middle = rect.top + canvas.px(MOVE_HEIGHT) + height / 2
        if zoom < SMALLEST_WITH_TEXT:
            canvas.put(self._mini(node.position, (width, height), node.is_ghost), rect.center)
            return
        canvas.put(self._mini(node.position, (width, height), node.is_ghost), (rect.centerx, middle))
        name = node.position.last_move_name if node.path else "root"
        self._line(
            canvas, name, rect, MOVE_HEIGHT / 2 + 1, 12.5, colours.MUTED if node.is_ghost else colours.TEXT
        )
        self._draw_result(canvas, rect, node)

    def _draw_result(self, canvas: Canvas, rect: Rect, node: Node) -> None:
        first = MOVE_HEIGHT + self.view.mini_size[1] + SCORE_HEIGHT / 2
        second = first + 16
        previous = node.position.previous
        if node.is_ghost:
            self._line(canvas, GHOST_WORDS[node.status], rect, first, 12, colours.MUTED)
        elif node.tally and (not node.path or previous is None or previous.to_move == CHANCE):
            self._line(canvas, f"{node.tally.visits:,}", rect, first, 15, colours.TEXT, bold=True)
            self._line(canvas, "visits", rect, second, 11.5, colours.MUTED)
        elif node.tally and previous:
            colour = self.view.side_colours[previous.to_move]
            self._line(canvas, f"{node.tally.mean:.2f}", rect, first, 15, colour, bold=True)
            self._line(canvas, node.tally.text(), rect, second, 11.5, colours.MUTED)
        elif node.score:
            colour = colours.TEXT if node.status is Status.SEARCHED else colours.MUTED
            self._line(canvas, node.score.text(self.raw_values), rect, first, 15, colour, bold=True)
        elif node.status is Status.SEARCHING:
            self._line(canvas, "…", rect, first, 15, colours.MUTED, bold=True)
        else:
            self._line(canvas, node.rule.name if node.rule else "chosen", rect, first, 12, colours.BEST)

    def _line(
        self, canvas: Canvas, text: str, rect: Rect, y: float, size: float, colour: str, bold: bool = False
    ) -> None:
        size = canvas.fitting_size(text, size, rect.width - canvas.px(6), bold)
        canvas.text(text, (rect.centerx, rect.top + canvas.px(y)), size, colour, bold=bold)

    def _mini(self, position: Position, size: tuple[int, int], ghost: bool) -> Surface:
        key = (position.state, position.last_move, size, ghost)
        if key not in self._minis:
            if len(self._minis) * size[0] * size[1] > CACHED_PIXELS or len(self._minis) > 2000:
                self._minis.clear()
            picture = self.view.mini(position, size)
            self._minis[key] = art.faded(picture, 0.3) if ghost else picture
        return self._minis[key]


def border_colour(node: Node) -> str:
    if node.status is Status.SEARCHING:
        return colours.TEXT
    return colours.BEST if node.on_best_line else colours.LINE


def badge_rect(canvas: Canvas, card: Rect, slot: Slot) -> Rect | None:
    """Where the "+7" or "−" under a card is, if it has one."""
    if slot.hidden or not slot.node.child_count:
        return None
    rect = Rect(
        0,
        0,
        canvas.px(22 if slot.children else 22 + 7 * len(str(slot.node.child_count))),
        canvas.px(BADGE_HEIGHT),
    )
    rect.midtop = (card.centerx, card.bottom + canvas.px(3))
    return rect


def draw_badge(canvas: Canvas, rect: Rect, slot: Slot, hovered: bool) -> None:
    canvas.box(
        rect, colours.SELECTION if hovered else colours.CARD if slot.children else colours.LINE, BADGE_HEIGHT
    )
    text = "−" if slot.children else f"+{slot.node.child_count}"
    canvas.text(text, rect.center, 11.5, colours.PAGE if hovered else colours.TEXT)
