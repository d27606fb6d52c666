"""What `simulate` reports of one game. It is made wherever the game is played, and holds only plain data."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.algorithms.base import Search
from engines.arena import MatchConfig, StoppedError, play_game
from engines.inspection.words import move_list
from engines.model.game import Position
from engines.rules import CHANCE
from engines.system.background import CancelToken


class GameReport(NamedTuple):
    number: int  # from 1
    seating: Sequence[int]
    winner: int | None
    plies: int
    fingerprint: int  # the same for games with the same moves
    ending: str = ""
    moves: str = ""  # as --moves reads them
    transcript: str = ""


@dataclass(frozen=True)
class Reporter:
    """Plays a game, and builds only the text that was asked for, which can take longer than the game."""

    names: Sequence[str]
    with_moves: bool
    with_transcript: bool
    echo: Callable[[str], None] | None = None  # gets the transcript as it grows, so the report has none

    def __call__(self, config: MatchConfig, index: int, cancel_token: CancelToken) -> GameReport:
        game, paragraphs = config.game, list[str]()
        tell = self.echo or paragraphs.append
        sides = [
            f"{side} ({self.names[player]})"
            for side, player in zip(game.sides, config.seating(index), strict=True)
        ]

        def after_move(after: Position, search: Search | None) -> None:
            if self.with_transcript:
                tell(move_paragraph(after, search, sides, cancel_token))

        if self.with_transcript:
            tell(f"Game {index + 1:,} of {config.games:,}: {' against '.join(sides)}\n\n")
        record = play_game(config, index, token=cancel_token, after_move=after_move)
        ending = moves = ""
        if self.with_transcript or self.with_moves:
            final = record.final_position(config.start)
            tell(f"{final.verdict}.\n\n" if self.with_transcript else "")
            ending = game.ending(final)
            if self.with_moves:
                moves = move_list([each.last_move_name for each in final.lineage()[-len(record.moves) :]])
        plies, transcript = len(record.search_runs), "".join(paragraphs)
        return GameReport(
            index + 1, record.seating, record.winner, plies, hash(record.moves), ending, moves, transcript
        )


def move_paragraph(
    after: Position, search: Search | None, sides: list[str], cancel_token: CancelToken
) -> str:
    before = after.previous
    assert before is not None
    has_rolled = before.previous is not None and before.previous.to_move == CHANCE
    roll = f"rolls {before.last_move_name} and " if has_rolled else ""
    how = "" if search else " at random, as part of the opening"
    workings = search.transcript(cancel_token.is_cancelled) if search else []
    if workings and cancel_token.is_cancelled():  # they may be incomplete
        raise StoppedError
    lines = [
        *workings,
        f"{sides[before.to_move]} {roll}plays {after.last_move_name}{how}",
        after.game.show(after),
    ]
    return "\n".join(lines) + "\n\n"
