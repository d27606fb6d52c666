"""What `plyscope analyse` adds for the trained player. For any other it adds nothing."""

from typing import Any

from engines.algorithms.base import Search
from engines.algorithms.trained.explanations import why_chosen
from engines.algorithms.trained.runner import Recollection
from engines.inspection.score import Results
from engines.inspection.words import count_of

NO_GAMES = Results.of(0, 0, 0, likes_ties=False)


def stored_report(search: Search) -> dict[str, Any]:
    if not isinstance(decision := search.decision, Recollection):
        return {}
    position, chosen = search.position, decision.known.get(decision.move)
    children = [
        {
            "move": position.after(move).last_move_name,
            "score": round(results.score, 2) if results.visits else None,
            "wins": results.wins,
            "losses": results.losses,
            "ties": results.ties,
            "visits": results.visits,
        }
        for move in position.moves
        for results in [decision.known.get(move, NO_GAMES)]
    ]
    return {
        "score": chosen and round(chosen.score, 2),
        "value": chosen and chosen.score,
        "games": decision.games,
        "children": children,
    }


def stored_lines(search: Search) -> list[str]:
    if not isinstance(decision := search.decision, Recollection):
        return []
    names = {move: search.position.after(move).last_move_name for move in search.position.moves}
    width = max(map(len, names.values()))
    rows = [
        f"{'*' if move == decision.move else ' '} {name:<{width}}  "
        + (
            f"{results.headline:>5} ({results.text()})"
            if (results := decision.known.get(move))
            else "unknown"
        )
        for move, name in names.items()
    ]
    stock = f"The database has {count_of(decision.games, 'game')}."
    return [*rows, why_chosen(search, decision), stock] if decision.known else [stock]
