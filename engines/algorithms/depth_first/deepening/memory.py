"""The working memory of iterative deepening."""

from engines.algorithms.depth_first.deepening.best_lines import BestLines
from engines.algorithms.depth_first.deepening.graph_history import GraphHistory
from engines.algorithms.depth_first.deepening.ordering import Ordering
from engines.algorithms.depth_first.deepening.table import Table
from engines.algorithms.depth_first.nodes import DepthFirst


class Deepening(DepthFirst):
    # One for each option of the same name.
    use_ordering: bool
    use_table: bool
    use_quiescence: bool
    use_exchange: bool
    use_extension: bool
    use_replies: bool
    use_pvs: bool
    use_aspiration: bool
    use_star1: bool
    use_null_move: bool
    use_reductions: bool
    use_futility: bool
    use_repetition: bool

    root_depth: int
    clear_lead: float  # in the evaluation's units; margins and narrow windows are shares of it
    has_expected_value: bool
    expected_value: float  # of the root's first move, by the depth before
    nodes_before_quiescence: int
    quiescence_is_short: bool  # from the first time that it passes MAX_QUIESCENCE_NODES
    ordering: Ordering
    table: Table
    history: GraphHistory
    lines: BestLines


def allows_gambles(search: Deepening) -> bool:
    return search.use_null_move or search.use_reductions or search.use_futility or search.use_repetition
