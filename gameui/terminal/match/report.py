"""What `simulate` tells of one game. It is made wherever the game is played, and holds only plain data."""

from collections.abc import Callable
from dataclasses import dataclass

from engines.algorithms.base import Search
from engines.algorithms.direct import ONLY_MOVE, DirectChoice
from engines.algorithms.mcts.averages import trial_averages
from engines.algorithms.mcts.runner import MonteCarloSearch
from engines.arena import MatchConfig, StoppedError, play_game
from engines.inspection.score import Tally
from engines.inspection.snapshot import Unfolding
from engines.inspection.words import move_list
from engines.model.position import Position
from engines.rules import CHANCE
from engines.system.background import CancelToken


@dataclass(frozen=True)
class GameReport:
    index: int
    seating: tuple[int, ...]
    winner: int | None
    plies: int
    fingerprint: int  # the same for games with the same moves
    ending: str = ""
    moves: str = ""  # as --moves reads them
    transcript: str = ""


@dataclass(frozen=True)
class Reporter:
    """Plays a game, and words only what was asked for: short games take less time than their words."""

    names: tuple[str, ...]
    with_moves: bool
    with_transcript: bool
    echo: Callable[[str], None] | None = None  # takes the transcript as it grows, in place of the report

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
        plies, transcript = len(record.thoughts), "".join(paragraphs)
        return GameReport(
            index, record.seating, record.winner, plies, hash(record.moves), ending, moves, transcript
        )


def move_paragraph(
    after: Position, search: Search | None, sides: list[str], cancel_token: CancelToken
) -> str:
    before = after.previous
    assert before is not None
    has_rolled = before.previous is not None and before.previous.to_move == CHANCE
    roll = f"rolls {before.last_move_name} and " if has_rolled else ""
    how = "" if search else " at random, as part of the opening"
    lines = [
        *(mcts_block(search, after, cancel_token) if search else ()),
        f"{sides[before.to_move]} {roll}plays {after.last_move_name}{how}",
        after.game.show(after),
    ]
    return "\n".join(lines) + "\n\n"


def mcts_block(search: Search, after: Position, cancel_token: CancelToken) -> list[str]:
    """No lines, if that was another kind of player."""
    if isinstance(search, DirectChoice) and search.rule is ONLY_MOVE:
        return [turn_line(search.position), "[forced move; no trials]", f"* {after.last_move_name}"]
    if not isinstance(search, MonteCarloSearch):
        return []
    decision, snapshot = search.decision, search.snapshot(Unfolding(line_levels=1))
    assert decision is not None and snapshot is not None
    averages = trial_averages(search, should_stop=cancel_token.is_cancelled)
    if cancel_token.is_cancelled():
        raise StoppedError
    children = {child.move: child for child in snapshot.root.children}
    return [
        turn_line(search.position),
        f"[{decision.trials} trials; {round(decision.seconds * 1000)} msecs]",
        *(
            f"{'*' if move == decision.move else ' '} {children[move].position.last_move_name} "
            f"{tally_text(children[move].tally)}"
            for move in search.position.moves
        ),
        f"avgSearchDepth {averages.search_depth:.4f}",
        f"avgGameDepth {averages.game_depth:.4f}",
        f"avgBranchingFactor {averages.branching:.4f}",
    ]


def turn_line(position: Position) -> str:
    turn = sum(each.to_move != CHANCE for each in position.ancestry())
    return f"currentTurn {turn} currentPlayer {position.to_move + 1}"


def tally_text(tally: Tally | None) -> str:
    if tally is None:
        return "0.00 (0/0)"
    return f"{tally.mean:.2f} ({round(tally.wins, 2):.12g}/{tally.visits})"
