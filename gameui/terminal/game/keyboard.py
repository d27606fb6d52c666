"""Questions for a person at a terminal: menus, and a prompt where the arrow keys try moves on the board."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import questionary
from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth, Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from rich.text import Text

from engines.errors import InputError
from gameui.terminal.display import COORDINATES, LAST_MOVE, Display
from gameui.terminal.game.prompts import MoveOption, Prompter, menu_lines, within_limit

OTHER = "other"
DIRECTIONS = {
    "left": (-1, 0),
    "right": (1, 0),
    "up": (0, -1),
    "down": (0, 1),
    "s-tab": (-1, 0),
    "tab": (1, 0),
}

T = TypeVar("T")


class KeyboardPrompter(Prompter):
    is_interactive = True

    def __init__(self, display: Display) -> None:
        super().__init__(display)
        self._output = create_output()
        if isinstance(self._output, Vt100_Output):
            # It would ask where the cursor is, and wait for a terminal that does not answer.
            self._output.enable_cpr = False
        self._depth = self._output.get_default_color_depth() if display.has_colour else ColorDepth.MONOCHROME

    def choose(self, question: str, options: Mapping[str, str], read: Callable[[str], T], usual: str) -> T:
        options = {**options, OTHER: "Type a name with options, or the path of a plug-in."}
        while True:
            answer = self._select(question, options, usual)
            try:
                return read(self.line(question) if answer == OTHER else answer)
            except InputError as error:
                self.display.print_error(error)

    def line(self, question: str, may_be_blank: bool = False) -> str:
        session: PromptSession[str] = PromptSession(output=self._output, color_depth=self._depth)
        while (
            not (answer := session.prompt(f"{self.display.printable(question)}: ").strip())
            and not may_be_blank
        ):
            pass
        return within_limit(answer)

    def move(
        self, question: str, board: list[Text], options: Sequence[MoveOption], is_first_time: bool
    ) -> str:
        prompt = MovePrompt(self.display, question, board, options, self._output)
        if is_first_time and not prompt.has_room:
            self.display.print_lines(*board)
        return within_limit(prompt.run(is_first_time, self._depth))

    def _select(self, question: str, options: Mapping[str, str], usual: str) -> str:
        lines = (self.display.printable(line) for line in menu_lines(options))
        choices = [questionary.Choice(line, name) for name, line in zip(options, lines, strict=True)]
        menu = questionary.select(
            self.display.printable(f"{question}:"),
            choices,
            default=usual if usual in options else None,
            qmark="?",
            pointer=">",
            instruction="(arrow keys, then Enter)",
            style=questionary.Style([("highlighted", "bold"), ("selected", "noreverse")]),
            output=self._output,
            color_depth=self._depth,
            erase_when_done=True,
        )
        keys = menu.application.key_bindings
        assert isinstance(keys, KeyBindings)
        keys.add("c-d", eager=True)(lambda event: event.app.exit(exception=EOFError))
        # An Enter that was typed ahead arrives as a line feed.
        keys.add("c-j", eager=True)(lambda event: event.key_processor.feed(KeyPress(Keys.Enter), first=True))
        answer = str(menu.unsafe_ask())
        if answer != OTHER:
            self.display.print_lines(f"{question}: {answer}")
        return answer


class MovePrompt:
    """The board, a line to type on, and the moves that begin with what has been typed."""

    def __init__(
        self,
        display: Display,
        question: str,
        board: list[Text],
        options: Sequence[MoveOption],
        output: Output,
    ) -> None:
        self._display, self._output = display, output
        self._question, self._board, self._options = question, board, options
        self._fitting = list(options)
        self._picked: MoveOption | None = None
        self._buffer = Buffer(multiline=False, on_text_changed=self._on_typing)

    @property
    def has_room(self) -> bool:
        return len(self._board) + 2 <= self._output.get_size().rows

    def run(self, keeps_board: bool, depth: ColorDepth) -> str:
        """Unless `keeps_board`, the board is further up the screen, and is shown only while picking."""
        shows_board = Condition(lambda: self.has_room and (keeps_board or self._picked is not None))
        typing = BufferControl(self._buffer, [BeforeInput(f"{self._display.printable(self._question)}: ")])
        parts = [
            ConditionalContainer(
                Window(FormattedTextControl(self._board_now), dont_extend_height=True), shows_board
            ),
            Window(typing, wrap_lines=True, dont_extend_height=True),
            ConditionalContainer(Window(FormattedTextControl(self._move_list), height=1), ~is_done),
        ]
        application: Application[str] = Application(
            Layout(HSplit(parts), typing), key_bindings=self._keys(), output=self._output, color_depth=depth
        )
        return application.run()

    def _keys(self) -> KeyBindings:
        keys = KeyBindings()
        is_empty = Condition(lambda: not self._buffer.text)
        is_picking = Condition(lambda: self._picked is not None)

        @keys.add("enter")
        def answer(event: KeyPressEvent) -> None:
            if text := self._buffer.text.strip():
                self._picked = None
                event.app.exit(result=text)

        @keys.add(Keys.Any, filter=is_picking)
        def type_afresh(event: KeyPressEvent) -> None:
            if event.data.isprintable():
                self._show(event.data)

        @keys.add(Keys.BracketedPaste)
        def paste(event: KeyPressEvent) -> None:
            """As if it were typed, so that each line is an answer."""
            presses = [KeyPress(Keys.Enter) if each in "\r\n" else KeyPress(each) for each in event.data]
            event.key_processor.feed_multiple(presses, first=True)

        for key, direction in DIRECTIONS.items():
            # In the midst of typing, left and right move the cursor.
            applies = is_empty | is_picking if key in ("left", "right") else True
            keys.add(key, filter=applies)(lambda _event, way=direction: self._step(way))
        keys.add("escape")(lambda _event: self._show(""))
        keys.add("c-d", filter=is_empty | is_picking)(lambda event: event.app.exit(exception=EOFError))
        for key in ("c-c", Keys.SIGINT):
            keys.add(key)(lambda event: event.app.exit(exception=KeyboardInterrupt))
        return keys

    def _on_typing(self, buffer: Buffer) -> None:
        if self._picked is None or buffer.text != self._picked.name:
            start = buffer.text.strip().casefold()
            self._picked = None
            self._fitting = [option for option in self._options if option.name.casefold().startswith(start)]

    def _step(self, direction: tuple[int, int]) -> None:
        if self._fitting:
            self._picked = neighbour(self._fitting, self._picked, direction)
            self._show(self._picked.name)

    def _show(self, text: str) -> None:
        self._buffer.text = text
        self._buffer.cursor_position = len(text)

    def _board_now(self) -> ANSI:
        # The words under the board stay, so that the prompt does not jump.
        lines = [*self._picked.board(), self._board[-1]] if self._picked else self._board
        return ANSI(self._display.to_ansi(Text("\n").join(lines)))

    def _move_list(self) -> ANSI:
        """The moves that can be picked, scrolled so that the picked one is in sight."""
        display, room = self._display, self._output.get_size().columns - 4
        if self._picked is None and not self._buffer.text:
            help_line = "Type a move or pick it with the arrow keys. Or: undo, hint, tree, help, quit"
            return ANSI(display.to_ansi(display.text(help_line, display[COORDINATES])))
        names = [
            display.text(f"[{option.name}]", display[LAST_MOVE])
            if option is self._picked
            else display.text(f" {option.name} ", display[COORDINATES])
            for option in self._fitting
        ]
        picked = self._fitting.index(self._picked) if self._picked else 0
        first = 0
        while first < picked and sum(name.cell_len for name in names[first : picked + 2]) > room:
            first += 1
        return ANSI(display.to_ansi(Text.assemble("..." if first else "", *names[first : first + room])))


def neighbour(
    options: Sequence[MoveOption], current: MoveOption | None, direction: tuple[int, int]
) -> MoveOption:
    """The nearest move that way on the board, if there is one, and otherwise the next in the list."""
    across, down = direction
    if current is None:
        return options[0 if across + down > 0 else -1]
    if current.place and down:
        x, y = current.place
        ahead = {
            (abs(option.place[0] - x), abs(option.place[1] - y)): option
            for option in options
            if option.place and (option.place[1] - y) * down > 0
        }
        if ahead:
            return ahead[min(ahead)]
    return options[(options.index(current) + across + down) % len(options)]
