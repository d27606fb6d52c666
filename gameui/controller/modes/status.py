"""The one line that tells a person what is going on, or what to do."""

from engines.errors import NoDatabaseError
from gameui.controller.modes.mode import Mode
from gameui.controller.modes.play import PlayMode
from gameui.controller.play.notices import Notice
from gameui.controller.play.picker import is_forced_pass
from gameui.showable import showable


def hint_of(mode: Mode) -> int | None:
    """The move that a hint suggests, once its search has been shown."""
    thinking = mode.searches.thinking
    decision = thinking.search.decision if thinking and thinking.is_hint else None
    return decision.move if decision and mode.awaits_person and not mode.is_thinking else None


def status_of(mode: Mode, instruction: str) -> Notice:
    """`instruction` says how to make a move on this game's board."""
    position, mover = mode.tree.position, mode.mover
    game = position.game
    if mode.notices.current:
        return mode.notices.current
    if turn := mode.tree.cursor.turn:
        played = f"{game.sides[turn.before.to_move]} played {turn.after.last_move_name}"
        return Notice(f"Looking back: {played}. Click the board to return.")
    if mover is None:
        result = None if position.is_over else mode.tree.line.end.result
        return Notice(f"{showable(result.ending(game.sides) if result else '') or position.verdict}.")
    side = game.sides[position.to_move]
    if mode.is_halted:
        return Notice("A plug-in failed. Move now (M) tries again.")
    if not isinstance(mode, PlayMode):
        if is_forced_pass(position):
            return Notice(f"{side} cannot move. Click the line to pass.")
        return Notice(f"Try a move for {side}: {instruction}.")
    if isinstance(mode.untrained, NoDatabaseError):
        return Notice(f"{mover.title} has no games to play from. Click its name to train it.", is_error=True)
    if mode.untrained:
        return Notice(f"{mover.title} cannot play: {mode.untrained}.", is_error=True)
    if mode.paused:
        return Notice(f"Paused, with {side} to move. Space resumes.")
    if mode.is_thinking and mode.explorer.is_held:
        return Notice("The search is paused. Step through it, or press Space.")
    if not mover.is_human:
        return Notice(f"{'The computer' if mover.level else mover.title} is thinking…")
    if mode.must_pass:
        return Notice(f"{side} cannot move, so the turn passes.")
    if mode.is_thinking:
        return Notice("Searching for a hint…" if mode.searches.wants_hint else "Searching…")
    if (hint := hint_of(mode)) is not None:
        return Notice(f"Hint: play {game.write_move(position, hint)}.")
    many_people = sum(player.is_human for player in mode.games.current.players) > 1
    return Notice(f"{f'{side} to move' if many_people else 'Your move'}: {instruction}.")
