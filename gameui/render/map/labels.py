"""The words and cards of a map: the root's moves, the counts in the margin, the best line and the legend.

Only boxes, text and pictures are drawn, so that an export can write each as SVG.
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

import numpy as np
from pygame import Rect, Surface

from engines.inspection.columns import NOBODY, PlyCount
from engines.inspection.score import NOT_FULLY_CHECKED
from engines.inspection.snapshot import Node
from engines.inspection.statistics import Tone
from engines.inspection.words import count_of
from engines.model.game import Position
from engines.rules import CHANCE
from engines.teaching.truth import OUTCOMES, Truth
from gameui.layout.card_words import PRIOR_MEANING, name_of, prior_of, result_of
from gameui.layout.map.geometry import LEGEND_HEIGHT, Card, curve
from gameui.layout.map.options import MARGIN
from gameui.render import art, colours
from gameui.render.boards import view_for
from gameui.render.boards.view import BoardView
from gameui.render.canvas import Canvas, Point
from gameui.render.map.picture import MapPicture
from gameui.render.map.shades import shade
from gameui.render.node_style import board_opacity, card_box
from gameui.render.truth import LABEL, draw_result

TEXT = 11.5  # points; a label that does not fit is drawn a little smaller
SMALLEST_TEXT = 9.5
TWO_LINE_ROW = 38  # points; a lower row has one line in the margin


def node_lines(node: Node, raw: bool) -> tuple[str, str]:
    """A node's result, and the work behind it."""
    headline, *more = (text for text, tone in result_of(node, raw) if tone is not Tone.PRIOR)
    if node.is_not_fully_checked:
        return headline, NOT_FULLY_CHECKED
    return headline, more[0] if more else count_of(node.nodes, "node") if node.nodes else ""


