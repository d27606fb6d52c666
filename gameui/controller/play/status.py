"""The one line that tells a person what is going on, or what to do."""

from engines.algorithms.trained.database import NoDatabaseError
from gameui.controller.play.notices import Notice
from gameui.controller.play.session import Session


def status_of(session: Session, instruction: str) -> Notice:
    """`instruction` says how to make a move on this game's board."""
    position, mover = session.match.position, session.mover
    if session.notice:
        return session.notice
    if turn := session.looked_at:
        played = f"{session.game.sides[turn.before.to_move]} played {turn.after.last_move_name}"
        return Notice(f"Looking back: {played}. Click the board to return.")
    if mover is None:
        return Notice(f"{position.verdict}.")
    side = session.game.sides[position.to_move]
    if isinstance(session.failures.untrained, NoDatabaseError):
        return Notice(f"{mover.title} has no games to play from. Click its name to train it.", is_error=True)
    if session.failures.untrained:
        return Notice(f"{mover.title} cannot play: {session.failures.untrained}.", is_error=True)
    if session.failures.is_halted:
        return Notice("A plug-in failed. Move now (M) tries again.")
    if session.paused:
        return Notice(f"Paused, with {side} to move. Space resumes.")
    if session.is_thinking and session.explorer.is_held:
        return Notice("The search is paused. Step through it, or press Space.")
    if not mover.is_human:
        return Notice(f"{mover.title} is thinking…")
    if session.must_pass:
        return Notice(f"{side} cannot move, so the turn passes.")
    if session.is_thinking:
        return Notice("Searching for a hint…" if session.wants_hint else "Searching…")
    if (hint := session.hint_move) is not None:
        return Notice(f"Hint: play {session.game.write_move(position, hint)}.")
    many_people = sum(player.is_human for player in session.players) > 1
    return Notice(f"{f'{side} to move' if many_people else 'Your move'}: {instruction}.")
