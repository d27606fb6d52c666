"""How far Undo and Redo go: to a person's turn or, between AIs, by one move."""

from engines.model.position import Position
from gameui.controller.play.open_games import Table
from gameui.controller.play.picker import is_forced_pass


def can_undo(table: Table) -> bool:
    return any(_stops_at(table, turn.before) for turn in table.match.turns)


def undo(table: Table) -> None:
    table.match.undo()
    while not _stops_at(table, table.match.position):
        table.match.undo()


def redo(table: Table) -> None:
    table.match.redo()
    while table.match.can_redo and not _stops_at(table, table.match.position):
        table.match.redo()


def _stops_at(table: Table, position: Position) -> bool:
    if not any(player.is_human for player in table.players):
        return True
    # Stopping where a person can only pass would be no use, since the game would at once go on.
    return table.players[position.to_move].is_human and not is_forced_pass(position)
