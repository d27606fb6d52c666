"""The open tree as JSON. Its keys are described in docs/export.md, and are a promise."""

import json
from math import isinf
from typing import Any

from engines.algorithms.base import spec_text
from engines.inspection.score import Results, Score
from engines.inspection.snapshot import Node
from gameui.export.command import command_for
from gameui.export.exhibit import Exhibit
from gameui.layout.card_words import result_of

FORMAT, VERSION = "plyscope-tree", 1


def as_json(exhibit: Exhibit) -> bytes:
    search, snapshot = exhibit.search, exhibit.picture.snapshot
    position, dice = search.position, snapshot.fixed_dice
    document = {
        "format": FORMAT,
        "version": VERSION,
        "title": exhibit.title,
        "game": position.game.name,
        "player": spec_text(search.player),
        "seed": search.seed,
        "command": command_for(search),
        "step": snapshot.step,
        "steps": max(snapshot.step, search.steps),
        "final": exhibit.picture.final,
        "depth": snapshot.depth,
        "max": position.game.sides[position.max_player],
        "rule": snapshot.root.rule and snapshot.root.rule.name,
        "fixed_dice": dice and {"number": dice.number, "seed": dice.seed, "rolls": dice.rolls},
        "line": position.name_line(snapshot.line),
        "root": _node(exhibit, snapshot.root),
    }
    return json.dumps(document, indent=1, allow_nan=False).encode() + b"\n"


def _node(exhibit: Exhibit, node: Node) -> dict[str, Any]:
    role, score, tally = exhibit.role_of(node), node.score, node.tally
    details = {
        "probability": node.probability,
        "score": score and score.card,
        "value": score and score.raw,
        "bound": score and score.bound.value,
        "win_in": score and score.win_in,
        "window": node.window and [_limit(each) for each in node.window],
        "window_now": node.window_now and [_limit(each) for each in node.window_now],
        "cut": node.cut and node.cut.name.lower(),
        "mark": node.mark and node.mark.value,
        "revealed": node.revealed or None,
        "payoff": node.position.payoff,
        "wins": tally and tally.wins,
        "visits": tally and tally.visits,
        **({"losses": tally.losses, "ties": tally.ties} if isinstance(tally, Results) else {}),
        "proven": tally.headline if tally and tally.proof else None,
    }
    return {
        "move": node.name if node.path else None,
        "position": node.position.text,
        "role": role,
        "status": node.status.name.lower(),
        "text": " ".join(text for text, _ in result_of(node, exhibit.raw)),
        "best": node.on_best_line,
        **{key: value for key, value in details.items() if value is not None},
        "child_count": node.child_count,
        "children": [_node(exhibit, child) for child in node.children],
    }


def _limit(limit: Score) -> float | None:
    """JSON has no infinity."""
    return None if isinf(limit.value) else limit.raw
