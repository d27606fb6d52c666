"""Converts between an open game and a saved game."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from engines.algorithms.base import Player, spec_text
from engines.catalog import LEVELS, player_named
from engines.errors import InputError
from engines.model.game import GameDefinition
from engines.model.game_tree import GameNode
from engines.records.autosave_store import READY_MADE
from engines.records.saved_game import SavedGame
from engines.records.saved_searches import stored_player
from engines.records.saved_tree import game_tree_from, tree_and_analysed_node, with_tree
from gameui.controller.play.open_game import Mover, OpenGame, PlaceInGame, shortened_name
from gameui.controller.play.past_searches import saved_search_of

THEN = ", then "  # between the names of those who played one side


def saved_from(game: OpenGame, as_played: bool = False) -> SavedGame:
    """The names are of those who made the moves. So are the seats, `as_played`; else they are as now."""
    origin = game.origin or SavedGame(game.tree.root.position)
    movers = [game.movers_at(seat) for seat in range(len(game.players))]
    specs = (each[-1].spec for each in movers) if as_played else map(spec_text, game.players)
    analyst = spec_text(game.analyst) if game.analyst else ""
    has_taken_over = not as_played and any(
        player.is_human and movers[seat][-1] != game.seated(seat) for seat, player in enumerate(game.players)
    )
    return replace(
        with_tree(origin, game.tree, game.line, saved_search_of, analyst if game.place else None),
        names=tuple(map(_joined_names, movers)),
        players=tuple(specs),
        seat_names=tuple(player.title for player in game.players) if has_taken_over else (),
        tags=READY_MADE if game.is_untouched and not game.game.is_playable else origin.tags,
    )


def _joined_names(movers: list[Mover]) -> str:
    distinct = dict.fromkeys(mover.name for mover in movers)
    return THEN.join(dict.fromkeys(name for names in distinct for name in names.split(THEN) if name))


def open_game_from(saved: SavedGame, given: Sequence[Player]) -> tuple[OpenGame, str]:
    """The game, and what to tell a person if a seat could not be filled as it was.

    `given` are the players that were named at the start, who may be plug-ins.
    """
    players, complaint = seats_of(saved, given)
    tree, analysed = tree_and_analysed_node(saved)
    game = OpenGame(tree, players, origin=saved)
    game.saved_cursor = game.tree.cursor if saved.cursor else None
    if saved.tags == READY_MADE:
        game.origin, game.supplied = replace(saved, tags={}), game.line.redo_end.position
    for seat, name in enumerate(saved.names):
        if name and name != game.seated(seat).name:
            for turn in game.turns_of(seat):
                search = saved_search_of(turn)
                game.earlier_movers[turn] = Mover(name, search.player if search else "human")
    if analysed and saved.analysis and saved.game.is_playable:
        _resume_analysis(game, analysed, saved.analysis.player, given)
    return game, complaint


def _resume_analysis(game: OpenGame, node: GameNode, spec: str, given: Sequence[Player]) -> None:
    tree = game.tree
    is_ai_to_move = not (tree.position.is_over or game.players[tree.position.to_move].is_human)
    game.place, game.saved_cursor = PlaceInGame(tree.line, tree.cursor, was_paused=is_ai_to_move), None
    tree.go_to(node)
    with suppress(InputError):  # the usual search then stands in, and its name is on show
        player = stored_player(spec or "human", game.game, given)
        game.analyst = None if player.is_human else player


def seats_of(saved: SavedGame, given: Sequence[Player]) -> tuple[list[Player], str]:
    game, players, complaint = saved.game, [], ""
    last_turns = {turn.before.to_move: turn for turn in game_tree_from(saved).line.all_turns}
    for seat, side in enumerate(game.sides):
        name = saved.names[seat].rpartition(THEN)[2] if saved.names else ""
        try:
            player = stored_player(saved.players[seat] if saved.players else "human", game, given)
        except InputError as error:
            player, name = player_named(game.opponent, game), ""
            complaint = complaint or f"{player.title} stands in as {side}, because {error}."
        if player.is_human and saved.seat_names:
            name = saved.seat_names[seat]
        elif player.is_human and seat in last_turns and last_turns[seat].search:  # so the name is an AI's
            name = player.title
        players.append(_with_name(player, name, game))
    return players, complaint


def _with_name(player: Player, name: str, game: GameDefinition) -> Player:
    if player.is_human:
        return player.with_setting("name", shortened_name(name)) if name != player.title else player
    if name in ("", player.title):
        return player
    # The name may be that of an earlier player, and levels may have been tuned since.
    for level_name in sorted(LEVELS, key=lambda each: each != name.lower()):
        with suppress(InputError):
            if spec_text(level := player_named(level_name, game)) == spec_text(player):
                return level
    return player
