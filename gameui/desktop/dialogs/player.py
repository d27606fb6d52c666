"""Choose a player and its options: for a seat, or for one side of a comparison."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count

from pygame import Rect

from engines.algorithms.base import Player
from engines.algorithms.options import Choice, NetworkFile, Number, Option, Text, Value
from engines.catalog import LEVELS, algorithms_for, player_named
from engines.model.game import GameDefinition
from gameui.controller.play.own_players import evaluation_file, on_offer, own_label, with_own_evaluation
from gameui.controller.session import Session
from gameui.desktop.dialogs.network import NetworkButtons
from gameui.desktop.dialogs.training import Trainer, database_status
from gameui.desktop.toolkit.ui import PADDING, Dialog, Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Button, Slider
from gameui.render import colours

WIDTH, PLAYERS_ACROSS, ROW_HEIGHT, LABEL_WIDTH, VALUE_WIDTH, HELP_HEIGHT = 520, 4, 34, 130, 96, 58
MOST_SWITCH_ROWS = 2  # more on-or-off options than this are a grid of buttons


def nearest_stop(option: Number, value: float | None) -> int:
    if value is None:
        return option.stops.index(None)
    return min((abs(stop - value), index) for index, stop in enumerate(option.stops) if stop is not None)[1]


class PlayerChooser(Dialog):
    """Offers the computer players, and calls `on_change` with each change as it is made."""

    offers_people = False
    levels: Sequence[str] = LEVELS

    def __init__(
        self,
        ui: Ui,
        title: str,
        player: Player,
        on_change: Callable[[Player], None],
        at_left: bool = True,
        own: Sequence[Player] = (),
    ) -> None:
        """`own`: players that may have come from plug-ins, which are then on offer too."""
        self._own = on_offer(own, player.game)
        self._title, self._on_change, self._at_left = title, on_change, at_left
        self._player = with_own_evaluation(player, self._own)
        usual = player_named(player.algorithm.name, player.game).settings if player.options else {}
        # An option that has been changed is not hidden. A level's options are nobody's choice.
        self._shows_advanced = not player.level and any(
            each.is_advanced and player.settings[each.name] != usual[each.name] for each in player.options
        )
        super().__init__(ui)

    def build(self) -> None:
        px = self.ui.px
        self.rect = Rect(0, px(72), px(WIDTH), 0)
        self.rect.left = px(16) if self._at_left else self.ui.canvas.surface.width - px(WIDTH + 16)
        inner = self.rect.inflate(-2 * px(PADDING), 0)
        self._rows: list[tuple[Option, Rect]] = []
        self._choices: list[tuple[str, str, Button]] = []
        self._switches: list[tuple[Choice, Button]] = []
        self._sliders: list[tuple[Number, Slider]] = []
        self._offered: list[tuple[Player, Button]] = []
        self._network: NetworkButtons | None = None

        top = self._add_players(inner, inner.top + px(52), self.levels) if self.levels else inner.top + px(44)
        top = self._add_players(
            inner,
            top + px(8),
            [
                algorithm.name
                for algorithm in algorithms_for(self._player.game)
                if algorithm.search or self.offers_people
            ],
        )
        if self._own:
            top = self._add_buttons(inner, top + px(8), [(each, own_label(each)) for each in self._own], 2)
        self._description = Rect(inner.left, top + px(4), inner.width, px(30))
        top = self._description.bottom
        options = [
            each for each in self._player.options if not isinstance(each, Choice) or len(each.choices) > 1
        ]
        switches = [each for each in options if isinstance(each, Choice) and each.is_switch]
        switches = switches if len(switches) > MOST_SWITCH_ROWS else []
        for option in sorted(options, key=lambda each: each.is_advanced):
            if option not in switches and (self._shows_advanced or not option.is_advanced):
                self._rows.append((option, Rect(inner.left, top, inner.width, px(ROW_HEIGHT))))
                self._add_control(*self._rows[-1])
                top += px(ROW_HEIGHT)
        if switches and self._shows_advanced:
            top = self._add_switches(inner, top + px(4), switches)
        self._database_note = ("", colours.MUTED)  # what the player's database holds, in words
        self._database_note_for: Player | None = None
        self._database_row = Rect(inner.left, top + px(4), inner.width - px(96), px(ROW_HEIGHT + 8))
        if self._has_database:
            place = Rect(inner.right - px(80), top + px(6), px(80), px(BUTTON_HEIGHT))
            self.layer.button(place, "Train…", self._train, "Add games to the database (T)")
            top = self._database_row.bottom
        done = Rect(inner.right - px(80), top + px(HELP_HEIGHT - BUTTON_HEIGHT), px(80), px(BUTTON_HEIGHT))
        self._advanced = None
        if any(each.is_advanced for each in options):
            place = Rect(done.left - px(100), done.top, px(94), done.height)
            self._advanced = self.layer.button(place, "Advanced", self._toggle_advanced, "Rarer options")
        right = (self._advanced.rect if self._advanced else done).left - px(12)
        self._help = Rect(inner.left, top + px(8), right - inner.left, px(HELP_HEIGHT))
        self.layer.button(done, "Done", self.close, "Your choices already apply (Esc)")
        self.rect.height = done.bottom + px(PADDING) - self.rect.top

    def _toggle_advanced(self) -> None:
        self._shows_advanced = not self._shows_advanced
        self.arrange(self.ui)

    def _add_players(self, inner: Rect, top: int, names: Sequence[str]) -> int:
        players = [with_own_evaluation(self._offer(name, self._player.game), self._own) for name in names]
        return self._add_buttons(inner, top, [(each, each.title) for each in players], PLAYERS_ACROSS)

    def _offer(self, name: str, game: GameDefinition) -> Player:
        return player_named(name, game)

    def _add_buttons(self, inner: Rect, top: int, offers: Sequence[tuple[Player, str]], columns: int) -> int:
        """A grid of buttons from `top` down. Returns the y below it."""
        for (player, label), place in zip(offers, self._grid(inner, top, columns), strict=False):
            self._offered.append((player, self.layer.button(place, label, partial(self._choose, player))))
        return self._offered[-1][1].rect.bottom + self.ui.px(6)

    def _add_switches(self, inner: Rect, top: int, switches: Sequence[Choice]) -> int:
        """A button for each, which is lit while it is on. Returns the y below them."""
        for option, place in zip(switches, self._grid(inner, top, PLAYERS_ACROSS), strict=False):
            self._switches.append(
                (option, self.layer.button(place, option.label, partial(self._flip, option)))
            )
        return self._switches[-1][1].rect.bottom

    def _grid(self, inner: Rect, top: int, columns: int) -> Iterator[Rect]:
        px = self.ui.px
        across, down = (inner.width + px(8)) // columns, px(BUTTON_HEIGHT + 6)
        for row, column in (divmod(index, columns) for index in count()):
            yield Rect(inner.left + column * across, top + row * down, across - px(8), px(BUTTON_HEIGHT))

    def _add_control(self, option: Option, row: Rect) -> None:
        px = self.ui.px
        place = Rect(row.left + px(LABEL_WIDTH), 0, row.width - px(LABEL_WIDTH), px(30))
        place.centery = row.centery
        if isinstance(option, Choice):
            pitch = min(px(120), (place.width + px(6)) // len(option.choices))
            for index, choice in enumerate(option.choices):
                cell = Rect(place.left + index * pitch, place.top, pitch - px(6), place.height)
                button = self.layer.button(cell, choice, partial(self._set, option.name, choice))
                self._choices.append((option.name, choice, button))
        elif isinstance(option, NetworkFile):
            self._network = NetworkButtons(
                self.ui, self.layer, place, option, self._player.game, partial(self._set, option.name)
            )
        elif isinstance(option, Number):
            place.width -= px(VALUE_WIDTH)
            self._sliders.append((option, self.layer.slider(place, partial(self._slide, option))))
            self._sliders[-1][1].notches = len(option.stops) - 1
        else:
            self.layer.entry(
                place, self._player.settings[option.name], option.longest, partial(self._type, option)
            )

    @property
    def _has_database(self) -> bool:
        return self._player.algorithm.database is not None

    def _train(self) -> None:
        if path := self._player.database:
            self.ui.open(Trainer(self.ui, self._player.game, path, self._after_training))

    def _after_training(self) -> None:
        self._database_note_for = None
        self._on_change(self._player)

    def keys(self) -> Keys:
        return {"t": self._train} if self._has_database and not self.layer.focused_entry else {}

    def _is_chosen(self, player: Player) -> bool:
        if evaluation_file(player) not in ("", evaluation_file(self._player)):
            return False
        return player.level == self._player.level and player.algorithm is self._player.algorithm

    def _choose(self, player: Player) -> None:
        if not self._is_chosen(player):
            self._change_to(player)
            self.arrange(self.ui)

    def _set(self, name: str, value: Value) -> None:
        if self._player.settings[name] != value:
            self._change_to(self._player.with_setting(name, value))

    def _flip(self, switch: Choice) -> None:
        self._set(switch.name, "off" if self._player.settings[switch.name] == "on" else "on")

    def _change_to(self, player: Player) -> None:
        self._player = player
        self._on_change(player)

    def _slide(self, option: Number, share: float) -> None:
        self._set(option.name, option.stops[round(share * (len(option.stops) - 1))])

    def _type(self, option: Text, text: str) -> None:
        self._set(option.name, option.parse(text.strip()))

    def update(self, seconds: float) -> bool:
        moving, settings = super().update(seconds), self._player.settings
        if self._has_database and self._database_note_for is not self._player:
            self._database_note, self._database_note_for = database_status(self._player), self._player
        if self._network:
            self._network.show(settings[self._network.option.name])
        if self._advanced:
            self._advanced.set(lit=self._shows_advanced)
        for player, button in self._offered:
            button.set(lit=self._is_chosen(player))
        for name, choice, button in self._choices:
            button.set(lit=settings[name] == choice)
        for switch, button in self._switches:
            button.set(lit=settings[switch.name] == "on")
        for option, slider in self._sliders:
            slider.value = nearest_stop(option, settings[option.name]) / (len(option.stops) - 1)
        return moving

    def draw_content(self) -> None:
        canvas, px, pointer = self.ui.canvas, self.ui.px, self.ui.pointer
        canvas.text(
            self._title,
            (self.rect.left + px(PADDING), self.rect.top + px(28)),
            17,
            anchor="midleft",
            bold=True,
        )
        player = next(
            (each for each, button in self._offered if button.rect.collidepoint(pointer)), self._player
        )
        canvas.paragraph(player.description, self._description, 13.5, colours.MUTED)
        if self._has_database:
            words, colour = self._database_note
            is_one_line = canvas.width_of(words, 13.5) <= self._database_row.width
            row = self._database_row.move(0, px(8) if is_one_line else 0)
            canvas.paragraph(words, row, canvas.size_to_hold(words, row, 13.5), colour)
        canvas.paragraph(self._help_words(), self._help, 12.5, colours.MUTED)
        for option, row in self._rows:
            canvas.text(option.label, row.midleft, 14, anchor="midleft")
            if isinstance(option, Number):
                value = self._player.settings[option.name]
                text = option.unset if value is None else f"{value:,}".removesuffix(".0")
                canvas.text(text, row.midright, 14, anchor="midright")

    def _help_words(self) -> str:
        """What the option under the pointer does. A note on the network takes the place of its help."""
        places = [*self._rows, *((switch, button.rect) for switch, button in self._switches)]
        pointed = next((option for option, place in places if place.collidepoint(self.ui.pointer)), None)
        if self._network and self._network.note and (pointed is None or isinstance(pointed, NetworkFile)):
            return self._network.note
        if pointed or not places:
            return pointed.help if pointed else ""
        hint = "Point at an option to read what it does."
        return f"The lit techniques are on. {hint}" if self._switches else hint


class PlayerDialog(PlayerChooser):
    """Chooses who sits in a seat."""

    offers_people = True

    def __init__(self, ui: Ui, session: Session, seat: int) -> None:
        title, on_change = f"Who plays {session.game.sides[seat]}?", partial(session.mode.set_player, seat)
        super().__init__(
            ui, title, session.players[seat], on_change, session.explorer.visible, session.given_players
        )
