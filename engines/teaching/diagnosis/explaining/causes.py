"""Which explanation each cause gets."""

from collections.abc import Callable, Sequence

from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.blame import Blame, Cause, Finding
from engines.teaching.diagnosis.explaining.board import BoardExplainer
from engines.teaching.diagnosis.explaining.cuts import CutExplainer
from engines.teaching.diagnosis.explaining.leaves import LeafExplainer
from engines.teaching.diagnosis.explaining.root import RootExplainer
from engines.teaching.diagnosis.explaining.values import ValueExplainer
from engines.teaching.diagnosis.result import Fault
from engines.traced.program import Program


def explain(program: Program, blame: Blame, others: Sequence[Attempt], finding: Finding) -> Fault | None:
    """None if no line can be blamed, or the author may have meant it."""
    board, leaves = BoardExplainer(program, blame, others), LeafExplainer(program, blame, others)
    values, cuts = ValueExplainer(program, blame, others), CutExplainer(program, blame, others)
    root = RootExplainer(program, blame, others)
    explainers: dict[Cause, Callable[[int, int], Fault | None]] = {
        Cause.IRREGULAR_BOARD: board.irregular_board,
        Cause.NO_VALUE: leaves.no_value,
        Cause.END_NOT_NOTICED: leaves.end_not_noticed,
        Cause.END_MISSCORED: leaves.end_misscored,
        Cause.FALSE_LEAF: leaves.false_leaf,
        Cause.WRONG_VALUE: values.wrong_value,
        Cause.MOVES_UNSEARCHED: cuts.moves_unsearched,
        Cause.NARROW_WINDOW: cuts.narrow_window,
        Cause.CACHED_BOUND: cuts.cached_bound,
        Cause.BOUND_AS_TIE: root.bound_as_tie,
        Cause.WRONG_MOVE: root.wrong_move,
        Cause.SHORTCUT: root.shortcut,
        Cause.FAILURE: lambda _node, _other: root.failure(),
    }
    return explainers[finding.cause](finding.node, finding.other) if finding.cause in explainers else None