class MapLabels:
    """Draws on `canvas`, with the map's top left corner at `origin`."""

    def __init__(self, canvas: Canvas, origin: Point, picture: MapPicture, raw: bool, flipped: bool) -> None:
        self._canvas, self._origin, self._picture = canvas, origin, picture
        self._raw, self._flipped = raw, flipped
        self._geometry, self._game = picture.geometry, picture.search.position.game
        self._view = view_for(self._game)

    def draw(self, hint: str = "", truth: Truth | None = None) -> None:
        truth = truth if self._geometry.truth_height else None
        self._draw_margin()
        if self._geometry.has_label_row:
            self._draw_move_labels(truth)
        self._draw_best_moves()
        for card, work in zip(self._geometry.cards, self._work_on_cards(), strict=True):
            self._draw_card(card, work)
        if truth:
            self._draw_truth(truth)
        if self._geometry.size.has_legend and len(self._geometry.rows) > 1:
            self.draw_legend(hint)

    def _at(self, x: float, y: float) -> Point:
        return self._origin[0] + x, self._origin[1] + y

    def _work_on_cards(self) -> list[str]:
        """Each card's last line. If one has no room for its count and unit, all keep only their visits."""
        canvas, nodes = self._canvas, [card.node for card in self._geometry.cards]
        room = round(self._geometry.card_width) - canvas.px(6)
        lines = [node_lines(node, self._raw)[1] for node in nodes]
        if canvas.width_of(NOT_FULLY_CHECKED, TEXT) > room:  # the legend then says what ≤ means
            lines = [
                count_of(node.nodes, "node") if line == NOT_FULLY_CHECKED else line
                for node, line in zip(nodes, lines, strict=True)
            ]
        if all(canvas.width_of(line, TEXT) <= room for line in lines):
            return lines
        return [
            f"of {node.stats.samples:,}" if node.stats.samples else "" if node.nodes else line
            for node, line in zip(nodes, lines, strict=True)
        ]

    def _draw_card(self, card: Card, detail: str) -> None:
        canvas, px, node, rect = (
            self._canvas,
            self._canvas.px,
            card.node,
            Rect(self._geometry.area_of(card)).move(self._origin),
        )
        canvas.box(rect, *card_box(node))
        rect.height -= self._geometry.truth_height
        room, faint, is_small = rect.width - px(6), node.is_unsearched, self._geometry.size.is_stacked
        if self._geometry.prior_height:
            prior = prior_of(node)
            if canvas.width_of("prior 00%", SMALLEST_TEXT) > room:  # the legend names it
                prior = prior.removeprefix("prior ")
            self._fitted(prior, (rect.centerx, rect.bottom - px(10.5)), TEXT, colours.PRIOR, room)
            rect.height -= self._geometry.prior_height
        name = name_of(node, self._picture.search.dice_are_fixed)
        self._fitted(
            name,
            (rect.centerx, rect.top + px(8.5 if is_small else 10)),
            12,
            colours.MUTED if faint else colours.TEXT,
            room,
        )
        if height := round(self._geometry.board_height):
            width = round(height * self._view.mini_size[0] / self._view.mini_size[1])
            board = small_board(self._view, node.position, (width, height), self._flipped)
            canvas.put(
                art.faded(board, board_opacity(node)) if faint else board,
                (rect.centerx, rect.top + px(19)),
                "midtop",
            )
        headline, tone = result_of(node, self._raw)[0]
        colour = {Tone.RESULT: colours.TEXT, Tone.CHOICE: colours.BEST}.get(tone, colours.MUTED)
        if tone is Tone.MEAN:
            colour = self._view.colour_of(self._geometry.top.position.to_move)
        is_bold = tone in (Tone.RESULT, Tone.MEAN, Tone.SO_FAR)
        if is_small:
            self._fitted(headline, (rect.centerx, rect.bottom - px(9.5)), 12.5, colour, room, is_bold)
            return
        widest = re.sub(r"\d", "0", headline)  # so that a narrow 1 does not set one card apart
        if len(words := headline.split()) > 2 and canvas.width_of(widest, TEXT, is_bold) > room:
            half = len(words) // 2  # a result in words matters more than the work, and takes its line too
            headline, detail = " ".join(words[:half]), " ".join(words[half:])
            self._fitted(headline, (rect.centerx, rect.bottom - px(25)), 13, colour, room, is_bold)
            self._fitted(detail, (rect.centerx, rect.bottom - px(10.5)), TEXT, colour, room)
            return
        y = rect.bottom - px(25 if detail else 18)
        self._fitted(headline, (rect.centerx, y), 14.5 if is_bold else 13, colour, room, is_bold)
        self._fitted(detail, (rect.centerx, rect.bottom - px(10.5)), TEXT, colours.MUTED, room)

    def _draw_truth(self, truth: Truth) -> None:
        """A row across the foot of the cards, named in the margin."""
        canvas, px, geometry = self._canvas, self._canvas.px, self._geometry
        height = geometry.truth_height - px(3)
        top = self._at(0, round(geometry.cards_bottom) - geometry.truth_height)[1]
        at = self._at(px(MARGIN - 14), 0)[0], top + height / 2
        canvas.text(LABEL, at, 12, colours.REVEALED, "midright", bold=True)
        for card in geometry.cards:
            rect = Rect(geometry.area_of(card)).move(self._origin).inflate(-px(6), 0)
            draw_result(canvas, rect.move_to(top=top, height=height), truth, card.node.move)

    def _fitted(self, text: str, at: Point, size: float, colour: str, room: int, bold: bool = False) -> None:
        if self._canvas.width_of(text, size, bold) > room:
            size = max(SMALLEST_TEXT, self._canvas.fitting_size(text, size, room, bold))
        self._canvas.text(text, at, size, colour, bold=bold, width=room)

    def _draw_move_labels(self, truth: Truth | None) -> None:
        """The moves without cards, in two rows, as many as there is room for. The heaviest come first."""
        canvas, geometry = self._canvas, self._geometry
        level, ys = geometry.tree.levels[0], (geometry.cards_bottom, geometry.rows[0])
        to_cards = (curve((card.x, ys[0]), (geometry.xs[0][card.place], ys[1])) for card in geometry.cards)
        taken = [Rect(self._at(*point), (1, 1)) for points in to_cards for point in points]
        carded = {card.place for card in geometry.cards}
        moves = {move.path[-1]: move for move in geometry.top.children}
        for place in np.argsort(-level.work, kind="stable").tolist():
            x, y = self._at(geometry.xs[0][place], geometry.rows[0])
            move, side = moves[level.visit_at(place)], int(level.details.side[place])
            paint = (
                colours.NEUTRAL
                if side == NOBODY
                else shade(self._view.branch_colours[side], round(float(level.details.strength[place]), 1))
            )
            if level.share[place] * geometry.width >= canvas.px(3):
                self._disc((x, y), 5, colours.LINE if move.is_unsearched else paint)
            if place in carded or level.share[place] * geometry.width < canvas.px(7):
                continue
            text = move.name
            if truth and truth.results:
                text += f": {OUTCOMES[truth.results[move.move].outcome]}"
            for rise in () if geometry.size.is_stacked else (10, 23):  # a stacked map has no room for them
                rect = Rect(0, 0, canvas.width_of(text, TEXT) + canvas.px(4), canvas.px(13))
                rect.center = round(x), round(y - canvas.px(rise))
                rect.clamp_ip(Rect(self._at(0, 0), geometry.size.pixels))
                if rect.collidelist(taken) < 0:
                    taken.append(rect)
                    canvas.box(rect, colours.PANEL, 3)
                    canvas.text(
                        text, rect.center, TEXT, colours.FAINT if move.is_unsearched else colours.MUTED
                    )
                    break

    def _disc(self, centre: Point, diameter: float, colour: str) -> None:
        rect = Rect(0, 0, self._canvas.px(diameter), self._canvas.px(diameter))
        rect.center = round(centre[0]), round(centre[1])
        self._canvas.box(rect, colour, diameter)

    def _draw_margin(self) -> None:
        canvas, px, geometry = self._canvas, self._canvas.px, self._geometry
        headings = geometry.cards_top + px(6 if geometry.size.is_stacked else 9)
        middle = (geometry.cards_top + geometry.cards_bottom - geometry.truth_height) / 2 + px(6)
        ys = [max(middle, headings + px(18)), *geometry.rows[1:]]
        counts, right = geometry.tree.counts, px(MARGIN - 14)
        if len(counts) > len(ys):  # the last row stands for all that are deeper too
            last = counts[len(ys) - 1 :]
            counts = [
                *counts[: len(ys) - 1],
                PlyCount(sum(each.nodes for each in last), all(each.is_whole for each in last)),
            ]
        canvas.text("ply", self._at(px(13), headings), TEXT, colours.MUTED, "midleft")
        canvas.text("nodes", self._at(right, headings), TEXT, colours.MUTED, "midright")
        is_roomy = all(below - above >= px(TWO_LINE_ROW) for above, below in pairwise(ys))
        lowest = 0.0
        for row, (y, count) in enumerate(zip(ys, counts, strict=False)):
            if y < lowest or (row < len(counts) - 1 and ys[len(counts) - 1] - y < px(14)):
                continue
            lowest, mover = y + px(14), self._mover_at(row)
            self._disc(
                self._at(px(4), y), 8, self._view.branch_colours[mover] if mover >= 0 else colours.FAINT
            )
            more = "+" if row == len(counts) - 1 and len(geometry.tree.counts) > len(ys) else ""
            ply = f"{len(geometry.tree.path) + row + 1}{more}"
            canvas.text(
                "roll" if mover == CHANCE else ply, self._at(px(13), y), TEXT, colours.MUTED, "midleft"
            )
            if count.out_of and is_roomy:
                y -= px(7)
            canvas.text(_count_text(count), self._at(right, y), 12, colours.TEXT, "midright")
            if count.out_of and is_roomy:
                canvas.text(
                    f"of {count.out_of:,}", self._at(right, y + px(14)), TEXT, colours.MUTED, "midright"
                )

    def _mover_at(self, row: int) -> int:
        """The side that made all of a row's moves, CHANCE or NOBODY."""
        levels = self._geometry.tree.levels
        movers = np.unique(levels[row].details.mover).tolist() if row < len(levels) else []
        return movers[0] if len(movers) == 1 else NOBODY

    def _draw_best_moves(self) -> None:
        canvas, px, geometry = self._canvas, self._canvas.px, self._geometry
        points = geometry.points_along(self._picture.line, by_moves=True)
        lowest = geometry.rows[0] + px(11 if geometry.size.is_stacked else 16)
        for (x, y), position in zip(points[1:], self._picture.line_positions[1:], strict=False):
            if y < lowest or position.previous is None:
                continue
            lowest, mover, name = y + px(19), position.previous.to_move, position.last_move_name
            rect = Rect(0, 0, max(px(19), canvas.width_of(name, TEXT, True) + px(10)), px(19))
            rect.center = self._at(round(x), round(y))
            rect.clamp_ip(
                Rect(self._at(geometry.left - px(6), 0), (geometry.width + px(10), geometry.size.height))
            )
            fill = colours.NEUTRAL if mover == CHANCE else self._view.branch_colours[mover]
            canvas.box(rect, fill, 10, colours.BEST, 1.5)
            canvas.text(name, rect.center, TEXT, colours.text_on(fill), bold=True)

    def draw_legend(self, hint: str) -> None:
        """Only the marks that this map has, as many as there is room for."""
        canvas, px, geometry = self._canvas, self._canvas.px, self._geometry
        sides = geometry.top.position.sides
        x, y = self._at(0, geometry.size.height - px(LEGEND_HEIGHT) / 2 + px(2))
        end = self._at(geometry.size.width, 0)[0]

        def words(text: str, colour: str = "") -> None:
            nonlocal x
            x = canvas.text(text, (x, y), TEXT, colour or colours.MUTED, "midleft").right + px(6)

        def bar(paints: list[str], width: float, height: float) -> None:
            nonlocal x
            for paint in paints:
                canvas.box(Rect(x, y - px(height) // 2, px(width), max(1, px(height))), paint, 0)
                x += px(width)
            x += px(6)

        def has_room(text: str, more: float = 0) -> bool:
            return x + canvas.width_of(text, TEXT) + px(more) <= end

        shades = [[shade(paint, step / 6) for step in range(7)] for paint in self._view.branch_colours[:2]]
        if self._picture.search.statistics.is_for_every_side:
            words("A branch has the colour of the player who gets most there")
        elif len(sides) == 2:
            words(f"Good for {sides[0]}")
            bar([*reversed(shades[0]), *shades[1][1:]], 4, 6)
            words(sides[1])
        else:
            words("A branch has its mover's colour if it is good for them")
        marks = [("Best line", [colours.BEST], 18, 2.5)] if self._picture.line else []
        if geometry.tree.has_gaps:
            marks.append(("Pruned", [colours.MUTED, colours.PANEL] * 3, 3, 1))
        for text, paints, width, height in marks:
            x += px(12)
            if has_room(text, 26):
                bar(paints, width, height)
                words(text)
        bound = (
            f"≤ or grey: {NOT_FULLY_CHECKED}"
            if any(move.is_not_fully_checked for move in geometry.top.children)
            else ""
        )
        x += px(12)
        if bound and has_room(bound):
            words(bound)
        if geometry.prior_height and has_room(key := f"Prior: {PRIOR_MEANING}"):
            words(key, colours.PRIOR)
        if hint and has_room(hint, 12):
            canvas.text(hint, (end, y), TEXT, colours.MUTED, "midright")


def _count_text(count: PlyCount) -> str:
    number = f"{count.nodes:,}" if count.nodes < 10**6 else f"{count.nodes / 10**6:,.1f} M"
    return number if count.is_whole else f"{number}+"


@lru_cache(maxsize=64)
def _board(view: BoardView, key: "_PositionKey", size: tuple[int, int], flipped: bool) -> Surface:
    return view.mini(key.position, size, flipped)


@dataclass(frozen=True)
class _PositionKey:
    """A growing tree gives new `Position`s many times a second, for the same few boards."""

    state: tuple[int, ...]
    last_move: int | None
    position: Position = field(compare=False)


def small_board(view: BoardView, position: Position, size: tuple[int, int], flipped: bool) -> Surface:
    return _board(view, _PositionKey(position.state, position.last_move, position), size, flipped)
