"""The entry point: reads the arguments, and imports only what the chosen command needs."""

import errno
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from engines.errors import InputError
from gameui import arguments
from gameui.showable import print_text, with_controls_escaped
from gameui.stand_ins import use_stand_ins

FAILED = 1
BAD_INPUT = 2
INTERRUPTED = 130


class EscapingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return with_controls_escaped(super().format(record))


def main(argv: Sequence[str] | None = None) -> int:
    """Run Plyscope with these arguments, and give the exit status."""
    handler = logging.StreamHandler()
    handler.setFormatter(EscapingFormatter("plyscope: %(message)s"))
    logging.basicConfig(handlers=[handler])
    use_stand_ins(sys.stdout)
    use_stand_ins(sys.stderr)
    try:
        status = run(sys.argv[1:] if argv is None else argv)
        if sys.stdout:
            sys.stdout.flush()  # now, so that a failure is reported below and not at exit
    except InputError as error:
        print_text("plyscope:", *str(error).splitlines(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if is_closed_pipe(error):  # the reader (`head`, say) has stopped reading
            discard_output()
            return 0
        if error.errno != errno.ENOSPC:
            raise
        discard_output()
        print_text("plyscope: the output could not be written: the disk is full", file=sys.stderr)
        return FAILED
    return status


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls a closed pipe an invalid argument, as it does much else, so the output is tried again."""
    if error.errno == errno.EINVAL and sys.stdout:
        try:
            print(flush=True)
        except OSError:
            return True
    return isinstance(error, BrokenPipeError)


def discard_output() -> None:
    """Python flushes once more at exit, which must not fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run(argv: Sequence[str]) -> int:
    if (name := arguments.command_in(argv)) is None:
        options = arguments.window_parser().parse_args(argv)

        from gameui.desktop.app.start import open_window

        open_window(options)
        return 0
    logging.getLogger("engines").setLevel(logging.INFO)  # for the notice that compiling has begun
    command, parser = import_module(f"gameui.terminal.commands.{name}"), arguments.command_parser(name)
    command.add_arguments(parser)
    parse = parser.parse_intermixed_args if parser.takes_list else parser.parse_args
    return command.run(parse(argv[1:])) or 0
