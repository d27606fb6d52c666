"""The trained player: it looks nothing ahead, and plays what did well in the games that it has stored."""

from dataclasses import dataclass, field
from pathlib import Path as FilePath
from random import Random
from time import perf_counter

from engines.algorithms.base import Decision, Player, Search
from engines.algorithms.trained.database import Branch, MoveDatabase, database_path, is_from_start, reading
from engines.inspection.score import Results
from engines.inspection.snapshot import Line, Memory, Node, Snapshot, Status, Unfolding
from engines.model.definition import Rule
from engines.model.position import Position
from engines.rules import FIRST

LONGEST_LINE = 24  # plies


def _case(name: str, reason: str) -> Rule:
    return Rule(name, reason, lambda position: list(position.moves))


BEST_KNOWN = _case("best known move", "No stored move scores more, and it is above the threshold.")
NONE_GOOD = _case("none above the threshold", "No stored move scores enough, so the move is random.")
UNKNOWN = _case("unknown position", "No training game began with these moves, so the move is random.")
SET_UP = _case(
    "not reached from the start",
    "The database knows a position only by the moves that led to it, so this one is unknown, "
    "and the move is random.",
)


def _why_at_random(position: Position, known: dict[int, Results]) -> Rule:
    if known:
        return NONE_GOOD
    return UNKNOWN if is_from_start(position) else SET_UP


@dataclass(frozen=True)
class Recollection(Decision):
    """A decision with the numbers that made it, which more training would change in the database."""

    case: Rule = UNKNOWN
    known: dict[int, Results] = field(default_factory=dict)
    replies: dict[int, int] = field(default_factory=dict)  # how many are stored after each known move
    games: int = 0  # in the whole database


def database_of(player: Player) -> FilePath:
    return database_path(player.game, player.settings.get("database"))


def results_of(branches: dict[int, Branch], side: int) -> dict[int, Results]:
    return {
        move: Results.of(each.wins, each.losses, each.ties, side != FIRST) for move, each in branches.items()
    }


def best_moves(known: dict[int, Results], threshold: float) -> list[int]:
    """Those that share the highest score, if that is above the threshold."""
    highest = max((each.score for each in known.values()), default=threshold)
    return [move for move, each in known.items() if each.score == highest > threshold]


class TrainedSearch(Search):
    """Its tree is the stored one: the root's moves as they were when it chose, and the rest as it is now."""

    decision: Recollection | None

    def _decide(self, steps: int | None) -> Decision:
        started, position, chooser = perf_counter(), self.position, Random(str(self.seed))
        with reading(position.game, database_of(self.player)) as database:
            branches = database.moves_after(database.find(position), position)
            known = results_of(branches, position.to_move)
            replies = {move: database.count_after(branch) for move, branch in branches.items()}
            best = best_moves(known, self.player.settings["threshold"])
            move = chooser.choice(best or position.moves)
            line = (
                (move, *self._line_after(database, branches[move], position.after(move))) if best else (move,)
            )
        return Recollection(
            move,
            line,
            tally=known.get(move),
            nodes=1 + len(known),
            seconds=perf_counter() - started,
            case=BEST_KNOWN if best else _why_at_random(position, known),
            known=known,
            replies=replies,
            games=database.games,
        )

    def _line_after(self, database: MoveDatabase, branch: Branch, position: Position) -> Line:
        """What this player would go on to do for both sides, until it would have to guess."""
        line: list[int] = []
        while len(line) < LONGEST_LINE:
            branches = database.moves_after(branch, position)
            best = best_moves(results_of(branches, position.to_move), self.player.settings["threshold"])
            if not best:
                break
            line.append(best[0])
            branch, position = branches[best[0]], position.after(best[0])
        return tuple(line)

    def repeat(self, steps: int, original: Decision) -> None:
        """Deciding again could give another answer by now, and the original has all that is needed."""
        assert isinstance(original, Recollection)
        self.decision = original

    def stop(self) -> None:
        """There is never anything to wait for."""

    @property
    def steps(self) -> int:
        return 0

    def snapshot(self, unfolding: Unfolding, step: int | None = None) -> Snapshot | None:
        if (decision := self.decision) is None:
            return None
        position, line = self.position, decision.line
        moves = position.moves if unfolding.is_open((), leads=True) else ()
        opened = [move for move in moves if decision.replies.get(move) and _is_open(unfolding, (move,), line)]
        below: dict[int, tuple[Node, ...]] = {}
        games_now = decision.games
        if opened:
            with reading(position.game, database_of(self.player)) as database:
                games_now, branches = database.games, database.moves_after(database.find(position), position)
                for move in branches.keys() & opened:
                    below[move] = _stored(
                        database, branches[move], position.after(move), (move,), unfolding, line
                    )
        children = tuple(
            Node(
                position.after(move),
                (move,),
                Status.SEARCHED if move in decision.known or move == decision.move else Status.WAITING,
                child_count=len(below[move]) if move in below else decision.replies.get(move, 0),
                children=below.get(move, ()),
                best_visit=_next_on(line, (move,)),
                on_best_line=move == decision.move,
                tally=decision.known.get(move),
            )
            for move in moves
        )
        root = Node(
            position,
            (),
            Status.SEARCHED,
            child_count=len(position.moves),
            children=children,
            best_visit=decision.move,
            on_best_line=True,
            tally=Results.sum_of(list(decision.known.values())) if decision.known else None,
            rule=decision.case,
        )
        return Snapshot(root, 0, line, memory=Memory(decision.games, games_now))


def _is_open(unfolding: Unfolding, path: Line, line: Line) -> bool:
    return unfolding.is_open(path, leads=path == line[: len(path)])


def _next_on(line: Line, path: Line) -> int | None:
    return line[len(path)] if len(line) > len(path) and path == line[: len(path)] else None


def _stored(
    database: MoveDatabase, branch: Branch, position: Position, path: Line, unfolding: Unfolding, line: Line
) -> tuple[Node, ...]:
    """The known moves after `branch`, with all that is open below them."""
    # A stored game can be longer than Python can recurse, so parents are listed first and then built last.
    listed: list[tuple[Branch, Position, Line, Results | None]] = [(branch, position, path, None)]
    for above, before, way, _ in listed:
        if _is_open(unfolding, way, line):
            branches = database.moves_after(above, before)
            for move, results in results_of(branches, before.to_move).items():
                listed.append((branches[move], before.after(move), (*way, move), results))
    children: dict[Line, list[Node]] = {}
    for stored, after, way, tally in reversed(listed[1:]):
        node = Node(
            after,
            way,
            Status.SEARCHED,
            child_count=database.count_after(stored),
            children=tuple(children.pop(way, ())),
            best_visit=_next_on(line, way),
            on_best_line=way == line[: len(way)],
            tally=tally,
        )
        children.setdefault(way[:-1], []).insert(0, node)
    return tuple(children.get(path, ()))
