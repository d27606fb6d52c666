"""The playing screen: its parts, side by side, and the dialog over them if there is one."""

import gc
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Event

from engines.errors import NoDatabaseError
from engines.model.game import Position
from gameui.controller.comparison import Comparison
from gameui.controller.modes.mode import Mode
from gameui.controller.session import Session
from gameui.controller.textbook.editor import TreeDraft, TreeEditor
from gameui.desktop.analysis.bar import AnalysisBar
from gameui.desktop.analysis.lines import LinesPanel, make_room_for_lines
from gameui.desktop.app.menus import menus_of, open_dropped
from gameui.desktop.app.shortcuts import keys_for_help, shortcuts_of
from gameui.desktop.app.toolbar import Toolbar
from gameui.desktop.dialogs.help import HelpDialog
from gameui.desktop.dialogs.opponent import choose_player
from gameui.desktop.dialogs.training import TrainingDialog
from gameui.desktop.explorer.cards.camera import Camera
from gameui.desktop.explorer.cards.view import CardsPresentation
from gameui.desktop.explorer.check_bar import check_state
from gameui.desktop.explorer.compare.tab import CompareTab
from gameui.desktop.explorer.moves_tab import MovesTab
from gameui.desktop.explorer.panel import ExplorerPanel
from gameui.desktop.explorer.tab import Tab, TabContext
from gameui.desktop.explorer.tree_tab import CardsTab, MapTab
from gameui.desktop.moves.move_list import MoveList
from gameui.desktop.play.animation import Animation
from gameui.desktop.play.board_panel import BoardPanel
from gameui.desktop.play.game_chart import GameChart
from gameui.desktop.play.result_bar import ResultBar
from gameui.desktop.play.seats import Seats
from gameui.desktop.regions import Regions, draw_warning, is_low, regions_for
from gameui.desktop.review.tab import ReviewTab
from gameui.desktop.textbook.panel import EditorPanel
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.swipe import Swipe
from gameui.desktop.toolkit.ui import Dialog, Page, Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.render import colours

if TYPE_CHECKING:
    from gameui.controller.lab.lab import Lab

TABS: tuple[type[Tab], ...] = (MapTab, CardsTab, MovesTab, CompareTab, ReviewTab)


