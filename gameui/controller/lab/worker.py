"""The process that plays the lab's match, since games played in a thread would take the window's frames.

It is given the match and the first game to play, and sends a message for each stage and each game.
"""

import zlib
from base64 import b64encode
from collections.abc import Callable

from engines.arena import MatchConfig, MatchConfigText, play_game
from engines.errors import InputError, describe_error
from engines.model.game import Position
from engines.runtime.kernels import best_kernel
from engines.runtime.warm_up.locks import urgent_work
from engines.system.child_process import Parent
from gameui.controller.lab.games import packed


def play(config: MatchConfig, first: int, tell: Callable[..., None]) -> None:
    sources = [player.source for player in config.players if player.source]
    if any(source.is_compilable and not source.is_cached for source in sources):
        tell("compiling")
    compiled = [best_kernel(source).compiled for source in sources]  # before any player's clock starts
    tell("playing", all(compiled))
    end = config.start

    def note(position: Position, _search: object) -> None:
        nonlocal end
        end = position

    for index in range(first, config.games):
        with urgent_work():
            record = play_game(config, index, after_move=note)
        last = end if end.is_over else record.final_position(config.start)  # a roll may end a game
        fingerprint = zlib.crc32(repr(record.moves).encode())
        tell("game", record.winner, fingerprint, b64encode(packed(record, last)).decode())


def main(parent: Parent, text: str, first: int) -> None:
    def tell(*message: object) -> None:
        parent.send(message)

    try:
        play(MatchConfigText.from_json(text).read(), first, tell)
    except Exception as error:
        tell("failed", str(error) if isinstance(error, InputError) else describe_error(error))
