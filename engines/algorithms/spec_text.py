"""A player as the text that `catalog.player_named` reads."""

from engines.algorithms.options import UNSET
from engines.algorithms.player import Player


def spec_text(player: Player) -> str:
    """Every option is spelt out, and so is a level, since defaults and levels may change.

    A person's name is left out: it may hold a comma, which would end the option. A plug-in is
    written as its file's path, which only the person who named it should be allowed to run.
    """
    written = []
    for option in player.options:
        value = player.settings[option.name]
        if option.name == "eval" and player.evaluation.path:
            value = player.evaluation.path
        if value != "" and not player.is_human:
            written.append(f"{option.name}={UNSET if value is None else value}")
    return f"{player.kind.name}:{','.join(written)}" if written else player.kind.name
