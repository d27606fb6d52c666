"""The trained player: it does not search, but plays what did well in the games that it has stored."""

from pathlib import Path as FilePath
from random import Random
from time import perf_counter
from typing import Any

from engines.algorithms.base import Player, Search
from engines.algorithms.decision import Decision
from engines.algorithms.trained.database import Branch, MoveDatabase, database_path, reading
from engines.algorithms.trained.explanations import explain_stored, why_chosen
from engines.algorithms.trained.results import (
    BEST_KNOWN,
    Results,
    StoredSnapshot,
    TrainedDecision,
    best_moves,
    why_at_random,
)
from engines.inspection.description import Description
from engines.inspection.root_moves import text_rows
from engines.inspection.snapshot import Line, Node, OpenNodes, Snapshot, Status
from engines.inspection.statistics import NO_STATISTICS, Statistics
from engines.inspection.words import count_of
from engines.model.game import Position, Rule
from engines.rules import FIRST

LONGEST_LINE = 24  # plies


def database_of(player: Player) -> FilePath:
    return database_path(player.game, player.settings.get("database"))


def results_of(branches: dict[int, Branch], side: int) -> dict[int, Results]:
    return {
        move: Results.of(each.wins, each.losses, each.ties, side != FIRST) for move, each in branches.items()
    }


class TrainedSearch(Search):
    """Its tree is the stored one: the root's moves as they were when it chose, and the rest as it is now."""

    decision: TrainedDecision | None
    statistics = Results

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
        return TrainedDecision(
            move,
            line,
            tally=known.get(move),
            nodes=1 + len(known),
            seconds=perf_counter() - started,
            case_name=(BEST_KNOWN if best else why_at_random(position, known)).name,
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
        assert isinstance(original, TrainedDecision)
        self.decision = original

    @property
    def finished(self) -> TrainedDecision:
        assert self.decision is not None
        return self.decision

    @property
    def rule(self) -> Rule | None:
        return self.decision.case if self.decision else None

    @property
    def steps(self) -> int:
        return 0

    def snapshot(self, open_nodes: OpenNodes, step: int | None = None) -> Snapshot | None:
        if (decision := self.decision) is None:
            return None
        position, line = self.position, decision.line
        moves = position.moves if open_nodes.is_open((), leads=True) else ()
        opened = [
            move for move in moves if decision.replies.get(move) and _is_open(open_nodes, (move,), line)
        ]
        below: dict[int, tuple[Node, ...]] = {}
        games_now = decision.games
        if opened:
            with reading(position.game, database_of(self.player)) as database:
                games_now, branches = database.games, database.moves_after(database.find(position), position)
                for move in branches.keys() & opened:
                    below[move] = _stored(
                        database, branches[move], position.after(move), (move,), open_nodes, line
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
                stats=decision.known.get(move, NO_STATISTICS),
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
            stats=Results.sum_of(list(decision.known.values())) if decision.known else NO_STATISTICS,
        )
        return StoredSnapshot(root, 0, line, games_then=decision.games, games_now=games_now)

    def _explain(self, description: Description, snapshot: Snapshot, node: Node) -> None:
        assert isinstance(snapshot, StoredSnapshot)
        explain_stored(description, self, self.finished, snapshot, node)

    def work_done(self, snapshot: Snapshot, final: bool) -> str:
        assert isinstance(snapshot, StoredSnapshot)
        since = f"; below the first row, today's {snapshot.games_now:,}" if snapshot.has_changed else ""
        return f"from {count_of(snapshot.games_then, 'stored game')}{since}"

    def subtitle(self, snapshot: Snapshot, final: bool) -> str:
        return (
            f"From {count_of(self.finished.games, 'stored game')}, with no search: {self.finished.case.name}"
        )

    def ratings(self, root: Node, raw: bool) -> dict[Node, tuple[str, float | None]]:
        known = [move for move in root.children if move.stats.has_result]
        most = max((move.stats.merit() for move in known), default=0) or 1
        return {move: (move.stats.headline(), move.stats.merit() / most) for move in known}

    def remark(self, move: Node, root: Node, final: bool) -> str:
        if isinstance(move.stats, Results):
            return move.stats.text()
        return "chosen; unknown" if move.on_best_line else "unknown"

    @property
    def text_for_chart(self) -> str:
        """A look-up has no steps, so there is nothing to chart."""
        return why_chosen(self, self.finished)

    def report(self, root: Node) -> dict[str, Any]:
        chosen = self.finished.known.get(self.finished.move)
        score = chosen.score if chosen else None
        return {
            "score": None if score is None else round(score, 2),
            "value": score,
            "games": self.finished.games,
        }

    def report_on_move(self, move: Node) -> dict[str, Any]:
        results = self.finished.known.get(move.move, Results.of(0, 0, 0, tie_is_win=False))
        return {
            "score": round(results.score, 2) if results.visits else None,
            "wins": results.wins,
            "losses": results.losses,
            "ties": results.ties,
            "visits": results.visits,
        }

    def report_lines(self, root: Node) -> list[str]:
        decision = self.finished

        def result_text(move: Node) -> str:
            results = decision.known.get(move.move)
            return f"{results.headline():>5} ({results.text()})" if results else "unknown"

        size = f"The database has {count_of(decision.games, 'game')}."
        if not decision.known:
            return [size]
        return [*text_rows(root, decision.move, result_text), why_chosen(self, decision), size]

    def text_tree_key(self, root: Node) -> str:
        case = self.finished.case
        stored = " Wins, losses and ties are those of the side that moved." if self.finished.known else ""
        return f"* is the choice ({case.name}). {case.reason}{stored}"


def _is_open(open_nodes: OpenNodes, path: Line, line: Line) -> bool:
    return open_nodes.is_open(path, leads=path == line[: len(path)])


def _next_on(line: Line, path: Line) -> int | None:
    return line[len(path)] if len(line) > len(path) and path == line[: len(path)] else None


def _stored(
    database: MoveDatabase, branch: Branch, position: Position, path: Line, open_nodes: OpenNodes, line: Line
) -> tuple[Node, ...]:
    """The known moves after `branch`, with all that is open below them."""
    # A stored game can be longer than Python can recurse, so parents are listed first and then built last.
    listed: list[tuple[Branch, Position, Line, Statistics]] = [(branch, position, path, NO_STATISTICS)]
    for above, before, moves, _ in listed:
        if _is_open(open_nodes, moves, line):
            branches = database.moves_after(above, before)
            for move, results in results_of(branches, before.to_move).items():
                listed.append((branches[move], before.after(move), (*moves, move), results))
    children: dict[Line, list[Node]] = {}
    for stored, after, moves, stats in reversed(listed[1:]):
        node = Node(
            after,
            moves,
            Status.SEARCHED,
            child_count=database.count_after(stored),
            children=tuple(children.pop(moves, ())),
            best_visit=_next_on(line, moves),
            on_best_line=moves == line[: len(moves)],
            stats=stats,
        )
        children.setdefault(moves[:-1], []).insert(0, node)
    return tuple(children.get(path, ()))
