"""What is drawn over a map: the trail back, the selection, the step on show, and the node under the mouse."""

from itertools import pairwise

from pygame import Rect, Vector2

from engines.inspection.snapshot import Moment, Node, Path, Snapshot
from engines.inspection.words import count_of, last_moves
from engines.rules import CHANCE
from engines.teaching.truth import Truth
from gameui.desktop.explorer.map.close_up import draw_close_up
from gameui.layout.card_words import prior_of
from gameui.layout.map.geometry import TRAIL_HEIGHT, curve
from gameui.render import art, colours
from gameui.render.boards import view_for
from gameui.render.canvas import Canvas, Point
from gameui.render.map.labels import TEXT, MapLabels, node_lines, small_board
from gameui.render.map.picture import MapPicture

MAX_TRAIL = 7  # places; a longer trail leaves out its middle
MAX_CUT_MARKS = 40
LOWEST_FOR_A_BOARD = 400  # points; on a lower map, the box of the node under the mouse has only words
FINEST_TO_FOLLOW = 8  # points for each move; any finer gets a close-up


class Marks:
    def __init__(self, canvas: Canvas, rect: Rect, picture: MapPicture) -> None:
        self._canvas, self._rect, self._picture, self._geometry = canvas, rect, picture, picture.geometry
        self.trail = self._lay_out_trail()

    def draw_map(self, raw: bool, flipped: bool, hint: str, truth: Truth | None) -> None:
        canvas = self._canvas
        canvas.surface.blit(self._picture.branches, self._rect)
        MapLabels(canvas, self._rect.topleft, self._picture, raw, flipped).draw(hint, truth)
        if not self._geometry.size.is_stacked:
            self.draw_trail()

    def draw_trail(self) -> None:
        canvas = self._canvas
        for path, name, rect in self.trail:
            is_here = path == self._geometry.tree.path
            canvas.box(rect, colours.PANEL if is_here else colours.BUTTON, 6)
            canvas.text(name, rect.center, 12, colours.TEXT if is_here else colours.SELECTION, bold=is_here)
            if not is_here:
                canvas.text("›", (rect.right + canvas.px(7), rect.centery), 12, colours.MUTED)
        if self._geometry.top.revealed:
            at = (self._rect.right - canvas.px(4), self._rect.top + canvas.px(TRAIL_HEIGHT / 2 - 2))
            canvas.text("Pruned, and searched afterwards to be shown", at, TEXT, colours.REVEALED, "midright")

    def _lay_out_trail(self) -> list[tuple[Path, str, Rect]]:
        top, px = self._geometry.top, self._canvas.px
        if not top.path:
            return []
        names = ["Whole tree", *(each.last_move_name for each in top.position.lineage()[-len(top.path) :])]
        places = [(top.path[:length], name) for length, name in enumerate(names)]
        if len(places) > MAX_TRAIL:
            places = [places[0], (places[-MAX_TRAIL + 1][0], "…"), *places[-MAX_TRAIL + 2 :]]
        trail, left = [], self._rect.left
        for path, name in places:
            rect = Rect(
                left, self._rect.top, self._canvas.width_of(name, 12, True) + px(16), px(TRAIL_HEIGHT - 6)
            )
            trail.append((path, name, rect))
            left = rect.right + px(14)
        return trail

    def trail_at(self, point: Point) -> Path | None:
        return next((path for path, _, rect in self.trail if rect.collidepoint(point)), None)

    def _points(self, path: Path) -> list[Point]:
        return [(self._rect.left + x, self._rect.top + y) for x, y in self._geometry.points_along(path)]

    def _card_of(self, path: Path) -> Rect | None:
        card = next((card for card in self._geometry.cards if card.node.path == path), None)
        return Rect(self._geometry.area_of(card)).move(self._rect.topleft) if card else None

    def rect_of(self, path: Path) -> Rect | None:
        points, side = self._points(path), self._canvas.px(14)
        return self._card_of(path) or (Rect(0, 0, side, side).move_to(center=points[-1]) if points else None)

    def _course(self, path: Path) -> list[list[Point]]:
        """The curve down to each node of a path. A root move has one only if it has a card and a dot."""
        points, card = self._points(path), self._card_of(path[: len(self._geometry.tree.path) + 1])
        first = curve(card.midbottom, points[0]) if card and self._geometry.has_label_row else points[:1]
        return [first, *(curve(start, end) for start, end in pairwise(points))] if points else []

    def draw_path(self, path: Path, colour: str = "") -> None:
        canvas, colour = self._canvas, colour or colours.SELECTION
        if card := self._card_of(path[: len(self._geometry.tree.path) + 1]):
            canvas.frame(card, colour, 8, 2)
        for points in self._course(path):
            if len(points) > 1:
                canvas.stroke(points, colour, 2.2)
        if not self._card_of(path) and (points := self._points(path)):
            canvas.put(art.circle(colours.PANEL, canvas.px(11)), points[-1])
            canvas.put(art.ring(colour, canvas.px(12), canvas.px(2)), points[-1])

    def draw_citation(self, path: Path, tag: str) -> None:
        """A node that the inspector speaks of."""
        if rect := self.rect_of(path):
            if not self._card_of(path):
                self._canvas.put(
                    art.ring(colours.CITED, self._canvas.px(12), self._canvas.px(2)), rect.center
                )
            if tag:
                below = (rect.centerx, rect.bottom + self._canvas.px(9))
                self._pill(tag, below, colours.PAGE, colours.CITED)

    def draw_step(self, snapshot: Snapshot, now: Moment, progress: float, raw: bool) -> None:
        canvas, node, points = self._canvas, snapshot.root.nearest(now.path), self._points(now.path)
        if not self._geometry.size.is_stacked:  # it would cover the map
            self._draw_close_up(snapshot, node, raw)
        if node.stats.was_cut:
            self._draw_cut(node, progress)
        if now.playout and points:
            self._draw_playout(node, now, points[-1], progress if now.is_playing_out else 1)
        self.draw_path(now.path, colours.TEXT)
        if now.passes and progress < 1:
            start, end = (max(0, ply - len(self._geometry.tree.path)) for ply in now.passes)
            course = [
                point
                for points in self._course(now.path)[min(start, end) : max(start, end)]
                for point in points
            ]
            if course:
                place = round((len(course) - 1) * (progress if end > start else 1 - progress))
                canvas.put(
                    art.circle(colours.TEXT if end > start else colours.POINTER, canvas.px(13)), course[place]
                )
        is_finished = node.is_finished and node.stats.has_result and not node.stats.samples
        words = [node.stats.headline(raw)] if is_finished else node.stats.variables(raw, on_entry=False)
        if words and points and not self._card_of(node.path):
            text = "   ".join(words)
            reach = canvas.width_of(text, 12) / 2 + canvas.px(20)
            x = points[-1][0] + (reach if points[-1][0] + 2 * reach < self._rect.right else -reach)
            self._pill(text, (x, points[-1][1] - canvas.px(12)), colours.PAGE, colours.TEXT)

    def _draw_close_up(self, snapshot: Snapshot, node: Node, raw: bool) -> None:
        shown = node if node.children and node.is_finished else snapshot.parent_of(node)
        if shown is None or not (points := self._points(shown.path)):
            return
        area, geometry = self._geometry.area_below(shown.path), self._geometry
        if area and area[2] < self._canvas.px(FINEST_TO_FOLLOW) * len(shown.children):
            room = Rect(geometry.tree_area).move(self._rect.topleft)
            draw_close_up(self._canvas, room, shown, node.path, raw, at_left=points[-1][0] > room.centerx)

    def _draw_cut(self, node: Node, progress: float) -> None:
        """The branches that will never be searched draw back to a bar across them."""
        canvas, stumps = self._canvas, []
        for move in node.skipped[:MAX_CUT_MARKS]:
            if course := self._course((*node.path, move))[len(node.path) - len(self._geometry.tree.path) :]:
                points = course[0][: max(1, round(len(course[0]) * (1 - 0.35 * progress)))]
                stumps.append(Vector2(points[-1]))
                if len(points) > 1:
                    canvas.stroke(points, colours.ERROR, 1.2)
        if stumps:
            left, right = stumps[0] - (canvas.px(5), 0), stumps[-1] + (canvas.px(5), 0)
            canvas.stroke([(left.x, left.y), (right.x, right.y)], colours.ERROR, 3, round_ends=True)
            self._pill("cut", ((left.x + right.x) / 2, left.y + canvas.px(14)), colours.PAGE, colours.ERROR)

    def _draw_playout(self, node: Node, now: Moment, start: Point, progress: float) -> None:
        bottom = self._rect.top + self._geometry.bottom
        end = (start[0], start[1] + (max(bottom, start[1] + 1) - start[1]) * progress)
        self._canvas.dashes([start, end], colours.TEXT)
        self._pill(
            f"random play: {count_of(len(now.playout), 'ply', 'plies')}", end, colours.TEXT, colours.HOVER
        )

    def _pill(self, text: str, centre: Point, colour: str, background: str) -> None:
        half = self._canvas.width_of(text, 12) / 2 + self._canvas.px(8)
        x = min(max(centre[0], self._rect.left + half), self._rect.right - half)
        self._canvas.pill(text, (x, centre[1]), 12, colour, background)

    def draw_pointed(self, node: Node, raw: bool, flipped: bool, is_selected: bool) -> None:
        """The branch, and beside it the node's board and result. A card shows these already."""
        canvas, px = self._canvas, self._canvas.px
        self.draw_path(node.path)
        if (self._card_of(node.path) and not self._geometry.size.is_stacked) or not (
            points := self._points(node.path)
        ):
            return
        headline, detail = node_lines(node, raw)
        next_click = "Double-click to go into it" if node.child_count else ""
        lines = [last_moves(node), self._with_viewpoint(node, headline), detail, prior_of(node)]
        lines = [*filter(None, [*lines, next_click if is_selected else "Click to see why"])]
        width = max(canvas.width_of(line, 13, index == 0) for index, line in enumerate(lines))
        box, board = Rect(0, 0, width + px(20), px(17 * len(lines) + 12)), None
        if self._rect.height >= px(LOWEST_FOR_A_BOARD):
            view = view_for(node.position.game)
            board = small_board(view, node.position, (px(view.mini_size[0]), px(view.mini_size[1])), flipped)
            box.size = box.width + board.width + px(10), max(box.height, board.height + px(18))
        x, y = points[-1]
        box.topleft = round(x + px(16)), round(y + px(16))
        if box.right > self._rect.right:
            box.right = round(x - px(16))
        if box.bottom > self._rect.bottom:
            box.bottom = round(y - px(16))
        box.clamp_ip(self._rect)
        canvas.box(box, colours.CARD, 8, colours.SELECTION, 1.5)
        left = box.left + px(10)
        if board:
            left = canvas.put(board, (left, box.centery), "midleft").right + px(10)
        for index, line in enumerate(lines):
            at = left, box.centery + px(17 * (index - (len(lines) - 1) / 2))
            colour = colours.TEXT if index < 2 else colours.MUTED
            canvas.text(line, at, 13 if index < 2 else 12, colour, "midleft", bold=index == 0)

    def _with_viewpoint(self, node: Node, headline: str) -> str:
        before, root = node.position.previous, self._picture.search.position
        if before is None or not node.stats.has_result:
            return headline.capitalize()
        side = before.to_move if node.stats.is_for_mover else root.max_player
        return headline if side == CHANCE else f"{headline} for {root.game.sides[side]}"
