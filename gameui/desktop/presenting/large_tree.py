"""The open cards, or a textbook's tree, over the whole stage.

The Cards tab shrinks a tree to fit. Here words keep their size: boards go first, and then the tree scrolls to
keep the current node in view.
"""

from pygame import Event, Rect, Vector2

from engines.games.tree.rules import node_of
from engines.inspection.snapshot import Path, Status
from engines.inspection.words import leaf_text
from gameui.controller.explorer.explorer import Explorer
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import is_click
from gameui.layout.card_words import (
    branch_label,
    is_cut,
    name_of,
    prior_of,
    result_of,
    row_label,
    static_label,
)
from gameui.layout.frame import TreeFrame
from gameui.layout.tree import Slot
from gameui.render import art, colours
from gameui.render.boards import view_for
from gameui.render.canvas import Point
from gameui.render.node_style import (
    board_opacity,
    card_box,
    edge_style,
    leaf_style,
    symbol_lines,
    symbol_style,
)
from gameui.render.truth import draw_result

# In points.
TEXT, LINE = 11.5, 15
LABEL_WIDTH, EDGE_HEIGHT, GAP = 50, 24, 3
SYMBOL, LARGE_SYMBOL = 20, 27
CARD_WIDTH, WIDEST_CARD = 60, 150
SMALLEST_BOARD, LARGEST_BOARD = 30, 56
WIDEST_PITCH, TALLEST_PITCH = 110, 135


