"""One line under the cards, which explains the marks that are on them."""

from collections.abc import Iterator
from itertools import islice

from pygame import Rect

from engines.inspection.snapshot import Status
from gameui.layout.card_words import PRIOR_MEANING
from gameui.layout.frame import TreeFrame
from gameui.layout.tree import Slot
from gameui.render import colours
from gameui.render.canvas import Canvas

MAX_CARDS_READ = 300
TEXT_SIZE = 12

Mark = tuple[str, str]  # as a card shows it, and what it means
TRUTH_MARK = "Win, Draw, Loss", "the solver's result, in plies"


def marks_on(slot: Slot, side: str) -> Iterator[Mark]:
    """`side` is the one that the scores are for."""
    node, stats = slot.node, slot.node.stats
    if node.on_best_line and node.path:
        yield "Green", "best line"
    if node.status is Status.PRUNED:
        yield "Pruned", stats.pruned_meaning
    if node.revealed:
        yield "Revealed", "searched afterwards"
    if stats.tag:
        yield stats.tag.label.capitalize(), stats.tag.meaning[0].lower() + stats.tag.meaning[1:].rstrip(".")
    if node.is_not_fully_checked:
        yield "≤ ≥", "a bound, not a value"
    if stats.prior is not None:
        yield "Prior", PRIOR_MEANING
    if stats.legend:
        yield stats.legend[0], stats.legend[1].format(side=side)
    elif stats.samples:
        yield "Wins/visits", "for the side that moved"
    elif stats.number is not None and not node.position.game.has_payoffs:
        is_proven = abs(stats.number) >= 1
        yield ("±10", "a win or loss, 1 less for each ply") if is_proven else ("−1 to +1", f"for {side}")


class CardsLegend:
    """The mark that appeared last comes first, so that each is explained even if not all of them fit."""

    def __init__(self, canvas: Canvas, rect: Rect) -> None:
        self._canvas, self._rect = canvas, rect
        self.marks: list[Mark] = []
        self._frame: TreeFrame | None = None
        self._shows_truth = False

    def update(self, frame: TreeFrame | None, shows_truth: bool) -> None:
        self._shows_truth = shows_truth
        if frame is self._frame:
            return
        self._frame, shown = frame, dict[Mark, None]()
        if frame:
            position = frame.search.position
            for slot in islice(frame.layout, MAX_CARDS_READ):
                shown |= dict.fromkeys(marks_on(slot, position.sides[position.max_player]))
        new = [mark for mark in shown if mark not in self.marks]
        self.marks = new + [mark for mark in self.marks if mark in shown]

    def draw(self) -> None:
        canvas, left, y = self._canvas, self._rect.left, self._rect.centery
        for sample, meaning in [TRUTH_MARK, *self.marks] if self._shows_truth else self.marks:
            width = canvas.width_of(sample, TEXT_SIZE, True) + canvas.width_of(meaning, TEXT_SIZE)
            if left + width + canvas.px(6) <= self._rect.right:
                left = canvas.text(sample, (left, y), TEXT_SIZE, anchor="midleft", bold=True).right
                left = canvas.text(
                    meaning, (left + canvas.px(6), y), TEXT_SIZE, colours.MUTED, "midleft"
                ).right
                left += canvas.px(16)
