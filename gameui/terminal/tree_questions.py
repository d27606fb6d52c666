"""What `analyse` adds for a textbook tree: the ranges of x, and the best and worst order."""

from dataclasses import replace
from typing import Any

from engines.algorithms.base import Search
from engines.errors import InputError
from engines.games.tree.rules import node_of
from engines.games.tree.writing import write_number
from engines.inspection.words import count_of
from engines.teaching.textbook.cases import Case, cases_of, unknown_in
from engines.teaching.textbook.orders import orders_of


def answer_tree_questions(
    search: Search, with_orders: bool, has_added_root: bool
) -> tuple[dict[str, Any], list[str]]:
    """The keys to add to the JSON, and the same as lines of text.

    `has_added_root`: the search began above a chance node at the root, by a move that is no part of the tree.
    """
    position, player = search.position, search.player
    report: dict[str, Any] = {}
    lines = []
    if (path := unknown_in(position)) is not None:
        x = node_of(position.state).at(path).value
        lines += ["", f"That is for x = {write_number(x)}."]
        try:
            cases = cases_of(position, player, search.seed)
        except InputError as error:
            report |= {"x": x, "cases": None, "cases_error": str(error)}
            lines.append(f"No ranges are given: {error}.")
        else:
            cases = list(map(_below_added_root, cases)) if has_added_root else cases
            report |= {"x": x, "cases": [case.as_json() for case in cases]}
            width = max(len(case.condition) for case in cases)
            for case in cases:
                cuts = "; ".join(" ".join(moves) for moves in case.outcome.pruned)
                lines.append(f"  {case.condition:{width}}  {case.summary}" + (f" ({cuts})" if cuts else ""))
    if with_orders:
        orders = orders_of(position, player)
        report["orders"] = {name: order.as_json() for name, order in orders._asdict().items()}
        lines += [
            "",
            f"In the order given, alpha-beta reads {count_of(orders.given.leaves, 'leaf', 'leaves')}.",
        ]
        for title, order in (("Best", orders.best), ("Worst", orders.worst)):
            lines.append(f"{title} order, {count_of(order.leaves, 'leaf', 'leaves')}: {order.position.text}")
    return report, lines


def _below_added_root(case: Case) -> Case:
    pruned = tuple(moves[1:] for moves in case.outcome.pruned)
    return replace(case, outcome=replace(case.outcome, move="", pruned=pruned))
