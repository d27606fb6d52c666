"""The command line that repeats a search exactly."""

from collections.abc import Sequence

from engines.algorithms.base import Search, spec_text
from engines.errors import InputError
from engines.inspection.words import move_list
from engines.model.game import Position
from engines.system.shell import shell_line

LONGEST_IN_CMD = 8191  # characters that the Windows command prompt takes


def command_for(search: Search, step: int = 0, flags: Sequence[str] = ()) -> str:
    """Empty if no command would give the same tree. With a `step`, the search stops there."""
    position = search.position
    found = _start_and_moves(position, whole=bool(search.player.database))  # a database is keyed by moves
    if found is None or search.is_review:
        return ""
    words, (start, moves) = ["plyscope", "analyse", position.game.spec], found
    if start:
        words += _flag("--position", start)
    if moves:
        words += _flag("--moves", moves)
    words += ["-p", spec_text(search.player), *_flag("--seed", str(search.seed))]
    if steps := step or steps_to_repeat(search):
        words += ["--steps", str(steps)]
    return shell_line([*words, *flags])


def steps_to_repeat(search: Search) -> int:
    """The count that a search reached, if a clock or a person ended it, or it is still going; else 0."""
    if search.decision is None or search.decision.stopped_early or search.player.time_limit:
        return search.steps
    return 0 if search.reached_own_limit else search.steps


def _flag(name: str, value: str) -> list[str]:
    return [f"{name}={value}"] if value.startswith("-") else [name, value]


def _start_and_moves(position: Position, whole: bool) -> tuple[str, str] | None:
    """A position and the fewest moves from it that give this one, with all that its notation leaves out.

    That may be the positions which could be repeated, a count towards a draw, or the side to move.
    """
    game, keys, names = position.game, position.earlier_keys(), list[str]()
    for start in position.ancestry():
        if len(names) >= len(keys) and not (whole and start.previous):
            # No way of writing a double quote suits every shell, and a textbook tree takes single ones too.
            text = "" if start.state == game.start_state else start.text.replace('"', "'")
            moves = move_list(names[::-1])
            try:
                reached = game.play_moves(game.read_position(text), moves)
            except InputError:
                reached = None
            if reached and (reached.state, reached.earlier_keys(), reached.is_over) == (
                position.state,
                keys,
                False,
            ):
                return text, moves
        names.append(start.last_move_name)
    return None
