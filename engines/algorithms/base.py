"""What an algorithm provides: an `Algorithm` names it and lists its options, and a `Search` chooses one move.

No code outside an algorithm's folder asks which algorithm it has. It calls these classes, and reads the
`Statistics` on the nodes.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from threading import Lock
from typing import TYPE_CHECKING, Any, ClassVar

from engines.algorithms.decision import Decision, StoredChoice
from engines.algorithms.options import EVALUATION, NAME, TIME, Choice, Option, Value, setting_text
from engines.errors import InputError
from engines.inspection import root_moves
from engines.inspection.best_lines import BestLine, lines_from_snapshots
from engines.inspection.description import Description, Listing
from engines.inspection.snapshot import Moment, Node, OpenNodes, Snapshot, Status, Trends
from engines.inspection.statistics import ScoreStatistics, Statistics, Tag
from engines.inspection.words import count_of, duration, last_moves, line_from, max_side, odds, with_prior
from engines.model.evaluation import Evaluation
from engines.model.game import GameDefinition, Position, Rule
from engines.model.repetition import History
from engines.rules import CHANCE
from engines.runtime.binding import Binding
from engines.runtime.kernels import KernelSupplier, Source, best_kernel, is_loaded

if TYPE_CHECKING:
    from engines.inspection.columns import WholeTree

MAX_SNAPSHOT_NODES = 2000  # in a map that is made from snapshots


def lazy_import(module: str, name: str) -> Callable[..., Any]:
    """A function or class whose module is imported at the first call.

    Start-up needs every algorithm's name and options, but not its search or its explanations.
    """
    load = cache(lambda: resolve_name(f"{module}:{name}"))
    return lambda *arguments: load()(*arguments)


@dataclass(frozen=True)
class Algorithm:
    name: str  # as it is typed: in lower case, with no spaces, hyphens or underscores
    title: str
    description: str
    # Makes the search for one move; None for a person.
    search: Callable[[Position, Player, int, KernelSupplier], Search] | None
    options: Callable[[GameDefinition], Sequence[Option]] = lambda _game: ()
    summary: Callable[[Player], str] = lambda _player: ""  # a player's main settings, in a few words
    source: Callable[[Player], Source | None] = lambda _player: None  # the code it needs compiled
    fits: Callable[[GameDefinition], bool] = lambda _game: True
    unfit_reason: str = ""  # follows the name of a game that it does not fit, as in "which has dice"
    refusal: Callable[[Player, Position], str] = lambda _player, _position: ""  # why it cannot search there
    takes_separate_payoffs: bool = False  # it does not need one side's gain to be the other's loss
    # Used in a game in place of `search` when there is one legal move, so that nobody is kept waiting.
    only_move_search: Callable[[Position, Player, int, KernelSupplier], Search] | None = None
    count_option: str = ""  # the option that counts its work; a number after the name sets it, as in mcts500
    tags: tuple[Tag, ...] = ()  # that its nodes may carry
    needs_compiling: bool = False  # uncompiled, some positions are beyond it; so it is compiled in advance
    looks_ahead: bool = True  # so it has a tree worth showing
    payoff_note: str = ""  # how it treats a game that ends in numbers, if that needs saying
    database: Callable[[Player], Path] | None = None  # the file of training games that a player needs
    transcript_source: Callable[[GameDefinition], Source] | None = None  # what `Search.transcript` compiles
    defaults_from: str = ""  # another algorithm, whose default options in each game it shares
    is_plugin: bool = False  # somebody's own code, which may answer differently when it is asked again


@dataclass(frozen=True)
class Player:
    """An algorithm with its options set, for one game."""

    algorithm: Algorithm
    game: GameDefinition
    settings: Mapping[str, Any]  # a value for every option
    level: str = ""  # such as "easy", if it was chosen by that name
    own_evaluation: Evaluation | None = None  # a plug-in, which is one more choice for `eval`

    @property
    def is_human(self) -> bool:
        return self.algorithm.search is None

    @property
    def name(self) -> str:
        """What a person asked to be called, if anything."""
        return str(self.settings.get(NAME.name, ""))

    @property
    def time_limit(self) -> float | None:
        """In seconds. With one, the same seed need not give the same search."""
        return self.settings.get(TIME.name)

    @property
    def has_evaluation(self) -> bool:
        return EVALUATION in self.settings

    @property
    def database(self) -> Path | None:
        """The file of training games that it plays from, if it is such a player."""
        return self.algorithm.database(self) if self.algorithm.database else None

    @property
    def title(self) -> str:
        return self.name or self.level.capitalize() or self.algorithm.title

    @property
    def summary(self) -> str:
        """Its main settings, in a few words."""
        return self.algorithm.title if self.level else self.algorithm.summary(self)

    @property
    def description(self) -> str:
        if self.level:
            settings = self.algorithm.summary(self)
            return f"The {self.level} level of this game: {self.algorithm.title}, {settings}."
        return self.algorithm.description

    @property
    def options(self) -> Sequence[Option]:
        options, own = self.algorithm.options(self.game), self.own_evaluation
        return [
            replace(each, choices=(*each.choices, own.name))
            if own and isinstance(each, Choice) and each.name == EVALUATION
            else each
            for each in options
        ]

    @property
    def evaluation(self) -> Evaluation:
        """For a player that `has_evaluation`."""
        if self.own_evaluation and self.own_evaluation.name == self.settings[EVALUATION]:
            return self.own_evaluation
        return self.game.evaluation(self.settings[EVALUATION])

    @property
    def binding(self) -> Binding:
        """The game's rules, with this player's evaluation."""
        return Binding(self.game.rules, self.evaluation.function)

    @property
    def source(self) -> Source | None:
        return self.algorithm.source(self)

    def with_setting(self, name: str, value: Value) -> Player:
        return replace(self, settings={**self.settings, name: value}, level="")

    def refusal(self, position: Position) -> str:
        """Why it cannot search this position of its game, if it cannot."""
        algorithm = self.algorithm
        if position.separate_payoffs and algorithm.looks_ahead and not algorithm.takes_separate_payoffs:
            return f"{algorithm.title} needs one number at each leaf; for a payoff for each player, use maxn"
        return algorithm.refusal(self, position)

    def search(self, position: Position, seed: int, kernels: KernelSupplier = best_kernel) -> Search:
        """This player's search of an unfinished position, not yet started."""
        if refusal := self.refusal(position):
            raise InputError(refusal)
        assert self.algorithm.search is not None
        return self.algorithm.search(position, self, seed, kernels)

    def search_in_game(self, position: Position, seed: int, kernels: KernelSupplier = best_kernel) -> Search:
        """Like `search`, when it is the move that is wanted and not the position's value."""
        if self.algorithm.only_move_search and len(position.moves) == 1:
            return self.algorithm.only_move_search(position, self, seed, kernels)
        return self.search(position, seed, kernels)


