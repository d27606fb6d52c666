"""Brings back the players and the searches that a file describes, without trusting it."""

from collections.abc import Sequence
from dataclasses import replace
from math import isclose

from engines.catalog import player_named
from engines.definition import GameDefinition
from engines.errors import InputError, quoted
from engines.match import Turn
from engines.players.kinds import KINDS
from engines.players.search import Decision, Search
from engines.players.spec import Player
from engines.players.spec_text import spec_text
from engines.records.saved_game import SavedSearch
from engines.score import Bound
from engines.teaching.fortunes import verdict

DECIMALS = 4


def stored_player(spec: str, game: GameDefinition, given: Sequence[Player] = ()) -> Player:
    """A file may name a plug-in or a database only if it is one of the players `given` in this run."""
    for player in given:
        if spec_text(player) == spec and (player.game is game or player.kind not in KINDS):
            return replace(player, game=game)
    try:
        player = player_named(spec, game, plugins=False)
    except InputError:
        if ".py" in spec.lower():
            raise InputError("a plug-in runs only if you name it yourself with -p") from None
        raise
    if player.settings.get("database"):  # training would write there
        raise InputError(
            f"the database {quoted(player.settings['database'])} is used only if you name it yourself with -p"
        )
    return player


def record_of(turn: Turn, player: Player, seed: int, steps: int, decision: Decision) -> SavedSearch:
    value, bound = verdict(turn, decision) or (None, Bound.EXACT)
    return SavedSearch(
        spec_text(player),
        seed,
        steps,
        decision.nodes,
        decision.seconds,
        decision.compiled,
        decision.stopped_early,
        None if value is None else round(value, DECIMALS),
        bound,
    )


def recall(search: Search, turn: Turn, saved: SavedSearch) -> str:
    """Run a fresh search as it was recorded, and say how it differs. Only if not does it get a decision."""
    move = turn.after.last_move
    assert move is not None
    # A plug-in player is not asked twice, and has no tree but its move.
    found = search.rehearse(saved.steps) if search.player.kind in KINDS else Decision(move, (move,))
    again = record_of(turn, search.player, search.seed, search.steps, found)
    if found.move != move:
        difference = f"plays {turn.before.after(found.move).last_move_name}, not {turn.name}"
    elif again.nodes != saved.nodes:
        difference = f"visits {again.nodes:,} nodes, not {saved.nodes:,}"
    elif saved.value is not None and not isclose(again.value or 0, saved.value, abs_tol=10**-DECIMALS):
        difference = f"values the move at {again.value or 0:+g}, not {saved.value:+g}"
    else:
        search.decision = replace(
            found, seconds=saved.seconds, compiled=saved.compiled, stopped_early=saved.stopped_early
        )
        return ""
    return f"{search.player.title} has changed since it chose, and now {difference}"
