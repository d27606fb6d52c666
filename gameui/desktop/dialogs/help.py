"""Each game's rules, the keys, and how to read the tree."""

from collections.abc import Mapping
from functools import partial

from pygame import Rect

from engines.catalog import GAMES, game_named
from engines.model.game import GameDefinition
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Dialog, Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.layout.key_labels import for_this_keyboard
from gameui.render import colours
from gameui.render.boards import view_for
from gameui.render.boards.view import Scene
from gameui.render.legend import draw_legend, draw_map_legend, draw_tags

PAGES = HOW_TO_PLAY, KEYS, READING = ("How to play", "Keys", "Reading the tree")
MAP, CARDS, LABELS = "The map", "Cards", "Labels on cards"
WIDTH, HEIGHT, HEADING_HEIGHT = 940, 540, 54
TOPIC_WIDTH, TITLE_HEIGHT, PICTURE_SIZE, ROW_HEIGHT, KEY_WIDTH, GAP = 150, 38, 320, 28, 150, 24
RULES_SIZE = 14.5

KeyGroups = Mapping[str, list[tuple[str, str]]]  # by title: the keys, each with its purpose


class HelpDialog(Dialog):
    """A page's topics, such as the games or the groups of keys, are listed down its left side."""

    def __init__(self, ui: Ui, key_groups: KeyGroups, game: GameDefinition) -> None:
        self.key_groups, self._game = key_groups, game
        self._names = {title: name for name, title in GAMES.items() if name != game.spec}
        titles = [*GAMES.values()] if game.spec in GAMES else [game.title, *GAMES.values()]
        views = [CARDS, MAP] if game.textbook_style else [MAP, CARDS, LABELS]
        self._topics = {HOW_TO_PLAY: [*dict.fromkeys(titles)], KEYS: [*key_groups], READING: views}
        self.page, self.topic = HOW_TO_PLAY, game.title
        super().__init__(ui)

    def build(self) -> None:
        px = self.ui.px
        inner = self.centre(WIDTH, HEIGHT).inflate(-px(16), 0)
        row = ButtonRow(self.layer, inner.move_to(height=px(BUTTON_HEIGHT)), px(8))
        self._tabs = [
            row.add_left(page, partial(self._turn_to, page), "Turn the page (Tab)") for page in PAGES
        ]
        row.add_right("Close", self.close, "Close this page (Esc)")
        self._body = inner.move(0, px(HEADING_HEIGHT)).clip(inner)
        self._topic_buttons = [
            self.layer.button(
                self.place(TOPIC_WIDTH, topleft=self._body.topleft).move(0, index * px(BUTTON_HEIGHT + 6)),
                topic,
                partial(self._choose, topic),
            )
            for index, topic in enumerate(self._topics[self.page])
        ]
        self._content = self._body.move(px(TOPIC_WIDTH + GAP), 0).clip(self._body)
        self._picture = Rect(0, 0, px(PICTURE_SIZE), px(PICTURE_SIZE))
        self._picture.topright = (self._content.right, self._content.top + px(TITLE_HEIGHT))
        self._cache = CachedSurface(self.ui.canvas, self._picture)

    def _turn_to(self, page: str) -> None:
        self.page = page
        self.topic = self._game.title if page == HOW_TO_PLAY else self._topics[page][0]
        self.arrange(self.ui)

    def _choose(self, topic: str) -> None:
        self.topic = topic

    def keys(self) -> Keys:
        def turn(step: int) -> None:
            self._turn_to(PAGES[(PAGES.index(self.page) + step) % len(PAGES)])

        def move(step: int) -> None:
            topics = self._topics[self.page]
            self.topic = topics[(topics.index(self.topic) + step) % len(topics)]

        turns = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}
        moves = {"down": partial(move, 1), "up": partial(move, -1)}
        return {**moves, **{key: partial(turn, step) for key, step in turns.items()}}

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        for button in self._tabs:
            button.set(lit=button.label == self.page)
        for button in self._topic_buttons:
            button.set(lit=button.label == self.topic)
        return moving

    def draw_content(self) -> None:
        canvas, content = self.ui.canvas, self._content
        canvas.text(self.topic, content.topleft, 19, anchor="topleft", bold=True, width=content.width)
        below_title = content.move(0, self.ui.px(TITLE_HEIGHT)).clip(content)
        if self.page == KEYS:
            self._draw_keys(self.key_groups[self.topic], below_title)
        elif self.page == READING:
            self._draw_legend(below_title)
        else:
            is_own = self.topic == self._game.title
            self._draw_rules(self._game if is_own else game_named(self._names[self.topic]), below_title)

    def _draw_legend(self, area: Rect) -> None:
        if self.topic == CARDS:
            draw_legend(self.ui.canvas, area, self._game.textbook_style)
        else:
            (draw_map_legend if self.topic == MAP else draw_tags)(self.ui.canvas, area)

    def _draw_rules(self, game: GameDefinition, area: Rect) -> None:
        canvas, px = self.ui.canvas, self.ui.px
        if game.example:
            moves, caption = game.example
            self._cache.draw(partial(self._paint_example, game, moves), game)
            under = Rect(self._picture.bottomleft, (self._picture.width, px(60))).move(0, px(10))
            canvas.paragraph(caption, under, 13, colours.MUTED)
            area.width -= px(PICTURE_SIZE + GAP)
        paragraphs = game.how_to_play.splitlines()
        if game.is_playable:
            paragraphs.append(f"To move, {view_for(game).instruction}.")
        size = canvas.size_to_hold(
            " ".join(paragraphs), area, RULES_SIZE, spare_lines=len(paragraphs) * 3 // 2
        )
        for paragraph in paragraphs:
            bottom = canvas.paragraph(paragraph, area, size) + px(10)
            area = area.move_to(top=bottom).clip(area)

    def _paint_example(self, game: GameDefinition, moves: str) -> None:
        self.ui.canvas.fill(self._picture, colours.PANEL)
        view_for(game).draw(self.ui.canvas, self._picture, Scene(game.play_moves(game.start(), moves)))

    def _draw_keys(self, keys: list[tuple[str, str]], area: Rect) -> None:
        canvas, px = self.ui.canvas, self.ui.px
        pitch, left = min(px(ROW_HEIGHT), area.height // len(keys)), area.left + px(KEY_WIDTH)
        for index, (label, purpose) in enumerate(keys):
            y = area.top + index * pitch + pitch // 2
            label = for_this_keyboard(label)
            canvas.text(label, (area.left, y), 14, colours.SELECTION, "midleft", width=px(KEY_WIDTH - 6))
            canvas.text(purpose, (left, y), 14, anchor="midleft", width=area.right - left)
