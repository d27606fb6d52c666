"""`plyscope uci`: the chess engine, for chess programs and tournament managers."""

import sys
import threading
from argparse import Namespace
from contextlib import closing

from engines.runtime.warm_up.background_compiler import BackgroundCompiler
from gameui.arguments import Parser
from gameui.showable import print_text
from gameui.terminal.uci.engine import PLAYER, Engine

_speaking = threading.Lock()  # the search's thread speaks too, and lines must not mix


def add_arguments(parser: Parser) -> None:
    """It has none: options come by `setoption`."""


def run(_options: Namespace) -> None:
    assert PLAYER.source is not None
    with closing(BackgroundCompiler()) as compiler:
        # Compiled code is loaded now, before any clock runs. If there is none yet, another process makes it.
        if not compiler.kernel(PLAYER.source).compiled:
            say("info string Searching uncompiled, and so weakly, until compiled code is ready.")
        Engine(say).serve(line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)


def say(line: str) -> None:
    with _speaking:
        print_text(line, flush=True)
