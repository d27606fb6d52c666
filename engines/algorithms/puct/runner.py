"""Runs the search with a network, and reads its tree. All but the priors is MCTS's."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from engines.algorithms.base import Player, SearchRecord
from engines.algorithms.mcts.reader import TreeReader
from engines.algorithms.mcts.run import Run
from engines.algorithms.mcts.runner import MonteCarloSearch
from engines.algorithms.mcts.search import MonteCarlo
from engines.algorithms.mcts.snapshot import Phase
from engines.algorithms.mcts.transcript import move_lines
from engines.algorithms.mcts.tree import ROOT
from engines.algorithms.puct import explanations
from engines.algorithms.puct.network import Network, network_binding
from engines.algorithms.puct.network_file import network_named
from engines.algorithms.puct.search import Puct, run_puct_trials
from engines.algorithms.puct.statistics import PriorOnly, PriorTally
from engines.errors import NetworkError
from engines.inspection.description import Description, Listing
from engines.inspection.reasons import reason_from_trials
from engines.inspection.snapshot import Moment, Node, Snapshot
from engines.inspection.statistics import Statistics, Tally
from engines.model.game import Position
from engines.runtime.kernels import Kernel, Source


class PuctRun(Run):
    def __init__(
        self, kernel: Kernel, position: Position, player: Player, seed: int, network: Network
    ) -> None:
        self._network = network
        super().__init__(kernel, position, player, seed)

    def _new_memory(self, player: Player) -> MonteCarlo:
        memory = self.kernel.new(Puct)
        memory.tree.has_priors = True
        self._network.lend_to(memory.network, self.kernel.compiled)
        return memory


class PriorReader(TreeReader):
    evaluating = Phase.EVALUATE

    def tally(self, node: int, position: Position) -> Tally:
        tally = super().tally(node, position)
        return PriorTally(
            tally.wins, tally.visits, tally.proof, None if node == ROOT else self._tree.prior[node]
        )

    def _before_any_visit(self, node: int) -> Statistics:
        return super()._before_any_visit(node) if node == ROOT else PriorOnly(self._tree.prior[node])


class PuctSearch(MonteCarloSearch):
    statistics = PriorTally
    reader = PriorReader

    @classmethod
    def source(cls, player: Player) -> Source:
        return Source(run_puct_trials, network_binding(player.game))

    @cached_property
    def network(self) -> Network:
        """Read once, so that every step is of the same network, whatever becomes of its file."""
        name, checksum = self.player.settings["network"], self.player.settings["checksum"]
        network = network_named(self.position.game, name)
        if checksum and checksum != network.checksum:
            raise NetworkError(
                f"{name or 'the shipped network'} has changed: its checksum was {checksum}, "
                f"and is now {network.checksum}"
            )
        return network

    def _new_run(self) -> Run:
        network = self.network  # first, so that nobody waits for the compiler only to hear of a bad file
        return PuctRun(
            self._kernels(self.source(self.player)), self.position, self.player, self.seed, network
        )

    def record(self) -> SearchRecord:
        """With the network's checksum, so that no other network's tree can pass for this one."""
        return replace(super().record(), player=self.player.with_setting("checksum", self.network.checksum))

    @property
    def goes_by_mean(self) -> bool:
        return False

    def reason(self) -> str:
        return reason_from_trials(self, plays_to_the_end=False, goes_by_mean=False, noun="trial")

    def _explain(self, description: Description, snapshot: Snapshot, node: Node) -> None:
        explanations.explain_node(description, self, snapshot, node)

    def narrate(self, snapshot: Snapshot, raw: bool = False) -> Description:
        description = Description("", raw=raw)
        explanations.narrate_trial(description, self, snapshot)
        return description

    def pseudocode(self, snapshot: Snapshot, node: Node, now: Moment | None) -> Listing:
        return explanations.pseudocode(now)

    def report(self, root: Node) -> dict[str, Any]:
        return {"network": {"checksum": self.network.checksum, "games": self.network.games}}

    def report_on_move(self, move: Node) -> dict[str, Any]:
        return super().report_on_move(move) | {"prior": move.stats.prior}

    def text_tree_key(self, root: Node) -> str:
        return "* is the best line. Each move shows its mean (total/visits) for its side, and its prior."

    def transcript(self, should_stop: Callable[[], bool]) -> list[str]:
        return move_lines(self)
