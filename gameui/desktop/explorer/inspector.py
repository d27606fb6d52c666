"""Why the selected node is as it is, or what this step does: in words, with code or figures beside them."""

from functools import partial

from pygame import Event, Rect

from engines.inspection.description import Description, Listing
from engines.inspection.words import amount
from engines.model.evaluation import Term
from gameui.controller.explorer.explorer import Explorer
from gameui.desktop.explorer import figures
from gameui.desktop.explorer.depth_table import DepthTable
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.layout.frame import TreeFrame
from gameui.render import colours
from gameui.render.boards import view_for

EXAMPLE_TITLE = "An example of how the computer thinks"
ABOUT_THE_EXAMPLE = (
    "It searched your position, and played nothing. Make a move, and watch it search for its reply."
)
WHILE_PLAYING_FAST = "Press Space to pause it, or click any part of the tree to ask why."
SECONDS_BEFORE_EXPLAINING = 0.3
ACTIONS_HEIGHT = 34
LEAST_TEXT_SIZE = 12.5
MAX_CELLS_UNASKED = 20


def table_of(terms: list[Term], sides: tuple[str, ...]) -> list[tuple[str, ...]]:
    totals = Term("total", sum(term.first for term in terms), sum(term.second for term in terms))
    return [
        ("", *sides[:2]),
        *((term.name, amount(term.first), amount(term.second)) for term in (*terms, totals)),
    ]


