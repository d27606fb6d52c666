"""Choose a level and a side with one click. Every other player and option is in `player.PlayerDialog`."""

from functools import partial

from pygame import Rect

from engines.algorithms.base import Player
from engines.catalog import OTHER_OPPONENTS, opponents_for, player_named
from gameui.controller.session import Session
from gameui.desktop.dialogs.player import PlayerDialog
from gameui.desktop.toolkit.ui import PADDING, Dialog, Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Button
from gameui.render import colours
from gameui.render.boards import view_for

WIDTH, HEADING_HEIGHT, ROW_HEIGHT, FOOT_HEIGHT, SIDE_WIDTH, GAP, TOKEN_SIZE = 560, 60, 50, 66, 128, 8, 16


def choose_player(ui: Ui, session: Session, seat: int) -> None:
    """What a click on a seat opens. Someone who has chosen an algorithm goes straight to its options."""
    player, game = session.players[seat], session.game
    is_usual = player.is_human or player in opponents_for(game)
    has_choice = len(game.sides) == 2
    ui.open((OpponentDialog if is_usual and has_choice else PlayerDialog)(ui, session, seat))


class OpponentDialog(Dialog):
    """A row for each level, and in it a button for each side that the person may take."""

    def __init__(self, ui: Ui, session: Session, seat: int) -> None:
        self._session, self._seat = session, seat
        self._opponents = opponents_for(session.game)
        super().__init__(ui)

    def build(self) -> None:
        px, session = self.ui.px, self._session
        height = HEADING_HEIGHT + len(self._opponents) * ROW_HEIGHT + FOOT_HEIGHT
        self.rect = Rect(px(16), px(104), px(WIDTH), px(height))
        if not session.explorer.visible:  # the seats are then at the right
            self.rect.topright = (self.ui.size[0] - px(16), px(188))
        self._inner = inner = self.rect.inflate(-2 * px(PADDING), 0)
        self._rows = [
            Rect(inner.left, inner.top + px(HEADING_HEIGHT + index * ROW_HEIGHT), inner.width, px(ROW_HEIGHT))
            for index in range(len(self._opponents))
        ]
        self.choices: dict[tuple[str, int], Button] = {}  # by the opponent's title and the person's side
        for opponent, row in zip(self._opponents, self._rows, strict=True):
            for side, name in enumerate(session.game.sides):
                right = row.right - (1 - side) * px(SIDE_WIDTH + GAP)
                place = self.place(SIDE_WIDTH, midright=(right, row.centery))
                choose = partial(self._play_against, opponent, side)
                button = self.choices[opponent.title, side] = self.layer.button(place, f"Play {name}", choose)
                button.picture = view_for(session.game).token(side, px(TOKEN_SIZE))
        foot = Rect(inner.left, self.rect.bottom - px(16 + BUTTON_HEIGHT), inner.width, px(BUTTON_HEIGHT))
        self._two_people = self.layer.button(
            self.place(110, topleft=foot.topleft), "Two people", self._seat_people, "Play a friend here"
        )
        self.layer.button(
            self.place(2 * SIDE_WIDTH + GAP, topright=foot.topright),
            "Other players and options…",
            self._open_all_players,
            f"Choose any algorithm for {session.game.sides[self._seat]}, or give a name (A)",
        )

    def keys(self) -> Keys:
        return {"a": self._open_all_players}

    def _person(self) -> Player:
        """The one who is playing already keeps their name."""
        players = self._session.players
        people = (each for each in (players[self._seat], *players) if each.is_human)
        return next(people, player_named("human", self._session.game))

    def _play_against(self, opponent: Player, side: int) -> None:
        players = [opponent, opponent]
        players[side] = self._person()
        self._seat_all(players)

    def _seat_people(self) -> None:
        person = player_named("human", self._session.game)
        self._seat_all([each if each.is_human else person for each in self._session.players])

    def _seat_all(self, players: list[Player]) -> None:
        self.close()
        self._session.seat(players)

    def _open_all_players(self) -> None:
        self.close()
        self.ui.open(PlayerDialog(self.ui, self._session, self._seat))

    def update(self, seconds: float) -> bool:
        moving, players = super().update(seconds), self._session.players
        for opponent in self._opponents:
            for side in (0, 1):
                is_chosen = players[side].is_human and players[1 - side] == opponent
                self.choices[opponent.title, side].set(lit=is_chosen)
        self._two_people.set(lit=all(each.is_human for each in players))
        return moving

    def draw_content(self) -> None:
        canvas, px, inner = self.ui.canvas, self.ui.px, self._inner
        title = "Choose a level and your side"
        canvas.text(title, (inner.left, inner.top + px(30)), 17, anchor="midleft", bold=True)
        room = inner.width - px(2 * SIDE_WIDTH + 2 * GAP)
        for opponent, row in zip(self._opponents, self._rows, strict=True):
            canvas.fill(row.move_to(height=1), colours.HOVER)
            canvas.text(opponent.title, (row.left, row.centery - px(8)), 15, anchor="midleft", bold=True)
            about = f"{opponent.algorithm.title}, {opponent.algorithm.summary(opponent)}"
            about = about if opponent.level else OTHER_OPPONENTS[opponent.algorithm.name]
            canvas.text(about, (row.left, row.centery + px(11)), 12.5, colours.MUTED, "midleft", width=room)
        canvas.fill(Rect(self._rows[-1].bottomleft, (inner.width, 1)), colours.HOVER)
