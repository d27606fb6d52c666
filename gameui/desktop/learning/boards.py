"""The learning page's board: a game of self-play, a person's game, or a match against an earlier network."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from engines.inspection.words import count_of
from gameui.controller.learning.games import Match, NetworkGames, PersonsGames
from gameui.controller.learning.learning import Learning
from gameui.controller.learning.self_play import SECONDS_A_MOVE
from gameui.desktop import appearance
from gameui.desktop.play.board_stage import BoardStage, Stage
from gameui.desktop.regions import GAP, PANEL_RADIUS, board_area, status_area
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Layer
from gameui.render import art, colours
from gameui.render.boards import view_for
from gameui.render.boards.view import Scene

FOOT_HEIGHT, INSET, TOKEN = 72, 14, 16  # points
HOW_IT_LEARNS = (
    (
        "Guess",
        "A network looks at a position, and guesses the best move and who will win. At first it has no idea.",
    ),
    (
        "Search",
        "It plays against itself. Before each move a search tries out its guesses, and improves on them.",
    ),
    (
        "Learn",
        "It is nudged toward what the search chose, and who really won. "
        "So the next search starts from better guesses.",
    ),
)


def board_for(ui: Ui, layer: Layer, rect: Rect, learning: Learning) -> Stage:
    if isinstance(learning.games, Match):
        return MatchBoard(ui, layer, rect, learning, learning.games)
    if isinstance(learning.games, PersonsGames):
        return PersonsBoard(ui, layer, rect, learning, learning.games)
    return SelfPlayBoard(ui, rect, learning)


def _experience(games: int) -> str:
    return f"after {count_of(games, 'game')}" if games else "untrained"


class SelfPlayBoard(Stage):
    """Until there is a game to show, it says how the network will learn."""

    def __init__(self, ui: Ui, rect: Rect, learning: Learning) -> None:
        self._ui, self._rect, self._replay, self._view = ui, rect, learning.replay, view_for(learning.game)
        self._area = board_area(ui.canvas, rect)
        self._cache = CachedSurface(ui.canvas, rect)

    def draw(self) -> None:
        canvas, replay, report = self._ui.canvas, self._replay, self._replay.report
        if report is None:
            self._cache.draw(self._paint_introduction)
            return
        scene = Scene(replay.position)
        seconds = min(self._view.animation_seconds(scene), 0.9 * SECONDS_A_MOVE)
        if replay.seconds_since_move < seconds and not appearance.is_motion_reduced():
            scene = replace(scene, progress=replay.seconds_since_move / seconds)
        self._cache.draw(partial(self._paint, scene), scene)
        heading = f"It plays itself, {_experience(report.games)}"
        canvas.text(heading, status_area(canvas, self._rect).center, 16, bold=True)
        caption = "One of the games that it learns from, slowed down"
        if replay.is_random_move:
            caption = "A random opening move, so that the games differ"
        elif scene.position.is_over and scene.progress == 1:
            caption = scene.position.verdict
        canvas.text(caption, (self._rect.centerx, self._rect.bottom - canvas.px(26)), 14, colours.MUTED)

    def _paint(self, scene: Scene) -> None:
        self._ui.canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        self._view.draw(self._ui.canvas, self._area, scene)

    def _paint_introduction(self) -> None:
        canvas, px = self._ui.canvas, self._ui.px
        canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        inner = self._rect.inflate(-px(48), -px(56))
        canvas.text("It learns as AlphaZero did", inner.topleft, 20, anchor="topleft", bold=True)
        top = inner.top + px(56)
        for number, (title, text) in enumerate(HOW_IT_LEARNS, 1):
            disc = canvas.put(art.circle(colours.PRIOR, px(30)), (inner.left, top), "topleft")
            canvas.text(str(number), disc.center, 16, colours.PAGE, bold=True)
            left = disc.right + px(14)
            canvas.text(title, (left, disc.centery), 18, anchor="midleft", bold=True)
            words = Rect(left, disc.bottom + px(4), inner.right - left, inner.height)
            top = canvas.paragraph(text, words, 16, colours.MUTED) + px(26)


class GameBoard(BoardStage):
    """A game on the board, and under it a panel about its players."""

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, games: NetworkGames) -> None:
        super().__init__(
            ui, layer, rect.move_to(height=rect.height - ui.px(FOOT_HEIGHT + GAP)), games.session
        )
        self._foot = rect.move_to(height=ui.px(FOOT_HEIGHT), bottom=rect.bottom)
        self._inner = self._foot.inflate(-2 * ui.px(INSET), 0)

    def draw(self) -> None:
        self.board.draw()
        self._ui.canvas.box(self._foot, colours.PANEL, PANEL_RADIUS)

    def _draw_player(self, row: int, side: int, text: str) -> None:
        canvas, px = self._ui.canvas, self._ui.px
        token = view_for(self._session.game).token(side, px(TOKEN))
        place = canvas.put(token, (self._inner.left, self._row_middle(row)), "midleft")
        canvas.text(text, place.move(px(8), 0).midright, 14.5, anchor="midleft")

    def _row_middle(self, row: int) -> int:
        return self._foot.centery + self._ui.px(28 * row - 14)


class PersonsBoard(GameBoard):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, learning: Learning, games: PersonsGames) -> None:
        super().__init__(ui, layer, rect, games)
        self._games = games
        self._new_game, self._swap = (
            partial(learning.attempt, each) for each in (games.new_game, games.swap_sides)
        )
        row = ButtonRow(
            layer, self._inner.move_to(height=ui.px(BUTTON_HEIGHT), centery=self._foot.centery), ui.px(6)
        )
        self._new = row.add_right("New game", self._new_game, "Against the network as it is now (N)")
        row.add_right("", self._swap, "Swap sides, in a new game (U)", icon="swap")

    def keys(self) -> Keys:
        return {**self.move_keys(), "n": self._new_game, "u": self._swap, "ctrl+z": self._session.editor.undo}

    def update(self, seconds: float) -> bool:
        self._new.set(lit=self.board.shows_end())
        return super().update(seconds)

    def draw(self) -> None:
        super().draw()
        self._draw_player(0, 1 - self._games.side, "You")
        self._draw_player(1, self._games.side, f"Network, {_experience(self._games.games_learned)}")


class MatchBoard(GameBoard):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, learning: Learning, match: Match) -> None:
        super().__init__(ui, layer, rect, match)
        self._match = match
        self._choose = {by: partial(learning.attempt, partial(match.choose, by)) for by in (-1, 1)}
        place = Rect(0, 0, ui.px(28), ui.px(26)).move_to(
            midright=(self._inner.right - ui.px(122), self._row_middle(1))
        )
        self._arrows = {
            -1: layer.button(
                place.move(-ui.px(31), 0), "", self._choose[-1], "An earlier network (←)", "earlier"
            ),
            1: layer.button(place, "", self._choose[1], "A later network (→)", "later"),
        }

    def keys(self) -> Keys:
        return {"left": self._choose[-1], "right": self._choose[1]}

    def update(self, seconds: float) -> bool:
        for by, button in self._arrows.items():
            button.set(enabled=self._match.can_choose(by))
        return super().update(seconds)

    def draw(self) -> None:
        super().draw()
        canvas, match = self._ui.canvas, self._match
        self._draw_player(0, match.side, f"Latest, {_experience(match.games_learned)}")
        self._draw_player(1, 1 - match.side, f"Earlier, {_experience(match.earlier_games)}")
        for row, wins in enumerate((match.wins, match.losses)):
            at = (self._inner.right, self._row_middle(row))
            points = f"{wins + match.draws / 2:g} {'point' if wins + match.draws / 2 == 1 else 'points'}"
            canvas.text(points, at, 16, anchor="midright", bold=True)