class Inspector(Part):
    def __init__(self, ui: Ui, rect: Rect, explorer: Explorer) -> None:
        self._ui, self._explorer, px = ui, explorer, ui.px
        self._has_details = explorer.shows_details
        self.side = Rect(0, rect.top, min(px(390), round(rect.width * 0.5)), rect.height)
        self.side.right = rect.right
        if self._has_details:
            self._words = Rect(
                rect.topleft, (self.side.left - px(16) - rect.left, rect.height - px(ACTIONS_HEIGHT))
            )
            self.actions = Rect(rect.left, rect.bottom - px(28), self._words.width, px(28))
        else:
            self._words, self.actions = rect, Rect(rect.left, rect.top - px(2), rect.width, px(25))
        self.body = Rect(
            self._words.move(0, px(25)).topleft, (self._words.width, self._words.height - px(23))
        )
        self._is_cut_short = False  # the text did not fit in `body`
        self.title_indent = 0  # pixels at the right of the title's row that buttons take
        self.depths = DepthTable(ui, self.side, explorer)
        self.description: Description | None = None
        self.listing: Listing | None = None
        self._described: object = None
        self._since_too_fast = SECONDS_BEFORE_EXPLAINING
        self._cache = CachedSurface(ui.canvas, rect)  # all of it but the table of depths
        self._is_narrating = False
        self._reason = ""  # for the search's move, while the root is in focus
        self._wants_code: bool | None = None  # None: code while stepping, and otherwise figures

    @property
    def shows_code(self) -> bool:
        if not self._has_details:
            return False
        if self.listing is None or not self.has_figures:
            return self.listing is not None
        by_default = self._is_narrating or self._explorer.prefers_code
        return by_default if self._wants_code is None else self._wants_code

    @property
    def has_figures(self) -> bool:
        description = self.description
        return description is not None and bool(
            description.facts or description.terms or description.chart or self.depths.reports
        )

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("I", "Pseudocode or figures", {"i": self.toggle_code})]

    def toggle_code(self) -> None:
        self._explorer.shows_details = True
        self._wants_code = not self.shows_code

    def handle(self, event: Event) -> bool:
        return self._has_details and not self.shows_code and self.depths.handle(event)

    def update(self, seconds: float) -> bool:
        explorer, frame = self._explorer, self._explorer.frame
        slot, now = explorer.selected_slot, explorer.moment_in(frame) if frame else None
        # Sentences that change many times a second cannot be read, and would cost frames.
        is_too_fast = (
            explorer.is_too_fast_to_follow and not explorer.selected and frame is not None and not frame.final
        )
        subject = frame.search if frame and is_too_fast else (slot, now, explorer.raw_values)
        # The tree moves a lot when fast playback ends, so the explanation waits a moment.
        self._since_too_fast = 0.0 if is_too_fast else self._since_too_fast + seconds
        waits = (
            not is_too_fast
            and self._since_too_fast < SECONDS_BEFORE_EXPLAINING
            and not (explorer.selected or now)
        )
        if waits and frame and frame.search is self._described:
            return True
        if subject != self._described:
            self._described, self.description, self.listing = subject, None, None
            self._reason = frame.reason if frame and slot and not (slot.node.path or now) else ""
            self._cache.forget()
            if self._is_narrating != (now is not None):
                self._is_narrating, self._wants_code = now is not None, None
            if frame and slot:
                search, snapshot, raw = frame.search, frame.snapshot, explorer.raw_values
                self.listing = search.pseudocode(snapshot, slot.node, now)
                if is_too_fast:
                    self.description = Description(
                        f"{search.player.algorithm.title} is searching…", [WHILE_PLAYING_FAST]
                    )
                    self.listing = self.listing and Listing(self.listing.lines)
                elif now:
                    self.description = search.narrate(snapshot, raw)
                else:
                    self.description = search.describe(snapshot, slot.node, raw)
                    if search.is_example and not slot.node.path:
                        self.description.title, self._reason = EXAMPLE_TITLE, ABOUT_THE_EXAMPLE
        return False

    @property
    def term(self) -> Term | None:
        """The term that the board marks: the one under the mouse, or else the most unequal."""
        shows_figures = self._has_details and not self.shows_code
        terms = self.description.terms if self.description and shows_figures else []
        rows = figures.table_rows(self._ui.canvas, self.side, [None, *terms, None])[1:]
        pointed = (term for term, row in zip(terms, rows, strict=False) if row.collidepoint(self._ui.pointer))
        marked = (term for term in terms if 0 < sum(map(len, term.cells)) <= MAX_CELLS_UNASKED)
        return next(pointed, None) or max(
            marked, key=lambda term: abs(term.first - term.second), default=None
        )

    def draw(self) -> None:
        if self.description is None or (frame := self._explorer.frame) is None:
            return
        paint = partial(self._paint, self.description, frame)
        state = self.shows_code, self.has_figures, self.term, self._explorer.selected, self.title_indent
        self._cache.draw(paint, state)
        if self._has_details and not self.shows_code:
            self.depths.draw()
        if self._has_details and self._is_cut_short and self.body.collidepoint(self._ui.pointer):
            self._draw_whole_text()

    def _paint(self, description: Description, frame: TreeFrame) -> None:
        self._draw_words(description)
        if self._has_details:
            self._draw_side(description, frame)

    @property
    def text(self) -> str:
        """The reason for the move comes first. How the algorithm reached it is a detail."""
        working = self.description.text if self.description else ""
        return f"{self._reason} {working}".strip() if self._has_details else self._reason or working

    def _draw_words(self, description: Description) -> None:
        canvas, px, words = self._ui.canvas, self._ui.px, self._words
        room = words.width - self.title_indent
        size = 16 if len(description.title) * px(9) < room else 13.5  # measuring bold text is slow
        canvas.text(description.title, words.topleft, size, anchor="topleft", bold=True, width=room)
        body, text, sentences = self.body, self.text, list(description.sentences)
        # Small print is no help, so the last sentences wait for Details.
        while not (self._has_details or self._reason) and len(sentences) > 2:
            if canvas.size_to_hold(text, body, 14) >= LEAST_TEXT_SIZE:
                break
            sentences.pop()
            text = " ".join(sentences)
        size = canvas.size_to_hold(text, body, 14)
        canvas.paragraph(text, body, size)
        self._is_cut_short = canvas.height_of(text, size, body.width) > body.height

    def _draw_whole_text(self) -> None:
        """Over the title and the figures."""
        canvas, px = self._ui.canvas, self._ui.px
        box = Rect(self._words.topleft, (self.side.right - self.body.left, self.body.bottom - self.side.top))
        inside = box.inflate(-px(20), -px(12))
        canvas.fill(box, colours.PANEL)  # or the title would show at a rounded corner
        canvas.box(box, colours.PAGE, 8, colours.LINE)
        canvas.paragraph(self.text, inside, canvas.size_to_hold(self.text, inside, 14))

    def _draw_side(self, description: Description, frame: TreeFrame) -> None:
        canvas, game = self._ui.canvas, frame.search.position.game
        if self.listing or self.has_figures:
            canvas.box(self.side, colours.PAGE, 8)
        if self.listing and self.shows_code:
            figures.draw_listing(canvas, self.side, self.listing)
        elif chart := description.chart:
            colour = view_for(game).side_colours[chart.side]
            figures.draw_bars(canvas, self.side, chart, self._explorer.selected, colour)
        elif terms := description.terms:
            lit = terms.index(self.term) + 1 if self.term else None
            figures.draw_table(canvas, self.side, table_of(terms, game.sides), lit)
        elif description.facts:
            figures.draw_table(canvas, self.side, description.facts)
