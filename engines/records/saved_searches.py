"""Restores the players and the searches that a file describes, without trusting it."""

from collections.abc import Sequence
from dataclasses import replace
from math import isclose

from engines.algorithms.base import Player, Search, SearchRecord, spec_text
from engines.algorithms.decision import Decision, StoredChoice
from engines.algorithms.options import FileName
from engines.catalog import player_named
from engines.errors import InputError, quoted
from engines.inspection.score import BOUND_SIGNS, Bound
from engines.model.game import GameDefinition
from engines.model.game_tree import Turn
from engines.records.saved_game import SavedSearch
from engines.rules import FIRST
from engines.runtime.kernels import KernelSupplier
from engines.teaching.advantage import searched_value

DECIMALS = 4
SMALLEST_SHOWN = 0.01


def stored_player(spec: str, game: GameDefinition, given: Sequence[Player] = ()) -> Player:
    """A file may name a plug-in, or most other files, only if a player `given` in this run does."""
    for player in given:
        if spec_text(player) == spec and (player.game is game or player.algorithm.is_plugin):
            return replace(player, game=game)
    try:
        player = player_named(spec, game, plugins=False)
    except InputError:
        if ".py" in spec.lower():
            raise InputError("a plug-in runs only if you name it yourself with -p") from None
        raise
    for option in player.options:
        # Training would write to that file, and even to read it may be to call another computer.
        path = player.settings[option.name]
        is_given = any(each.settings.get(option.name) == path for each in given)
        if isinstance(option, FileName) and path and not (is_given or option.is_trusted(path)):
            raise InputError(f"the {option.name} {quoted(path)} is used only if you name it yourself with -p")
    return player


def saved_form_of(turn: Turn, record: SearchRecord) -> SavedSearch:
    decision = record.decision
    value, bound = searched_value(turn.before, decision) or (None, Bound.EXACT)
    return SavedSearch(
        spec_text(record.player),
        record.seed,
        record.steps,
        decision.nodes,
        decision.seconds,
        decision.compiled,
        decision.stopped_early,
        None if value is None else round(value, DECIMALS),
        bound,
    )


def search_again(turn: Turn, player: Player, saved: SavedSearch, kernels: KernelSupplier) -> Search:
    """A new search with the saved one's options, not yet started. The program may have changed since."""
    move = turn.after.last_move
    assert move is not None
    search = player.search_in_game(turn.before, saved.seed, kernels)
    search.stored = StoredChoice(move, saved.nodes, saved.value, saved.bound)
    return search


def run_again(search: Search, steps: int) -> None:
    assert search.stored is not None
    if not search.player.algorithm.is_plugin:
        search.run(steps)
    else:  # a plug-in player is not asked twice, and has no tree but its move
        search.repeat(steps, Decision(search.stored.move, (search.stored.move,)))


def history_of(search: Search) -> str:
    """What happened in the game, such as "In the game: 4, valued at +0.12 for Red"."""
    assert search.stored is not None
    stored, position = search.stored, search.position
    played = f"In the game: {position.after(stored.move).last_move_name}"
    if stored.value is None:
        return played
    return f"{played}, valued at {_value_text(stored.value, stored.bound)} for {position.game.sides[FIRST]}"


def difference_from_history(search: Search) -> str:
    """How a finished search differs from the saved one, such as "plays 5"; "" if in nothing that is saved."""
    assert search.stored is not None and search.decision is not None
    stored, decision, before = search.stored, search.decision, search.position
    after = before.after(decision.move)
    if decision.move != stored.move:
        return f"plays {after.last_move_name}"
    value, bound = searched_value(before, decision) or (0.0, Bound.EXACT)
    if stored.value is not None and not isclose(value, stored.value, abs_tol=SMALLEST_SHOWN):
        return f"values it at {_value_text(value, bound)}"
    if decision.nodes != stored.nodes and not search.player.algorithm.is_plugin:
        return f"visits {decision.nodes:,} nodes, not {stored.nodes:,}"
    if stored.value is not None and not isclose(value, stored.value, abs_tol=10**-DECIMALS):
        return "values it slightly differently"
    return ""


def comparison_with_history(search: Search) -> str:
    """One line for a tree that was searched again: the history, and how this search differs from it."""
    difference = search.decision is not None and difference_from_history(search)
    return f"{history_of(search)}. This search {difference}" if difference else history_of(search)


def _value_text(value: float, bound: Bound) -> str:
    return f"{BOUND_SIGNS[bound]}{round(value, 2) + 0.0:+.2f}".replace("-", "−")