class Screen(Part):
    def __init__(self, ui: Ui, session: Session) -> None:
        self.session = session
        self.ui = ui
        self.animation = Animation(session)
        self.comparison = Comparison(session.games, session.searches)
        self.tab = MapTab.name  # of the tree panel; it may be set at any time
        self._was_textbook = False
        self.tab_context = TabContext(
            session,
            self.comparison,
            partial(CardsPresentation, camera=Camera()),
            self.choose_tab,
        )
        self._tree_draft = TreeDraft()
        self._swipe = Swipe()
        self.lab: Lab | None = None  # until it is first opened
        self._offered_for: NoDatabaseError | None = None
        self._make_parts(ui)

    @property
    def mode(self) -> Mode:
        return self.session.mode

    @property
    def dialog(self) -> Dialog | None:
        return self.ui.top_dialog

    @property
    def is_presenting(self) -> bool:
        return any(dialog.takes_screen and dialog.is_open for dialog in self.ui.dialogs)

    @property
    def shown_position(self) -> Position:
        """The position on the board, which may be an earlier one or one from the tree."""
        return (
            self.board.scene().position if self.session.game.is_playable else self.session.game_tree.position
        )

    @property
    def _top_layer(self) -> Layer:
        return self.dialog.layer if self.dialog else self.layer

    def arrange(self, ui: Ui) -> None:
        """Rebuild the parts, for a new size or a change in what is shown."""
        self._make_parts(ui)
        gc.collect()  # the old parts refer to each other, and may hold on to a whole search

    def _make_parts(self, ui: Ui) -> None:
        self._suit_tab_to_game()
        session, self._arranged_for = self.session, self._what_is_shown()
        tree_first = (
            session.check.has_position or session.explorer.shows_transport or not session.game.is_playable
        )
        # In a low window, details or a second map need the whole height.
        tree_first |= is_low(ui.canvas) and (session.explorer.shows_details or self.tab == CompareTab.name)
        regions = regions_for(ui.canvas, session.explorer.visible, tree_first)
        ui.dialogs, ui.focus, session.preview.term = self.ui.dialogs, self.ui.focus, None
        self.ui, self.layer = ui, Layer(ui)
        self.editor_panel: EditorPanel | None = None
        left_column: list[Part] = []
        if session.is_analysing:
            regions, place = make_room_for_lines(ui.canvas, regions)
            self.lines = LinesPanel(ui, self.layer, place, session)
            self.analysis_bar = AnalysisBar(ui, self.layer, regions.seats[0].union(regions.seats[1]), session)
            left_column = [self.analysis_bar, self.lines, *self._board_parts(regions)]
        elif session.game.is_playable:
            left_column = self._playing_parts(regions)
        else:
            self.editor_panel = self._editor_panel(regions)
            left_column = [self.editor_panel]
        self.tree = regions.tree and ExplorerPanel(
            ui, self.layer, regions.tree, TABS, self.tab, self.tab_context
        )
        self.top = Toolbar(ui, self.layer, regions.toolbar, session, menus_of(self), self.toggle_tree)
        self.panels: list[Part] = [*left_column, *filter(None, [self.tree])]
        self._parts = [self.top, *self.panels]
        for dialog in ui.dialogs:
            dialog.arrange(ui)

    def _suit_tab_to_game(self) -> None:
        """A textbook's tree starts as cards, which draw it as the book does. A game starts as a map."""
        is_textbook = self.session.game.textbook_style
        if is_textbook != self._was_textbook and self.tab in (MapTab.name, CardsTab.name):
            self.tab = CardsTab.name if is_textbook else MapTab.name
        self._was_textbook = is_textbook
        if self.session.is_analysing and self.tab == ReviewTab.name:  # a review is of the game
            self.tab = MapTab.name

    def _what_is_shown(self) -> object:
        session = self.session
        layout = session.explorer.visible, self.tab, len(self.comparison.players)
        controls = session.explorer.shows_transport, session.explorer.shows_details, session.truth.is_shown
        editor = self._tree_draft.page, session.game_tree.position.sides
        return session.game, session.mode, layout, controls, editor, check_state(session.check), colours.theme

    def _editor_panel(self, regions: Regions) -> EditorPanel:
        rect, editor = (
            regions.seats[0].union(regions.moves),
            TreeEditor(self.session.textbook_mode, self._tree_draft),
        )
        return EditorPanel(self.ui, self.layer, rect, self.session, editor)

    def _playing_parts(self, regions: Regions) -> list[Part]:
        ui, session = self.ui, self.session
        self.seats = Seats(ui, self.layer, regions.seats, session, partial(choose_player, ui, session))
        return [self.seats, *self._board_parts(regions)]

    def _board_parts(self, regions: Regions) -> list[Part]:
        ui, session = self.ui, self.session
        self.board = BoardPanel(ui, self.layer, regions.board, session, self.animation, self._open_review)
        self.moves = MoveList(ui, self.layer, regions.moves, regions.chart, session)
        self.chart = GameChart(ui, regions.chart, session)
        self.result = ResultBar(
            ui, self.layer, regions.board, session, self.board.shows_end, self._open_review
        )
        return [self.board, self.result, self.moves, self.chart]

    def close(self) -> None:
        for dialog in self.ui.dialogs:
            if dialog.has_background_work:
                dialog.close()
        self.comparison.close()
        self._tree_draft.questions.close()
        if self.lab:
            self.lab.close()

    def handle(self, event: Event) -> bool:
        event = self._swipe.straightened(event)
        if event.type == pygame.DROPFILE and not self.is_presenting:
            open_dropped(self, Path(event.file))
            self._drop_closed_dialogs()
        elif self.ui.focus.handle(event, self.dialog, self._top_layer):
            self._drop_closed_dialogs()
        elif self.dialog:
            self.dialog.handle(event)
            self._drop_closed_dialogs()
        elif event.type == pygame.KEYDOWN and not self.layer.focused_entry:
            self._press(key_name(event))
        elif not self.layer.handle(event):
            return any(part.handle(event) for part in self._parts)
        return True

    def _press(self, key: str) -> None:
        if action := next((each.actions[key] for each in shortcuts_of(self) if key in each.actions), None):
            if key.isdecimal():  # a digit is a move
                self.animation.finish_for_person()
            action()

    def _drop_closed_dialogs(self) -> None:
        self.ui.dialogs[:] = [dialog for dialog in self.ui.dialogs if dialog.is_open]

    def update(self, seconds: float) -> bool:
        self._drop_closed_dialogs()
        self.session.explorer.visible |= self.session.game.textbook_style
        if self._what_is_shown() != self._arranged_for:
            self.arrange(self.ui)
        self.session.update(seconds, may_move=self.animation.is_over and self.dialog is None)
        moving = self.dialog.update(seconds) if self.dialog else self.layer.update(seconds)
        moving |= self.comparison.update(
            seconds, visible=self.tree is not None and self.tab == CompareTab.name
        )
        if self.is_presenting:
            return moving
        for part in self._parts:
            moving |= part.update(seconds)
        if self.session.game.is_playable:
            self.board.previewed = self.tree.tab.previewed if self.tree and not self.dialog else None
        moving = moving or self._offer_training()
        return moving or (self.session.busy and not (self.dialog and not self.session.explorer.busy))

    def _offer_training(self) -> bool:
        """Open the training dialog once when the trained player has no games. Returns whether it did."""
        lack = self.session.play_mode.untrained if self.mode is self.session.play_mode else None
        if isinstance(lack, NoDatabaseError) and lack is not self._offered_for and not self.dialog:
            self._offered_for = lack
            self.ui.open(TrainingDialog(self.ui, self.session))
            return True
        return False

    def draw(self) -> None:
        pages = [index for index, dialog in enumerate(self.ui.dialogs) if isinstance(dialog, Page)]
        if not pages:
            self._draw_parts()
        for dialog in self.ui.dialogs[max(pages, default=0) :]:  # a page hides all that is under it
            dialog.draw()
        if not self.is_presenting:
            draw_warning(self.ui.canvas, self.session.autosave.warning if self.session.autosave else "")
        if not self.dialog:
            self.layer.draw_tip()
        self.ui.focus.draw(self.ui.canvas, self.dialog, self._top_layer)

    def _draw_parts(self) -> None:
        self.ui.canvas.surface.fill(colours.PAGE)
        for part in self._parts:
            part.draw()
        self.layer.draw()

    def toggle_tree(self) -> None:
        self.session.explorer.visible = not self.session.explorer.visible

    def choose_tab(self, name: str) -> None:
        self.tab = name

    def present(self) -> None:
        """Present the view that is on show. A tab that has no tree gives the map."""
        from gameui.desktop.presenting.compared import ComparedSearches
        from gameui.desktop.presenting.page import PresentingPage
        from gameui.desktop.presenting.subject import OneSearch

        as_cards = self.tab == CardsTab.name or (self.session.game.textbook_style and self.tab != MapTab.name)
        subject = (
            ComparedSearches(self.session, self.comparison)
            if self.tree and self.tab == CompareTab.name
            else OneSearch(self.session, as_cards)
        )
        self.ui.open(PresentingPage(self.ui, self.session, subject))

    def _open_review(self) -> None:
        if self.session.is_analysing:
            self.session.back_to_game()
        if self.session.review.is_possible:
            self.session.explorer.visible, self.tab = True, ReviewTab.name
            self.session.review.start()

    def show_help(self) -> None:
        self.ui.open(HelpDialog(self.ui, keys_for_help(self), self.session.game))

    def play_or_pause(self) -> None:
        """Space acts on Compare's race if that is shown, else on a game of two AIs, else on the search."""
        session = self.session
        if self.tree and self.tab == CompareTab.name and self.comparison.race.clock:
            self.comparison.race.play_or_pause()
        elif self.mode is not session.play_mode or (
            not session.mode.paused
            and (session.games.current.has_human or session.mode.mover is None or session.explorer.is_held)
        ):
            session.explorer.play_or_pause()
        else:
            session.play_mode.toggle_pause()
