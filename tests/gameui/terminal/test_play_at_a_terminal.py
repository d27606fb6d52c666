"""`plyscope play` through a real pseudo-terminal."""

import pytest

from tests.gameui.terminal.pseudo_terminal import CTRL_C, CTRL_D, DOWN, ENTER, LEFT, RIGHT, UP, Terminal

pytest.importorskip("termios")

HELP_LINE = "Type a move or pick"


def colours_on(terminal):
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    return {colour for cell in cells for colour in (cell.fg, cell.bg)} - {"default"}


def test_a_whole_game_from_the_menus_with_arrows_and_typing():
    with Terminal("play") as terminal:
        terminal.press("", "> tictactoe")
        terminal.press(DOWN, "> connect4")
        terminal.press(UP + ENTER, "Who plays X", "> human")
        terminal.press(ENTER, "Name (or just Enter):")
        terminal.press("<b>[red]Ann" + ENTER, "Who plays O", "> expert", "other")
        menu = [line[3:].split(" ")[0] for line in terminal.text.splitlines()]
        terminal.press(UP * (menu.index("expert") - menu.index("human")), "> human")
        terminal.press(ENTER + ENTER, "X (<b>[red]Ann) to move.", "Choose empty cell (a1-c3):", HELP_LINE)
        assert len(colours_on(terminal)) >= 3
        terminal.press(RIGHT + RIGHT + DOWN, "(a1-c3): b2", " 2 │   │[X]│   │", "[b2]")
        terminal.press(ENTER, "plays b2.", "O to move.", HELP_LINE)
        terminal.press("B2" + ENTER, "Cell b2 is taken.", HELP_LINE)
        terminal.press(LEFT + ENTER, "O plays c3.", HELP_LINE)
        terminal.press("undo" + ENTER, "Took back c3.", HELP_LINE)
        assert terminal.finish("\x1b[200~a1\nA2\nb1\nc2\n\x1b[201~") == 0
        assert "X wins: three in a row." in terminal.text


def test_typing_narrows_what_the_arrows_pick_and_no_color_is_respected():
    with Terminal("play chess -p human -p human", NO_COLOR="1") as terminal:
        terminal.press("", HELP_LINE)
        terminal.press("nf" + DOWN, ": Nf3", " 3 │   │   │   │   │   │[N]│")
        assert not colours_on(terminal)
        terminal.press(ENTER, "White plays Nf3.", "Black to move.", HELP_LINE)
        assert terminal.finish(CTRL_D) == 0


@pytest.mark.parametrize(
    ("words", "waiting", "key", "status"),
    [
        ("play", "> tictactoe", CTRL_C, 130),
        ("play chess", "> human", CTRL_D, 0),
        ("play checkers -p easy", HELP_LINE, CTRL_C, 130),
        ("play connect4 -p minimax:depth=30 -p human", "Red (Minimax) to move.", CTRL_C, 130),
    ],
)
def test_leaving_restores_the_terminal(words, waiting, key, status):
    with Terminal(words, rows=14) as terminal:
        terminal.press("", waiting)
        assert terminal.finish(key) == status


def test_training_is_offered_when_there_is_no_database():
    with Terminal("play tictactoe -p trained") as terminal:
        terminal.press("", "Train on 10,000 now?")
        terminal.press(ENTER, "the database has 10,000", HELP_LINE)
        terminal.press("b2" + ENTER, "O (Trained) plays", HELP_LINE)
        assert terminal.finish("quit" + ENTER) == 0