class LargeTree(Part):
    def __init__(self, ui: Ui, rect: Rect, explorer: Explorer) -> None:
        self._ui, self._canvas, self._rect, self._explorer = ui, ui.canvas, rect, explorer
        self._area = Rect(rect.left + ui.px(LABEL_WIDTH), rect.top, 0, rect.height)
        self._area.width = rect.right - self._area.left
        self._cache = CachedSurface(ui.canvas, rect)
        self._frame: TreeFrame | None = None
        self._focus: Slot | None = None
        self._size, self._pitch, self._scrolled = (0, 0), Vector2(), Vector2()
        self._head = 0  # the height of a textbook node's symbol, or of a card's board
        self._has_truth = False  # each card then has a line more
        self.flipped = False

    def update(self, seconds: float) -> bool:
        self._explorer.map_painter, self._explorer.line_levels = None, 2
        frame = self._explorer.frame
        focus = self._explorer.focus_in(frame) if frame else None
        shown = frame, focus, self._explorer.truth is not None
        has_changed = shown != (self._frame, self._focus, self._has_truth)
        self._frame, self._focus, self._has_truth = shown
        if has_changed and frame and focus:
            self._measure(frame)
            self._scroll_to(frame, focus)
        return has_changed

    def handle(self, event: Event) -> bool:
        """A click selects a node, and the caption then says why it has its result."""
        if not (is_click(event) and self._frame):
            return False
        slot = self._slot_at(self._ui.pointer)
        if slot and slot.hidden:
            self._explorer.show_all_children(slot.node)
        else:
            self._explorer.select(slot.node.path if slot else ())
        return True

    # Where things are

    def path_at(self, point: Point) -> Path | None:
        return slot.node.path if (slot := self._slot_at(point)) and not slot.hidden else None

    def rect_of(self, path: Path) -> Rect | None:
        slot = self._frame.layout.by_path.get(path) if self._frame else None
        return self._place(slot) if slot else None

    def _slot_at(self, point: Point) -> Slot | None:
        slots = self._frame.layout if self._frame else ()
        return next((each for each in slots if self._place(each).collidepoint(point)), None)

    def _measure(self, frame: TreeFrame) -> None:
        canvas, px, layout = self._canvas, self._canvas.px, frame.layout
        across = self._area.width / (layout.right - layout.left + 1)
        rows = (
            len(layout.rows)
            if frame.final or frame.search.position.game.textbook_style
            else max(3, len(layout.rows))
        )
        room = (self._area.height - px(2 * GAP) + px(EDGE_HEIGHT)) / rows - px(EDGE_HEIGHT)
        statistics = frame.search.statistics
        words = px(LINE * (1 + statistics.has_detail_line + statistics.has_priors))
        if frame.search.position.game.textbook_style:
            is_roomy = min(across, room - words) >= px(LARGE_SYMBOL + 2 * GAP)
            self._head = px(LARGE_SYMBOL if is_roomy else SYMBOL)
            texts = list({leaf_text(slot.node.position) for slot in layout} - {""})
            least, height = self._head, self._head + px(GAP) + words
        else:
            words += px(LINE + 2 * GAP) + px(LINE if self._has_truth else 0)
            self._head = min(round(room - words), px(LARGEST_BOARD))
            if self._head < px(SMALLEST_BOARD):
                self._head = 0
            texts = [text for slot in layout for text, _ in self._card_lines(frame, slot)]
            least, height = px(CARD_WIDTH), self._head + words
        widest = max((canvas.width_of(text, TEXT, True) for text in set(texts)), default=0) + px(2 * GAP)
        self._size = width, _ = min(max(least, widest), px(WIDEST_CARD)), height
        down = (self._area.height - px(2 * GAP) - height) / max(1, rows - 1)
        self._pitch.x = max(width + px(GAP) / 2, min(across, px(WIDEST_PITCH)))
        self._pitch.y = max(height + px(EDGE_HEIGHT) / 2, min(down, px(TALLEST_PITCH)))

    def _scroll_to(self, frame: TreeFrame, focus: Slot) -> None:
        """As little as it takes to show the node and, as far as they fit, its children."""
        layout, area, scrolled = frame.layout, self._area, self._scrolled
        best = [each for each in focus.children if each.node.on_best_line]
        for slot in (*focus.children[-1:], *focus.children[:1], *best, focus):
            place = self._place(slot).inflate(0, self._canvas.px(2 * GAP))
            scrolled += Vector2(place.topleft) - place.clamp(area).topleft
        spare = max(0, ((layout.right - layout.left + 1) * self._pitch.x - area.width) / 2)
        below = (
            (len(layout.rows) - 1) * self._pitch.y + self._size[1] + self._canvas.px(2 * GAP) - area.height
        )
        scrolled.update(min(max(scrolled.x, -spare), spare), max(0, min(scrolled.y, below)))

    def _place(self, slot: Slot) -> Rect:
        assert self._frame is not None
        middle = (self._frame.layout.left + self._frame.layout.right) / 2
        x = self._area.centerx + (slot.x - middle) * self._pitch.x - self._scrolled.x
        y = self._area.top + self._canvas.px(GAP) + slot.row * self._pitch.y - self._scrolled.y
        return Rect((0, 0), self._size).move_to(midtop=(round(x), round(y)))

    # Drawing

    def draw(self) -> None:
        if frame := self._frame:
            shown = self._focus, self._explorer.moment_in(frame), self._explorer.raw_values, self.flipped
            self._cache.draw(lambda: self._paint(frame), frame, shown, self._explorer.truth)

    def _paint(self, frame: TreeFrame) -> None:
        canvas, game = self._canvas, frame.search.position.game
        shown = [slot for slot in frame.layout if self._place(slot).colliderect(self._area)]
        edges = dict.fromkeys(each for slot in shown for each in (slot, *slot.children) if each.parent)
        with canvas.clipped(self._area):
            for slot in sorted(edges, key=lambda slot: slot.node.on_best_line):
                self._draw_edge(slot, game.textbook_style)
            for slot in shown:
                if game.textbook_style and not slot.hidden:
                    self._draw_symbol(slot)
                else:
                    self._draw_card(frame, slot)
            self._draw_variables(frame)
        for row in frame.layout.rows:
            player, title, _ = row_label(frame, row)
            title = title.removesuffix("'s")  # of "Red's move", there is room for one word
            at = (self._rect.left, self._place(row[0]).top + canvas.px(SYMBOL) / 2)
            canvas.text(
                title, at, TEXT, view_for(game).colour_of(player), "midleft", True, canvas.px(LABEL_WIDTH)
            )

    def _draw_edge(self, slot: Slot, is_textbook: bool) -> None:
        assert slot.parent is not None
        canvas, node = self._canvas, slot.node
        start, end = Vector2(self._place(slot.parent).midbottom), Vector2(self._place(slot).midtop)
        points = [(start.x, start.y), (end.x, end.y)]
        if slot.hidden or node.is_unsearched or node.revealed:
            is_waiting = node.status is Status.WAITING
            canvas.dashes(
                points, colours.REVEALED if node.revealed else colours.FAINT if is_waiting else colours.MUTED
            )
        else:
            canvas.stroke(points, *edge_style(node, slot.parent.node))
        if is_cut(slot):
            along = (end - start).normalize() * canvas.scale
            for offset in (-2, 2):
                middle, across = end.lerp(start, 0.3) + along * offset, along.rotate(90) * 6
                canvas.stroke(
                    [(each.x, each.y) for each in (middle - across, middle + across)], colours.ERROR, 1.8
                )
        elif is_textbook and not slot.hidden and (label := branch_label(node)):
            middle = start.lerp(end, 0.6)
            canvas.pill(label, (middle.x, middle.y), TEXT, colours.MUTED, colours.PANEL)

    def _draw_symbol(self, slot: Slot) -> None:
        canvas, px, node, view = self._canvas, self._canvas.px, slot.node, view_for(slot.node.position.game)
        place, lines = self._place(slot), symbol_lines(node, view)
        head = Rect(place.topleft, (place.width, self._head))
        if slot is self._focus and self._is_following:
            canvas.box(head.inflate(px(2 * GAP), px(2 * GAP)), colours.HOVER, 7, colours.SELECTION, 1.5)
        if node.position.payoff is not None:
            box, (text, _, colour, bold) = leaf_style(node)
            canvas.box(head, *box)
            canvas.text(text, head.center, TEXT, colour, bold=bold, width=head.width)
        else:
            assert self._frame is not None
            role = self._frame.search.role_at(node.position)
            canvas.put(art.symbol(role, head.height, *symbol_style(node, view)), head.center)
            letter = node.position.game.node_letter(node.position)
            at = (head.centerx - head.height / 2 - px(GAP + 1), head.centery)
            canvas.text(letter, at, TEXT, colours.MUTED, "midright", bold=True)
            if static := static_label(node_of(node.position.state)):
                canvas.text(
                    static, (2 * head.centerx - at[0], at[1]), TEXT, colours.MUTED, "midleft", bold=True
                )
            if slot.children and not lines:
                canvas.dashes((head.midbottom, place.midbottom), colours.FAINT)
        for index, (text, size, colour, bold) in enumerate(lines):
            canvas.text(
                text, (head.centerx, head.bottom + px(GAP + LINE * (index + 0.5))), size, colour, bold=bold
            )

    @property
    def _is_following(self) -> bool:
        frame = self._frame
        return bool(self._explorer.selected or (frame and self._explorer.moment_in(frame)))

    def _card_lines(self, frame: TreeFrame, slot: Slot) -> list[tuple[str, bool]]:
        """Each with whether it is bold."""
        if slot.hidden:
            return [(f"+{slot.hidden}", True), ("more", False)]
        node, results = slot.node, result_of(slot.node, self._explorer.raw_values)
        is_exact = node.stats.has_result and not node.stats.is_bound
        lines = [(text, is_exact and index == 0) for index, (text, _) in enumerate(results)]
        return [(name_of(node, frame.search.dice_are_fixed), False), *lines]

    def _draw_card(self, frame: TreeFrame, slot: Slot) -> None:
        canvas, px, node, place = self._canvas, self._canvas.px, slot.node, self._place(slot)
        if slot.hidden:
            canvas.box(place, colours.PANEL, 6, colours.LINE)
        else:
            box, is_lit = card_box(node), slot is self._focus and self._is_following
            canvas.box(place, *(box._replace(border=colours.SELECTION, border_width=2) if is_lit else box))
        y = place.centery - px(LINE / 2) if slot.hidden else place.top + px(GAP + LINE / 2)
        for index, (text, bold) in enumerate(self._card_lines(frame, slot)):
            colour = colours.TEXT if bold or not (index or node.is_unsearched) else colours.MUTED
            colour = colours.PRIOR if text == prior_of(node) else colour
            canvas.text(text, (place.centerx, y), TEXT, colour, bold=bold, width=place.width)
            y += px(LINE)
            if index == 0 and self._head and not slot.hidden:
                size = (place.width - px(2 * GAP), self._head)
                board = view_for(node.position.game).mini(node.position, size, self.flipped)
                canvas.put(
                    art.faded(board, board_opacity(node)), (place.centerx, y + (self._head - px(LINE)) / 2)
                )
                y += self._head
        if (truth := self._explorer.truth) and len(node.path) == 1 and not slot.hidden:
            foot = place.inflate(-px(2 * GAP), 0).move_to(height=px(LINE), bottom=place.bottom - px(GAP - 1))
            draw_result(canvas, foot, truth, node.move)

    def _draw_variables(self, frame: TreeFrame) -> None:
        """α and β, beside each node down to the current one, so that they can be seen to narrow."""
        canvas, px = self._canvas, self._canvas.px
        is_stepping = self._explorer.moment_in(frame) is not None
        slot = self._focus if self._is_following else None
        while slot:
            words = slot.node.stats.variables(self._explorer.raw_values, on_entry=not is_stepping)
            if words and slot.node.child_count:
                text, place = ("" if is_stepping else "on entry: ") + "  ".join(words), self._place(slot)
                pill = Rect(0, 0, canvas.width_of(text, 12) + px(16), px(SYMBOL))
                pill.topleft = place.right + px(GAP + 1), place.top
                if pill.right > self._area.right:
                    pill.right = place.left - px(GAP + 1 + LINE)  # past the node's letter
                reach = pill.move_to(width=pill.width + px(LINE))  # a node's letter stands to its left
                others = (each for each in frame.layout.rows[slot.row] if each is not slot)
                if any(reach.colliderect(self._place(each)) for each in others):
                    pill.midbottom = place.centerx, place.top - px(GAP)  # where it hides only edges
                colour = colours.SELECTION if slot is self._focus else colours.TEXT
                canvas.pill(text, pill.clamp(self._area).center, 12, colours.PAGE, colour)
            slot = slot.parent if is_stepping else None
