"""Between a table in the window and a saved game."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engines.catalog import LEVELS, player_named
from engines.definition import GameDefinition
from engines.errors import InputError
from engines.match import Match
from engines.players.options import LONGEST_NAME
from engines.players.spec import Player
from engines.players.spec_text import spec_text
from engines.records.recalling import stored_player
from engines.records.saved_game import SavedGame
from gameui.controller.archive import Archive
from gameui.controller.tables import Table
from gameui.showable import showable


def saved_from(table: Table, archive: Archive) -> SavedGame:
    match, origin = table.match, table.origin or SavedGame(table.match.position)
    searches = {index: archive.record_of(turn) for index, turn in enumerate(match.all_turns)}
    is_as_opened = match.furthest is (origin.furthest or origin.position)
    names = origin.names or ("",) * len(table.players) * bool(table.origin)
    return replace(
        origin,
        position=match.position,
        furthest=match.furthest if match.can_redo else None,
        names=tuple(_name_of(player, names[seat:][:1]) for seat, player in enumerate(table.players)),
        players=tuple(map(spec_text, table.players)),
        dice_seed=match.dice_seed,
        searches={index: search for index, search in searches.items() if search},
        result=origin.result if is_as_opened else "",
    )


def table_from(saved: SavedGame, archive: Archive, given: Sequence[Player]) -> tuple[Table, str]:
    """The table, and what to tell a person if a seat could not be filled as it was.

    `given` are the players that were named at the start, who may be plug-ins.
    """
    match = Match(saved.furthest or saved.position, saved.dice_seed)
    later = set(match.furthest.ancestry()) - set(saved.position.ancestry())
    for turn in match.all_turns:
        if turn.after in later:
            match.undo()
    turns = match.all_turns
    archive.saved.update({turns[index]: search for index, search in saved.searches.items()})
    players, complaint = seats_of(saved, given)
    return Table(match, players, origin=saved), complaint


def seats_of(saved: SavedGame, given: Sequence[Player]) -> tuple[list[Player], str]:
    game, players, complaint = saved.game, [], ""
    for seat, side in enumerate(game.sides):
        name = saved.names[seat] if saved.names else ""
        try:
            player = stored_player(saved.players[seat] if saved.players else "human", game, given)
        except InputError as error:
            player, name = player_named(game.opponent, game), ""
            complaint = complaint or f"{player.title} stands in as {side}, because {error}."
        players.append(_called(player, name, game))
    return players, complaint


def _called(player: Player, name: str, game: GameDefinition) -> Player:
    if player.is_human:
        return player.with_setting("name", _fitted(name)) if name != player.title else player
    level = player_named(name, game) if name.lower() in LEVELS else player
    return level if spec_text(level) == spec_text(player) else player  # levels may have been tuned since


def _fitted(name: str) -> str:
    return showable(re.sub(r"\s+", " ", name))[:LONGEST_NAME].strip()


def _name_of(player: Player, as_opened: tuple[str, ...]) -> str:
    """A name that was too long for its seat is saved in full, and a person who had none is given none."""
    if as_opened == ("",) and player == player_named("human", player.game):
        return ""
    return next((name for name in as_opened if _fitted(name) == player.title), player.title)
