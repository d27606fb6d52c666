"""The process that plays the lab's match, since games played in a thread would take the window's frames.

It is given the match and the first game to play, and writes a line of JSON for each piece of news.
"""

import json
import os
import signal
import sys
import threading
import zlib
from base64 import b64encode
from collections.abc import Callable

from engines.arena import MatchConfig, MatchConfigText, play_game
from engines.errors import InputError, describe_error
from engines.model.position import Position
from engines.runtime.kernels import best_kernel
from gameui.controller.lab.games import packed


def play(config: MatchConfig, first: int, tell: Callable[..., None]) -> None:
    sources = [player.source for player in config.players if player.source]
    if any(source.is_compilable and not source.marker.exists() for source in sources):
        tell("compiling")
    compiled = [best_kernel(source).compiled for source in sources]  # before any player's clock starts
    tell("playing", all(compiled))
    end = config.start

    def note(position: Position, _search: object) -> None:
        nonlocal end
        end = position

    for index in range(first, config.games):
        record = play_game(config, index, after_move=note)
        last = end if end.is_over else record.final_position(config.start)  # a roll may end a game
        fingerprint = zlib.crc32(repr(record.moves).encode())
        tell("game", record.winner, fingerprint, b64encode(packed(record, last)).decode())


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the window decides what Ctrl+C means
    if hasattr(os, "nice"):
        os.nice(6)
    news, lifeline = os.fdopen(os.dup(1), "w", encoding="ascii"), os.dup(0)
    # A plug-in that prints or reads must not get between this process and the window.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with_window, args=(lifeline,), daemon=True).start()

    def tell(*words: object) -> None:
        print(json.dumps(words), file=news, flush=True)

    try:
        play(MatchConfigText(**json.loads(sys.argv[1])).read(), int(sys.argv[2]), tell)
    except Exception as error:
        tell("failed", str(error) if isinstance(error, InputError) else describe_error(error))


def _end_with_window(lifeline: int) -> None:
    """Nothing is ever sent, so the read returns only when the window has gone, however it went."""
    os.read(lifeline, 1)
    os._exit(0)
