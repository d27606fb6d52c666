"""Where a map's cards, rows and branches are, in pixels from its top left corner."""

from copy import copy
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from engines.inspection.columns import Array, is_visited
from engines.inspection.root_moves import best_first
from engines.inspection.snapshot import Node, Path
from engines.rules import CHANCE
from gameui.layout.map.levels import TreeMap
from gameui.layout.map.options import MARGIN, MapSize

# In points.
CARD_WIDTH, NARROWEST_CARD, CARD_GAP = 96, 52, 6
CARD_TEXT_HEIGHT = 55  # a name above the board, and two lines under it
TRUTH_HEIGHT, PRIOR_HEIGHT = 19, 14
TALLEST_BOARD = 80  # ten to each square of a chess board, which its pieces need
LABEL_ROW_HEIGHT = 44  # for the moves that get no card
SMALL_CARD_HEIGHT, SMALL_LABEL_ROW_HEIGHT = 32, 18  # in a stacked map: a move and its score; no labels
TRAIL_HEIGHT, LEGEND_HEIGHT, FOOT = 28, 24, 12
LOWEST_ROW, LOWEST_SHARED_ROW = 9, 3
THICKEST_BRANCH = 11
POINTING_REACH = 4

MAX_CARDS_AMONG_MANY = 5
CARDS_SHARE = 0.4  # of the height, at most
MAX_ROWS_AHEAD = 12
FIRST_ROW_WEIGHT = 1.7  # where branches fan out from the cards to wherever their work has put them
EXTRA_ROW_WEIGHT, EXTRA_SHARE = 0.4, 0.35  # of one ply past the planned depth, and of all of them

# A branch is a cubic curve that leaves and arrives vertically. These are points along one.
_T = np.linspace(0, 1, 33)
CURVE_X, CURVE_Y = 3 * _T**2 - 2 * _T**3, 1.5 * _T - 1.5 * _T**2 + _T**3
CURVE_SLOPE = np.gradient(CURVE_X, CURVE_Y)

Area = tuple[int, int, int, int]  # left, top, width and height


@dataclass(frozen=True)
class Card:
    node: Node
    place: int  # in the first level
    x: float  # of its middle


