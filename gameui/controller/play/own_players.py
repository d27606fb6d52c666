"""The plug-in players and evaluations that were named at the start, which stay on offer."""

from collections.abc import Sequence
from dataclasses import replace

from engines.algorithms.base import Player
from engines.model.game import GameDefinition


def is_plugin(player: Player) -> bool:
    return player.algorithm.is_plugin


def evaluation_file(player: Player) -> str:
    """The name of the plug-in evaluation that a player is using, if it is."""
    own = player.own_evaluation
    return own.name if own and player.has_evaluation and player.evaluation is own else ""


def own_label(player: Player) -> str:
    """Empty for a player with nothing of a plug-in about it."""
    return player.title if is_plugin(player) else evaluation_file(player)


def on_offer(given: Sequence[Player], game: GameDefinition) -> list[Player]:
    """A plug-in player may try any game; an evaluation belongs to one."""
    fitting = (each for each in given if is_plugin(each) or (evaluation_file(each) and each.game is game))
    return list(
        {(each.algorithm.name, own_label(each)): replace(each, game=game) for each in fitting}.values()
    )


def with_own_evaluation(player: Player, own: Sequence[Player]) -> Player:
    """The player, with the first of these players' evaluations as a further choice for its `eval`."""
    evaluation = next(filter(None, (each.own_evaluation for each in (player, *own))), None)
    return replace(player, own_evaluation=evaluation) if player.has_evaluation else player
