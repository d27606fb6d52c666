import pytest

from engines.catalog import player_named


def analysing(open_window, game="connect4", moves="4453", spec="deepening:depth=3,lines=3", **options):
    ui = open_window(game, ("human", "human"), moves, all_controls=False, **options)
    ui.session.games.current.analyst = player_named(spec, ui.session.game)
    ui.press("Analyse")
    ui.settle()
    return ui


def place_of(ui, row, move):
    panel = ui.screen.lines
    word = panel.words_of(panel.lines[row].moves)[move]
    return panel.list.row_of(row).move(word.left + word.width // 2, 0).midleft


@pytest.mark.parametrize("is_tree_visible", [True, False])
def test_lines_are_listed_drawn_and_played(open_window, is_tree_visible):
    ui = analysing(open_window)
    ui.explorer.visible = is_tree_visible
    ui.settle()
    lines = ui.screen.lines.lines
    assert [rating.move for rating in ui.screen.board.scene().ratings] == [line.moves[0] for line in lines]
    ui.hover(place_of(ui, 1, 1))
    ui.frame()
    assert ui.screen.board.scene().line == lines[1].moves[:2]
    ui.click(place_of(ui, 1, 1))
    ui.settle()
    assert ui.moves[4:] == [str(move + 1) for move in lines[1].moves[:2]]
    assert ui.screen.board.scene().line == ()
    ui.press("Back to the game")
    ui.settle()
    assert ui.moves == list("4453")


def test_any_algorithm_can_be_chosen(open_window):
    ui = analysing(open_window)
    ui.click(ui.screen.analysis_bar.card.center)
    ui.press("Minimax")
    ui.press("Done")
    ui.settle()
    assert (ui.explorer.search.player.algorithm.name, len(ui.screen.lines.lines)) == ("minimax", 3)


def test_the_dice_can_be_chosen(open_window):
    ui = analysing(open_window, "backgammon", "", "deepening:depth=1,lines=3", size=(1024, 640))
    before = ui.session.mode.before_roll
    name = next(
        each.last_move_name
        for each in map(before.after, before.moves)
        if each.state != ui.session.game_tree.position.state
    )
    ui.press("Dice")
    ui.press(name)
    ui.settle()
    assert ui.explorer.search.position.last_move_name == name


def test_the_computers_ratings_are_not_left_on_a_persons_turn(open_window):
    ui = open_window(all_controls=False)
    ui.play("4")
    ui.settle()
    assert (len(ui.moves), ui.screen.board.scene().ratings) == (2, ())


def test_a_finished_game_offers_analysis_and_no_hint(open_window):
    ui = open_window(players=("human", "human"), moves="1414243", size=(1024, 640))
    ui.session.mode.resign()
    ui.settle()
    assert "Analyse" in ui.screen.tree.tab.why_empty and "Hint" not in ui.screen.tree.tab.why_empty
    assert ui.button("Analyse").enabled and ui.button("Backgammon").enabled