class MapGeometry:
    """Row 0 is that of the root's moves. The branches of level n run from row n − 1 down to row n."""

    def __init__(self, tree: TreeMap, top: Node, size: MapSize, board_shape: float) -> None:
        """`top` is the map's root, open. `board_shape` is a small board's height over its width."""
        self.tree, self.top, self.size, scale = tree, top, size, size.scale
        self.left, self.width = MARGIN * scale, size.across
        self.cards_top = (TRAIL_HEIGHT if tree.path and not size.is_stacked else 4) * scale
        self.bottom = size.height - (FOOT + (LEGEND_HEIGHT if size.has_legend else 0)) * scale
        self.cards = self._choose_cards()
        self.has_label_row = len(self.cards) < len(top.children)
        self.card_width = min(CARD_WIDTH * scale, self.width / max(1, len(self.cards)) - CARD_GAP * scale)
        room = (self.bottom - self.cards_top) * CARDS_SHARE - CARD_TEXT_HEIGHT * scale
        board_height = min((self.card_width - 14 * scale) * board_shape, TALLEST_BOARD * scale, room)
        self.board_height = board_height if board_height >= 26 * scale else 0  # too small to read
        self.cards_bottom = self.cards_top + CARD_TEXT_HEIGHT * scale + self.board_height
        if size.is_stacked:
            self.board_height, self.cards_bottom = 0, self.cards_top + SMALL_CARD_HEIGHT * scale
        has_priors = any(move.stats.prior is not None for move in top.children)
        self.prior_height = round(PRIOR_HEIGHT * scale) if has_priors and not size.is_stacked else 0
        self.truth_height = round(TRUTH_HEIGHT * scale) if size.has_truth_row and not tree.path else 0
        self.cards_bottom += self.prior_height + self.truth_height
        first, *others = self._shared_rows() if size.least_plies else self._rows()
        self.rows = [first, *others] if first < self.bottom else [first]  # the cards may take all the room
        self.xs = self._xs()

    def at_earlier_step(self, tree: TreeMap, top: Node) -> "MapGeometry":
        """The same rows and cards, for a tree that `lay_out_like` made from this one's."""
        earlier = copy(self)
        found = (
            (top.find(card.node.path[-1:]), tree.places_along(card.node.path), card.x) for card in self.cards
        )
        earlier.cards = [Card(node, places[0], x) for node, places, x in found if node and places]
        earlier.tree, earlier.top = tree, top
        earlier.xs = earlier._xs()
        return earlier

    def _xs(self) -> list[Array]:
        xs = [self.left + level.middle * self.width for level in self.tree.levels[: len(self.rows)]]
        if xs and not self.has_label_row:
            xs[0][[card.place for card in self.cards]] = [card.x for card in self.cards]
        return xs

    def _choose_cards(self) -> list[Card]:
        """Every move or, if they are too many, the best few. A mere bound is never among the best."""
        moves = list(self.top.children)
        room = max(1, int(self.width / ((NARROWEST_CARD + CARD_GAP) * self.size.scale)))
        if len(moves) > room:
            ranked = [move for move in best_first(self.top) if _is_worth_a_card(move, self.top)]
            best = (ranked or moves)[: min(room, MAX_CARDS_AMONG_MANY)]
            moves = [move for move in moves if move in best]
        places = [(move, self.tree.places_along(move.path)) for move in moves]
        found = [(move, place[0]) for move, place in places if place]
        pitch = self.width / max(1, len(found))
        xs = [(index + 0.5) * pitch for index in range(len(found))]
        if found and len(found) < len(self.top.children):
            wanted = [self.width * self.tree.levels[0].middle[place] for _, place in found]
            xs = _spread(wanted, min(pitch, (CARD_WIDTH + CARD_GAP) * self.size.scale), self.width)
        return [Card(move, place, self.left + x) for (move, place), x in zip(found, xs, strict=True)]

    def _rows(self) -> list[float]:
        tree, scale = self.tree, self.size.scale
        first = self.cards_bottom + (LABEL_ROW_HEIGHT * scale if self.has_label_row else 0)
        room, plies = self.bottom - first, max(tree.plies, 1)
        if not any(move.is_finished for move in self.top.children):  # the first line is still on its way down
            ahead = tree.planned_plies or 0
            plies = max(plies, ahead if ahead <= MAX_ROWS_AHEAD else 0)
        # Rolls add plies that are not planned, and these are as full as any.
        has_dice = any((level.details.mover == CHANCE).any() for level in tree.levels)
        planned = plies if has_dice else tree.planned_plies or plies
        full, extra = min(max(planned, 2), plies) - 1, max(0, plies - max(planned, 2))
        weights = [1.0] * full + [min(EXTRA_ROW_WEIGHT, max(full, 2) * EXTRA_SHARE / max(extra, 1))] * extra
        if weights and tree.by_work and not self.has_label_row:
            weights[0] *= FIRST_ROW_WEIGHT
        while len(weights) > 1 and room * max(weights[1:]) / sum(weights) < LOWEST_ROW * scale:
            weights.pop()
        total = max(sum(weights), 2)  # one row alone is not stretched over the whole height
        return [first + room * part / total for part in accumulate(weights, initial=0.0)]

    def _shared_rows(self) -> list[float]:
        """They depend on the size alone, so that a ply is as far down in every map. Deep ones are lower."""
        scale = self.size.scale
        labels = SMALL_LABEL_ROW_HEIGHT if self.size.is_stacked else LABEL_ROW_HEIGHT
        first = self.cards_bottom + (labels * scale if self.has_label_row else 0)
        room, weights = self.bottom - first, [row**-0.4 for row in range(1, self.size.least_plies)]
        while len(weights) > 1 and room * weights[-1] / sum(weights) < LOWEST_SHARED_ROW * scale:
            weights.pop()
        return [first + room * part / max(sum(weights), 1) for part in accumulate(weights, initial=0.0)]

    def starts(self, level: int) -> Array:
        """Where the branches of a level leave the row above."""
        return np.asarray(self.xs[level - 1][self.tree.levels[level].parent])

    def thickness(self, level: int) -> Array:
        """As the square root of its share of the map or, if maps share a scale, of the most work."""
        each, size = self.tree.levels[level], self.size
        share = each.work / size.full_work if size.full_work and self.tree.by_work else each.share
        return np.asarray(THICKEST_BRANCH * size.scale * np.sqrt(np.minimum(share, 1)))

    def points_along(self, path: Path, by_moves: bool = False) -> list[tuple[float, float]]:
        """One in each row. Where the path is too thin to be on the map, it goes straight down."""
        places = self.tree.places_along(path, by_moves)
        xs = [float(row[place]) for row, place in zip(self.xs, places, strict=False)]
        xs += xs[-1:] * (len(path) - len(self.tree.path) - len(xs))
        return list(zip(xs, self.rows, strict=False))

    @property
    def tree_area(self) -> Area:
        """The cards and the branches, without the margin and the legend."""
        top = round(self.cards_top)
        return round(self.left), top, round(self.width), round(self.bottom + FOOT * self.size.scale) - top

    def area_of(self, card: Card) -> Area:
        top, bottom = round(self.cards_top), round(self.cards_bottom)
        return round(card.x - self.card_width / 2), top, round(self.card_width), bottom - top

    def area_below(self, path: Path) -> Area | None:
        """The part of the map that a node's subtree has, if the node is below the map's root."""
        if not (places := self.tree.places_along(path)[: len(self.xs)]):
            return None
        level, top = self.tree.levels[len(places) - 1], round(self.rows[len(places) - 1])
        left, width = self.left + self.width * level.left[places[-1]], self.width * level.share[places[-1]]
        return round(left), top, max(1, round(width)), max(1, round(self.bottom) - top)

    def card_at(self, x: float, y: float) -> Card | None:
        is_in_row = self.cards_top <= y <= self.cards_bottom
        return next(
            (card for card in self.cards if is_in_row and abs(x - card.x) <= self.card_width / 2), None
        )

    def path_at(self, x: float, y: float) -> Path | None:
        """The branch that is drawn at a point or, between branches, the node whose interval it is."""
        if card := self.card_at(x, y):
            return card.node.path
        if not (self.xs and self.cards_bottom < y <= self.bottom + FOOT * self.size.scale and x >= self.left):
            return None
        level = min(int(np.searchsorted(self.rows, y)), len(self.rows) - 1)
        if 0 < level < len(self.xs) and (place := self._branch_near(level, x, y)) is not None:
            return self.tree.path_to(level, place)
        across = (x - self.left) / self.width
        for above in reversed(range(min(level + 1, len(self.xs)))):
            each = self.tree.levels[above]
            if len(inside := np.flatnonzero((each.left <= across) & (across < each.right))):
                # Below a leaf there is nothing. Below a pruned move there is the gap that it left.
                place = int(inside[0])
                goes_on = (
                    each.details.unkept_levels[place] >= level - above or not is_visited(each.status)[place]
                )
                return self.tree.path_to(above, place) if goes_on else None
        return None

    def _branch_near(self, level: int, x: float, y: float) -> int | None:
        top, height = self.rows[level - 1], self.rows[level] - self.rows[level - 1]
        down, starts, ends = min((y - top) / height, 1), self.starts(level), self.xs[level]
        slope = (ends - starts) / height * np.interp(down, CURVE_Y, CURVE_SLOPE)
        distance = np.abs(starts + (ends - starts) * np.interp(down, CURVE_Y, CURVE_X) - x) / np.hypot(
            1, slope
        )
        reach = POINTING_REACH * self.size.scale + self.thickness(level) / 2
        is_near = (distance <= reach) & (np.abs(x - (starts + ends) / 2) <= np.abs(ends - starts) / 2 + reach)
        return int(np.where(is_near, distance, np.inf).argmin()) if is_near.any() else None


def _spread(wanted: list[float], pitch: float, width: float) -> list[float]:
    """As near to these places as things can be that need `pitch` each, between 0 and `width`."""
    offsets = pitch * np.arange(len(wanted))
    packed = np.array(wanted) - offsets
    packed = (np.maximum.accumulate(packed) + np.minimum.accumulate(packed[::-1])[::-1]) / 2
    return list(np.clip(packed, pitch / 2, width - pitch / 2 - offsets[-1]) + offsets)


def _is_worth_a_card(move: Node, parent: Node) -> bool:
    return move.path[-1] == parent.best_visit or (move.stats.has_result and not move.stats.is_bound)


def curve(start: tuple[float, float], end: tuple[float, float], every: int = 2) -> list[tuple[float, float]]:
    """Points along a branch."""
    xs, ys = start[0] + (end[0] - start[0]) * CURVE_X, start[1] + (end[1] - start[1]) * CURVE_Y
    return list(zip(xs[::every].tolist(), ys[::every].tolist(), strict=True))