def spec_text(player: Player) -> str:
    """The text that names a player, with every option spelt out, since defaults and levels may change.

    A person's name is left out: it may hold a comma, which would end the option. A plug-in is written as its
    file's path, which only the person who named it should be allowed to run.
    """
    written = []
    for option in player.options:
        value = player.settings[option.name]
        if option.name == EVALUATION and player.evaluation.path:
            value = player.evaluation.path
        if value != "" and not player.is_human:
            written.append(setting_text(option, value))
    return f"{player.algorithm.name}:{','.join(written)}" if written else player.algorithm.name


class Search(ABC):
    """One player's search of one position. A subclass must define `_decide`, `steps` and `snapshot`.

    It is a pure function of position, player, seed and a count of steps. So any moment of it can be
    brought back by running it again, and nothing shown is made up. One thread calls `run`; one other
    may call `catch_up` and `snapshot` meanwhile or afterwards.
    """

    statistics: ClassVar[type[Statistics]] = ScoreStatistics  # what its nodes carry
    unit: ClassVar[str] = "step"  # what its progress is counted in
    stride: ClassVar[int] = 1  # the steps in one unit; shown at speed, a search goes by whole units
    key_step: ClassVar[str] = ""  # what `next_key_step` finds, such as "cut"
    starts_small: ClassVar[bool] = False  # its first steps change the tree far more than its last
    opens_line_while_stepping: ClassVar[bool] = True  # the best line stays open beside the current path
    can_reveal: ClassVar[bool] = False  # it skips branches, and can search one afterwards to show it
    is_review: ClassVar[bool] = False  # its move is never played, and no command can run it again
    code: ClassVar[tuple[str, ...]] = ()  # lines of pseudocode, for the default `pseudocode`

    def __init__(self, position: Position, player: Player, seed: int, kernels: KernelSupplier) -> None:
        self.position = position
        self.player = player
        self.seed = seed
        self.decision: Decision | None = None
        self.stored: StoredChoice | None = None  # if this searches a saved game's move again
        self.is_example = False  # it only shows how its player thinks: its move is not played, nor advised
        self.reading = Lock()  # for a thread that reads the tree while another may be doing so
        self._kernels = kernels
        self._stop_wanted = False
        self.is_uncompiled = False  # known once it runs
        self.keeps_trends = True  # in a short search that nobody watches, they are much of the cost

    # Running

    def run(self, steps: int | None = None) -> Decision:
        """Search and choose a move. Giving the `steps` of an earlier run repeats it exactly."""
        self.decision = self._decide(steps)
        return self.decision

    def repeat(self, steps: int, original: Decision) -> None:
        """Grow an earlier search's tree again. How long it took, and why it stopped, are the original's.

        A search that cannot be run twice overrides this, and keeps its tree in its decision.
        """
        self._decide(steps)
        self.decision = original

    @abstractmethod
    def _decide(self, steps: int | None) -> Decision:
        """Search for `steps` steps, or else to the player's own limit; and end soon if `_stop_wanted`."""

    def stop(self) -> None:
        """Make `run` return soon, with the best move so far. This never blocks."""
        self._stop_wanted = True

    def abandon(self) -> None:
        """Stop, and give up any snapshot being made as well: nobody is waiting for either."""
        self.stop()

    @property
    @abstractmethod
    def steps(self) -> int:
        """How many steps are complete."""

    @property
    def reached_own_limit(self) -> bool:
        """For a finished search: False if it was given fewer `steps` than its options allow."""
        return True

    @property
    def footprint(self) -> int:
        """How many nodes it is holding in memory."""
        return 0

    # Its tree

    @abstractmethod
    def snapshot(self, open_nodes: OpenNodes, step: int | None = None) -> Snapshot | None:
        """The open part of the tree at `step` (by default the latest), or None if there is none yet."""

    @contextmanager
    def columns(self, open_nodes: OpenNodes, step: int | None = None) -> Iterator[WholeTree | None]:
        """A snapshot, and the whole tree below `open_nodes.map_root`, which is valid only in this block.

        By default the tree is made from snapshots, level by level, as far as that is quick.
        """
        from engines.inspection.columns import SnapshotColumns  # NumPy is slow to import

        snapshot = whole = self.snapshot(open_nodes, step)
        while snapshot and whole:
            top = whole.root.nearest(open_nodes.map_root or ())
            top = top if top.children else whole.parent_of(top) or top
            nodes = list(top.walk())
            closed = {node.path: node.child_count for node in nodes if node.child_count and not node.children}
            if open_nodes.opened.issuperset(closed) or len(nodes) + sum(closed.values()) > MAX_SNAPSHOT_NODES:
                yield snapshot, SnapshotColumns(top, self.position.max_player)
                return
            open_nodes = replace(open_nodes, opened=open_nodes.opened.union(closed))
            whole = self.snapshot(open_nodes, snapshot.step)
        yield None

    def catch_up(self, step: int) -> int:
        """Work for a moment towards showing `step`, and say how far a snapshot can go without delay."""
        return min(step, self.steps)

    def next_key_step(self, step: int) -> int | None:
        """The first step after this one at which a cut is made, or a trial ends."""
        return None

    def trends(self) -> Trends:
        """How the root moves have fared, over all the steps so far. Any thread may ask."""
        return {}

    @property
    def evaluation(self) -> Evaluation | None:
        """The evaluation that its scores come from, if they do."""
        return None

    @property
    def rule(self) -> Rule | None:
        """The rule that chose the move, if it was chosen without looking ahead."""
        return None

    def role_at(self, position: Position) -> str:
        """MAX, MIN or chance: how this search takes the choice at a position to be made."""
        if position.to_move == CHANCE:
            return "chance"
        return "MAX" if position.to_move == self.position.max_player else "MIN"

    @property
    def dice_are_fixed(self) -> bool:
        """Whether the rolls in its tree were settled beforehand, so that their odds do not apply."""
        return False

    @property
    def finished(self) -> Decision:
        """The decision of a search that is known to have ended."""
        assert self.decision is not None
        return self.decision

    def record(self) -> SearchRecord:
        """What is kept of a finished search, in place of its tree."""
        return SearchRecord(self.player, self.seed, self.steps, self.finished)

    @property
    def could_be_faster(self) -> bool:
        """Whether it began uncompiled, and its compiled code has become ready since."""
        if not (self.is_uncompiled and (source := self.player.source)):
            return False
        return is_loaded(source) and self._kernels(source).compiled

    @property
    def slow_mode_note(self) -> str:
        """For a finished search: that it ran uncompiled, if it need not have, and what that cost."""
        if self.finished.compiled or not (
            self.player.source and self.position.game.binding.look_up("COMPILABLE")
        ):
            return ""
        return "slow mode, so weaker than usual" if self.player.time_limit else "slow mode"

    def is_last(self, snapshot: Snapshot) -> bool:
        """Whether the search has ended, and this is the tree that it ended with."""
        return self.decision is not None and snapshot.step == self.steps

    # Explanations. `raw` asks for estimates in the evaluation's own units.

    def describe(self, snapshot: Snapshot, node: Node, raw: bool = False) -> Description:
        """Why a node is as it is."""
        description = Description(
            f"After {last_moves(node)}" if node.path else "The position searched", raw=raw
        )
        if (probability := node.probability) is not None:
            description.facts.append(("Chance of this roll", odds(probability)))
        if node.on_best_line and not self.rule:
            description.line = line_from(node.position, snapshot.line[len(node.path) :])
        self._explain(description, snapshot, node)
        return description

    def _explain(self, description: Description, snapshot: Snapshot, node: Node) -> None:
        """Add the algorithm's own sentences and figures."""
        if not node.stats.has_result:
            description.sentences.append("The search has no result here.")
            return
        description.sentences.append(f"Its result is {node.stats.summary(node.is_finished)}.")
        result, effort, _ = node.stats.columns
        description.facts.append((result, node.stats.table_cell(description.raw)))
        if count := root_moves.effort(node):
            description.facts.append((effort, f"{count:,}"))

    def narrate(self, snapshot: Snapshot, raw: bool = False) -> Description:
        """What the step on show does. The snapshot must have followed the search."""
        assert snapshot.now is not None
        description = self.describe(snapshot, snapshot.root.find(snapshot.now.path) or snapshot.root, raw)
        description.title = f"{snapshot.now.phase.capitalize()}: {description.title}"
        return description

    def pseudocode(self, snapshot: Snapshot, node: Node, now: Moment | None) -> Listing | None:
        """Lit for the step `now` or, without one, for what gave `node` its result.

        By default, the first line of `code` that names the step's phase is lit.
        """
        lit = next((index for index, line in enumerate(self.code) if now and now.phase in line), None)
        return Listing(list(self.code), lit) if self.code else None

    def reason(self) -> str:
        """Why a finished search chose its move, in a player's words. Empty if `describe` says it all."""
        from engines.inspection.reasons import reason_from_scores  # start-up does not need it

        return reason_from_scores(self)

    def why_played(self, root: Node) -> str:
        """The reason for a finished search's move, unless the scores speak for themselves. `root` is open."""
        return ""

    def work_done(self, snapshot: Snapshot, final: bool) -> str:
        """A few figures, to head the tree in the window. `final`: the search ended with this tree."""
        depth = [f"depth {snapshot.depth}"] if snapshot.depth else []
        if (decision := self.decision) is None or not final:
            return " · ".join(depth or [self.player.algorithm.summary(self.player)])
        nodes = count_of(decision.nodes, "node")
        parts = [*depth, nodes] if depth else [nodes, decision.work]
        parts.append(duration(decision.seconds))
        if note := self.slow_mode_note:
            parts.append(note)
        if decision.stopped_early:
            parts.append("stopped early")
        return " · ".join(parts)

    def map_heading(self, snapshot: Snapshot, final: bool, by_work: bool) -> tuple[str, str]:
        """The one fact that the map shows, if there is one, and a line on how to read it.

        `by_work`: the map's widths follow the work in each branch, and are not equal.
        """
        return "", self.work_done(snapshot, final)

    def subtitle(self, snapshot: Snapshot, final: bool) -> str:
        """The same for an export. There is no time in it, so that an export can be repeated."""
        done, total = (-(-step // self.stride) for step in (snapshot.step, self.steps))
        so_far = " so far" if self.decision is None else ""
        parts = [f"{self.unit.capitalize()} {done:,} of {max(done, total):,}{so_far}"]
        parts.append(self._stage(snapshot))
        if final and (decision := self.decision):
            parts.append(count_of(decision.nodes, "node"))
            if not decision.trials:
                parts.append(decision.work)
            if decision.stopped_early:
                parts.append("stopped early")
        return " · ".join(filter(None, parts))

    def _stage(self, snapshot: Snapshot) -> str:
        """What follows the count of steps in the subtitle."""
        return f"depth {snapshot.depth}" if snapshot.depth else self.player.algorithm.summary(self.player)

    # The root moves, on the board and in the table of moves

    @property
    def rating_measure(self) -> str:
        """What `ratings` shows, such as "share of trials", unless it is simply each move's score."""
        return ""

    def ratings(self, root: Node, raw: bool) -> dict[Node, tuple[str, float | None]]:
        """For each root move with a result: a short text, and a height from 0 to 1 if it has one."""
        return {
            move: (move.stats.headline(raw), move.stats.strength(move.path[-1] == root.best_visit))
            for move in root_moves.last_visits(root)
            if move.is_finished and root_moves.result_of(move).has_result
        }

    def best_lines(self, step: int | None = None) -> tuple[BestLine, ...]:
        """Its best few moves at `step` (by default the latest), best first, each with the play it expects."""
        return lines_from_snapshots(lambda open_nodes: self.snapshot(open_nodes, step))

    def remark(self, move: Node, root: Node, final: bool) -> str:
        """For the last column of the table."""
        return root_moves.remark(move, root, final)

    @property
    def text_for_chart(self) -> str:
        """If there is any, it is shown under the table in place of the chart of `trends`."""
        return ""

    # What the commands print of a finished search. `root` is open.

    def report(self, root: Node) -> dict[str, Any]:
        """Keys that replace or add to those of `analyse --json`."""
        return {}

    def report_on_move(self, move: Node) -> dict[str, Any]:
        """One of the "children" of `analyse --json`, without its name."""
        if move.stats.has_result:
            known = move.stats.as_json()
            return {key: known.get(key) for key in ("score", "value", "bound")}
        why = ("chosen" if move.on_best_line else "skipped") if self.rule else "pruned"
        return {"score": None, "value": None, "bound": why}

    def report_lines(self, root: Node) -> list[str]:
        """What `analyse` prints under the move that is played."""
        decision, why = self.finished, self.why_played(root)
        uncompiled = ", uncompiled" if self.player.source and not decision.compiled else ""
        return [
            *([why] if why else []),
            *root_moves.text_rows(root, decision.move, _result_text),
            *(iteration.summary() for iteration in decision.depths),
            f"Best line: {', '.join(self.position.name_line(decision.line))}",
            *(
                f"Line {number} ({line.stats.headline()}): {', '.join(self.position.name_line(line.moves))}"
                for number, line in enumerate(decision.lines[1:], 2)
            ),
            f"{decision.nodes:,} nodes, {decision.work}, depth {decision.depth}, "
            f"{decision.seconds:.3f} s{uncompiled}",
        ]

    def text_tree_key(self, root: Node) -> str:
        """How to read its tree in the terminal, where * marks the best line."""
        if not any(child.stats.has_result for child in root.children):
            return "* is the choice."
        return f"* is the best line. Scores are for {max_side(self)}; ≤ and ≥ mark bounds."

    def transcript(self, should_stop: Callable[[], bool]) -> list[str]:
        """What `simulate` prints before the move, when it prints whole games."""
        return []

    def extent(self) -> tuple[int, int] | None:
        """The nodes and levels that its effective branching is reckoned from. Half a tree has none."""
        decision = self.finished
        return None if decision.stopped_early else (decision.nodes, decision.depth)

    @property
    def uncounted_work(self) -> str:
        """Work that its time includes and its count of nodes does not, such as "finding the best order"."""
        return ""


@dataclass(frozen=True, eq=False)
class SearchRecord:
    """With the position, all that is needed to grow a finished search's tree again.

    A file holds less, and cannot be trusted to name a player: that is a `SavedSearch`.
    """

    player: Player
    seed: int
    steps: int
    decision: Decision


def _result_text(move: Node) -> str:
    if move.stats.has_result:
        return move.stats.summary(move.is_finished)
    words = "not tried" if move.status is Status.WAITING else move.status.name.lower()
    return with_prior(words, move.stats.prior)


def load_history(history: History, position: Position) -> None:
    keys = position.earlier_keys()
    history.keys[: len(keys)] = keys
    history.played = len(keys)
    history.plays_on = position.plays_on
