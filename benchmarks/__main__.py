"""Installs the peers, measures Plyscope beside them, and prints the tables of docs/performance.md.

With no part named it runs them all. What follows a single part is passed on to it, as in
`python -m benchmarks peers chess --rounds 3`. The exit status is 1 if a target was missed.
"""

import argparse
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import environment


@dataclass(frozen=True)
class Part:
    """A module of this package. Each gets a process of its own, so that none inherits another's memory."""

    module: str
    title: str
    opens_a_window: bool = False


PARTS = {
    "peers": Part("searches.peers", "Searches beside their peers"),
    "solver": Part("searches.solver", "The solver"),
    "scaling": Part("searches.scaling", "A million trials"),
    "frames": Part("window.frames", "Frames", opens_a_window=True),
    "learning_page": Part("window.learning_page", "Frames while a network learns", opens_a_window=True),
    "explorer": Part("window.explorer", "The explorer", opens_a_window=True),
    "map": Part("window.map", "The map", opens_a_window=True),
    "tracing": Part("window.tracing", "Tracing a file", opens_a_window=True),
    "start_up": Part("window.start_up", "Start-up", opens_a_window=True),
    "first_minute": Part("window.first_minute", "The first minute", opens_a_window=True),
    "memory": Part("searches.memory", "Long searches"),
    "long_run": Part("window.long_run", "Many games"),
    "matches": Part("commands.matches", "Matches"),
    "training": Part("searches.training", "Training"),
    "learning": Part("searches.learning", "Networks"),
    "readers": Part("commands.readers", "Readers"),
    "diagnose": Part("commands.diagnose", "Diagnosing a search"),
    "strength": Part("strength.strength", "Strength"),
    "techniques": Part("strength.techniques", "What each technique of deepening is worth"),
    "ideas": Part("strength.ideas", "What each idea is worth"),
    "beside": Part("beside", "Beside another commit", opens_a_window=True),
}
GROUPS = {"speed": ("peers", "scaling", "frames")}
VIRTUAL_DISPLAY = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1000x24")


def parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str], list[str]]:
    """The options, the parts to run, and what to pass on."""
    listing = {name: part.title for name, part in PARTS.items()} | {
        name: ", ".join(parts) for name, parts in GROUPS.items()
    }
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        usage="%(prog)s [--no-install] [--stockfish FILE] [PART ...]",
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:<14}{title}" for name, title in listing.items()),
        formatter_class=argparse.RawTextHelpFormatter,
        add_help=False,  # after a part, --help is that part's
        allow_abbrev=False,
    )
    parser.add_argument("--no-install", action="store_true", help="use this Python, with the peers it has")
    parser.add_argument("--stockfish", metavar="FILE", help="if it is not on the PATH or in /usr/games")
    options, words = parser.parse_known_args(arguments)
    names = list(takewhile(listing.__contains__, words))
    parts = list(dict.fromkeys(part for name in names for part in GROUPS.get(name, (name,)))) or list(PARTS)
    passed_on = words[len(names) :]
    if passed_on and len(parts) > 1:
        if {"-h", "--help"} & set(passed_on):
            parser.print_help()
            parser.exit()
        parser.error(f"{passed_on[0]!r} is not a part; choose from {', '.join(listing)}")
    if options.stockfish and not shutil.which(Path(options.stockfish).absolute()):
        parser.error(f"{options.stockfish} is not a program")
    return options, parts, passed_on


def has_display() -> bool:
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def run(name: str, python: Path, arguments: list[str], variables: dict[str, str]) -> bool:
    print(f"## {PARTS[name].title}\n", flush=True)
    command = [str(python), "-m", f"benchmarks.{PARTS[name].module}", *arguments]
    if PARTS[name].opens_a_window and not has_display():
        if not shutil.which(VIRTUAL_DISPLAY[0]):
            print("Skipped: there is no display, and `xvfb-run` is not installed.\n", flush=True)
            return True
        command = [*VIRTUAL_DISPLAY, *command]
        # With no graphics card, SDL would send every frame through an OpenGL done in software.
        variables = variables | {"SDL_FRAMEBUFFER_ACCELERATION": "0"}
    return subprocess.call(command, cwd=environment.ROOT, env=os.environ | variables) == 0


def main(arguments: list[str]) -> int:
    options, parts, passed_on = parse(arguments)
    python = Path(sys.executable) if options.no_install else environment.prepare()
    with TemporaryDirectory() as folder:
        # The user's settings and saved games are neither read nor touched.
        variables = {"PLYSCOPE_HOME": str(Path(folder, "home")), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        if options.stockfish:  # a download has a longer name than the one that is looked for
            shutil.copy(options.stockfish, Path(folder, "stockfish.exe" if os.name == "nt" else "stockfish"))
            variables["PATH"] = os.pathsep.join([folder, *os.get_exec_path()])
        failed = [name for name in parts if not run(name, python, passed_on, variables)]
    if failed:
        environment.say(f"These parts missed a target or failed: {', '.join(failed)}.")
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
