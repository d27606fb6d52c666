"""What a part is asked to measure: games, or games with a player, as in `chess:deepening:time=15`."""

import argparse
from collections.abc import Sequence

from engines.algorithms.base import Player
from engines.catalog import game_named, player_named
from engines.errors import InputError


def player_of(case: str) -> Player:
    name, _, spec = case.partition(":")
    return player_named(spec or "mcts", game_named(name))


def case_cells(case: str) -> tuple[str, str]:
    return player_of(case).game.title, f"`{case.partition(':')[2] or 'mcts'}`"


def cases_asked_for(description: str, usual: Sequence[str]) -> Sequence[str]:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", default=usual, help=f"by default {' '.join(usual)}")
    cases = parser.parse_args().cases
    try:
        for case in cases:
            player_of(case)
    except InputError as error:
        parser.error(str(error))
    return cases
