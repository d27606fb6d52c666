"""Checks that a plug-in follows the interface, by playing random games with it."""

from collections.abc import Callable, Iterator
from random import Random
from time import process_time
from typing import Any

from engines.errors import PluginError
from engines.model.game import GameDefinition, Position
from engines.model.repetition import MAX_PLIES
from engines.plugins.adapter import PluginGame
from engines.plugins.calling import call_plugin, contract_error, short_repr
from engines.plugins.rules import canonical_text, plugin_state_of
from engines.plugins.state import checked_evaluation
from engines.rules import CHANCE

MAX_GAMES, MAX_POSITIONS = 200, 10_000  # for a game
MAX_QUESTIONS, MAX_SECONDS = 300, 3.0  # for a player or an evaluation, which may be slow
MAX_MOVES_QUOTED, ENDLESS_MOVES_QUOTED = 400, 12


class WrongGameError(PluginError):
    """A player or an evaluation failed at once, so it may well be meant for another game."""


def check_game(game: PluginGame, seed: int) -> tuple[int, int]:
    """Returns how many games and positions were checked. Raises PluginError at the first fault."""
    random, games, positions = Random(seed), 0, 0
    _check_deterministic(game.plugin.start)
    while games < MAX_GAMES and positions < MAX_POSITIONS:
        end = _play_random_game(game.start(), random, _check_position)
        lineage = end.lineage()
        for position in lineage[1:]:
            _check_replay(position)
        games, positions = games + 1, positions + len(lineage)
    return games, positions


def check_answers(game: GameDefinition, seed: int, ask: Callable[[Position], object]) -> int:
    """Put the positions of random games to a player or an evaluation, and say how many it answered."""
    random, answered, deadline = Random(seed), 0, process_time() + MAX_SECONDS

    def visit(position: Position) -> None:
        nonlocal answered
        is_turn = not position.is_over and position.to_move != CHANCE
        if is_turn and answered < MAX_QUESTIONS and (not answered or process_time() < deadline):
            ask(position)
            answered += 1

    try:
        for _ in range(MAX_GAMES):
            _play_random_game(game.start(), random, visit)
            if answered >= MAX_QUESTIONS or process_time() >= deadline:
                break
    except PluginError as error:
        raise (PluginError if answered else WrongGameError)(f"{error} of {game.name}") from None
    return answered


def _play_random_game(position: Position, random: Random, visit: Callable[[Position], None]) -> Position:
    """The end of a random game. An error on the way is given the moves that reach it."""
    names: list[str] = []
    try:
        while True:
            is_early = len(names) <= MAX_MOVES_QUOTED  # after that, the main question is whether it ends
            if is_early or position.is_over:
                visit(position)
            if position.is_over:
                return position
            # Outcomes are drawn evenly too, so that the rare ones get their turn.
            move = random.choice(position.moves)
            if position.to_move == CHANCE and not is_early:  # now by their real odds, so that the game ends
                move = random.choices(position.moves, list(map(position.probability, position.moves)))[0]
            names.append(position.game.write_move(position, move))
            if is_early and isinstance(position.game, PluginGame):
                plugin_state = plugin_state_of(position.state)
                _check_deterministic(plugin_state.game.play, plugin_state.state, plugin_state.moves[move])
            position = position.after(move)
    except PluginError as error:
        raise _with_moves(error, names) from None


def _with_moves(error: PluginError, names: list[str]) -> PluginError:
    if not names:
        return PluginError(f"{error}; at the start")
    if len(names) <= MAX_MOVES_QUOTED:
        return PluginError(f'{error}; after the moves "{", ".join(names)}"')
    quoted = ENDLESS_MOVES_QUOTED if len(names) >= MAX_PLIES else MAX_MOVES_QUOTED
    return PluginError(
        f'{error}; after the moves "{", ".join(names[:quoted])}" and {len(names) - quoted:,} more'
    )


def _check_position(position: Position) -> None:
    """A `PluginState` checks each answer by itself; this adds what only asking twice can show."""
    plugin_state = plugin_state_of(position.state)
    game, state = plugin_state.game, plugin_state.state
    _check_deterministic(game.winner, state)
    if not position.is_over:
        _check_deterministic(game.to_move, state)
        _check_deterministic(game.chances if plugin_state.mover == CHANCE else game.moves, state)
        _check_deterministic(game.evaluate, state)
        checked_evaluation(game.evaluate, state)
    _check_deterministic(game.show, state, may_differ=True)
    plugin_state.show()


def _check_replay(position: Position) -> None:
    """A search goes back to earlier states, which fails if the game keeps part of a state in itself."""
    assert position.previous is not None and position.last_move is not None
    before, after = plugin_state_of(position.previous.state), plugin_state_of(position.state)
    try:
        again = before.after(position.last_move)
        if not _same(again.state, after.state):
            raise contract_error(
                before.game.play, "it is not deterministic: asked again later, it gave another state"
            )
        if (again.winner, again.mover) != (after.winner, after.mover):
            method = before.game.winner if again.winner != after.winner else before.game.to_move
            raise contract_error(method, "its answer must depend on the state alone, but it changed later")
        if not position.is_over and again.names != after.names:
            raise contract_error(
                before.game.moves, "its answer must depend on the state alone, but it changed later"
            )
    except PluginError as error:
        raise _with_moves(error, [each.last_move_name for each in position.lineage()[1:]]) from None


def _check_deterministic(method: Callable[..., Any], *arguments: object, may_differ: bool = False) -> None:
    before, answers = call_plugin(canonical_text, arguments[:1]), []
    for _ in range(2):
        answer = call_plugin(method, *arguments)
        answers.append(call_plugin(list, answer) if isinstance(answer, Iterator) else answer)
        if call_plugin(canonical_text, arguments[:1]) != before:
            raise contract_error(method, "it mutated the state that it was given; make a new one")
    if not (may_differ or _same(*answers)):
        first, second = map(short_repr, answers)
        raise contract_error(
            method, f"it is not deterministic: it gave {first}, then {second}; dice belong in chances"
        )


def _same(one: object, other: object) -> bool:
    return bool(call_plugin(lambda: one == other or canonical_text(one) == canonical_text(other)))
