"""Between a table in the window and a saved game."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from engines.algorithms.base import Player, spec_text
from engines.algorithms.options import LONGEST_NAME
from engines.catalog import LEVELS, player_named
from engines.errors import InputError
from engines.model.definition import GameDefinition
from engines.model.match import Match, Turn
from engines.records.autosave_store import READY_MADE
from engines.records.saved_game import SavedGame
from engines.records.saved_searches import stored_player
from gameui.controller.play.archive import Archive
from gameui.controller.play.open_games import Mover, Table
from gameui.showable import showable

THEN = ", then "  # between the names of those who played one side


def saved_from(table: Table, archive: Archive, as_played: bool = False) -> SavedGame:
    """The names are of those who made the moves. So are the seats, `as_played`; else they are as now."""
    match, origin = table.match, table.origin or SavedGame(table.match.position)
    searches = {index: archive.record_of(turn) for index, turn in enumerate(match.all_turns)}
    is_as_opened = match.furthest is (origin.furthest or origin.position)
    movers = [_movers_at(table, seat) for seat in range(len(table.players))]
    is_ready_made = table.is_untouched and match.game.textbook_style
    return replace(
        origin,
        position=match.position,
        furthest=match.furthest if match.can_redo else None,
        names=tuple(map(_joined_names, movers)),
        players=tuple(each[-1].spec for each in movers)
        if as_played
        else tuple(map(spec_text, table.players)),
        dice_seed=match.dice_seed,
        searches={index: search for index, search in searches.items() if search},
        result=origin.result if is_as_opened else "",
        tags=READY_MADE if is_ready_made else origin.tags,
    )


def remember_mover(table: Table, seat: int, successor: Player) -> None:
    """Call before a seat changes hands. A person who only gives their name is still the same person."""
    if not (successor.is_human and table.players[seat] == player_named("human", table.match.game)):
        for turn in _turns_of(table.match, seat):
            table.earlier_movers.setdefault(turn, _seated(table, seat))


def _turns_of(match: Match, seat: int) -> list[Turn]:
    return [turn for turn in match.all_turns if turn.before.to_move == seat]


def _seated(table: Table, seat: int) -> Mover:
    player, origin = table.players[seat], table.origin
    as_opened = (origin.names[seat:][:1] or ("",)) if origin else ()
    return Mover(_name_of(player, as_opened), spec_text(player))


def _movers_at(table: Table, seat: int) -> list[Mover]:
    seated = _seated(table, seat)
    return [table.earlier_movers.get(turn, seated) for turn in _turns_of(table.match, seat)] or [seated]


def _joined_names(movers: list[Mover]) -> str:
    distinct = dict.fromkeys(mover.name for mover in movers)
    return THEN.join(dict.fromkeys(name for names in distinct for name in names.split(THEN) if name))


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
    table = Table(match, players, origin=saved)
    if saved.tags == READY_MADE:
        table.origin, table.supplied = replace(saved, tags={}), match.furthest
    for seat, name in enumerate(saved.names):
        if name and name != _seated(table, seat).name:
            for turn in _turns_of(match, seat):
                search = archive.saved.get(turn)
                table.earlier_movers[turn] = Mover(name, search.player if search else "human")
    return table, complaint


def seats_of(saved: SavedGame, given: Sequence[Player]) -> tuple[list[Player], str]:
    game, players, complaint = saved.game, [], ""
    for seat, side in enumerate(game.sides):
        name = saved.names[seat].rpartition(THEN)[2] if saved.names else ""
        try:
            player = stored_player(saved.players[seat] if saved.players else "human", game, given)
        except InputError as error:
            player, name = player_named(game.opponent, game), ""
            complaint = complaint or f"{player.title} stands in as {side}, because {error}."
        if player.is_human and _last_move_was_searched(saved, seat):  # so the name is not this person's
            name = player.title
        players.append(_called(player, name, game))
    return players, complaint


def _last_move_was_searched(saved: SavedGame, seat: int) -> bool:
    turns = Match(saved.furthest or saved.position, saved.dice_seed).all_turns
    own = [index for index, turn in enumerate(turns) if turn.before.to_move == seat]
    return bool(own) and own[-1] in saved.searches


def _called(player: Player, name: str, game: GameDefinition) -> Player:
    if player.is_human:
        return player.with_setting("name", _fitted(name)) if name != player.title else player
    if name in ("", player.title):
        return player
    # The name may be that of an earlier player, and levels may have been tuned since.
    for level_name in sorted(LEVELS, key=lambda each: each != name.lower()):
        with suppress(InputError):
            if spec_text(level := player_named(level_name, game)) == spec_text(player):
                return level
    return player


def _fitted(name: str) -> str:
    return showable(re.sub(r"\s+", " ", name))[:LONGEST_NAME].strip()


def _name_of(player: Player, as_opened: tuple[str, ...]) -> str:
    """A name that was too long for its seat is saved in full, and a person who had none is given none."""
    if as_opened == ("",) and player == player_named("human", player.game):
        return ""
    return next((name for name in as_opened if _fitted(name) == player.title), player.title)
