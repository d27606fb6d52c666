"""The open tree as JSON. Its keys are described in docs/export.md, and other programs rely on them."""

from typing import Any

from engines.algorithms.base import spec_text
from engines.inspection.snapshot import Node
from gameui.export.command import command_for
from gameui.export.exported_tree import ExportedTree
from gameui.json_text import to_json
from gameui.layout.card_words import result_of

FORMAT, VERSION = "plyscope-tree", 1
# Where a node has these, they are written first and in this order.
FIRST_DETAILS = ("probability", "score", "value", "bound", "win_in", "window", "window_now", "cut", "mark")


def as_json(exported: ExportedTree) -> bytes:
    search, snapshot = exported.search, exported.frame.snapshot
    position = search.position
    document = {
        "format": FORMAT,
        "version": VERSION,
        "title": exported.title,
        "game": position.game.name,
        "player": spec_text(search.player),
        "seed": search.seed,
        "command": command_for(search),
        "step": snapshot.step,
        "steps": max(snapshot.step, search.steps),
        "final": exported.frame.final,
        "depth": snapshot.depth,
        "max": position.sides[position.max_player],
        "rule": search.rule and search.rule.name,
        "fixed_dice": None,
        "line": position.name_line(snapshot.line),
        "root": _node(exported, snapshot.root),
    } | snapshot.as_json()
    return to_json(document, indent=1).encode() + b"\n"


def _node(exported: ExportedTree, node: Node) -> dict[str, Any]:
    known = {
        "probability": node.probability,
        "revealed": node.revealed or None,
        "payoff": node.position.payoff,
    }
    details = dict.fromkeys(FIRST_DETAILS) | known | node.stats.as_json()
    return {
        "move": node.name if node.path else None,
        "position": node.position.text,
        "role": exported.role_of(node),
        "status": node.status.name.lower(),
        "text": " ".join(text for text, _ in result_of(node, exported.raw)),
        "best": node.on_best_line,
        **{key: value for key, value in details.items() if value is not None},
        "child_count": node.child_count,
        "children": [_node(exported, child) for child in node.children],
    }
