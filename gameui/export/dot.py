"""The open tree in Graphviz's language, in black on white."""

from html import escape

from engines.games.tree.rules import node_of
from engines.inspection.score import NOT_FULLY_CHECKED
from engines.inspection.snapshot import Node, Status
from engines.inspection.words import leaf_text, what_is_below
from gameui.export.exported_tree import ExportedTree
from gameui.layout.card_words import (
    branch_label,
    edge_share,
    is_cut,
    result_of,
    row_label,
    static_label,
    under_more,
    under_symbol,
)
from gameui.layout.tree import Slot
from gameui.showable import showable

BLACK, GREY, BEST, REVEALED = "#000000", "#808080", "#12805c", "#0e7490"
SHAPES = {"MAX": "triangle", "MIN": "invtriangle", "chance": "circle"}
MAX_BOARDS = 300  # in a bigger tree the boards are left out, or Graphviz would take minutes


def as_dot(exported: ExportedTree) -> bytes:
    layout = exported.frame.layout
    names = {slot: f"n{index}" for index, slot in enumerate(layout)}
    has_boards = len(layout) <= MAX_BOARDS
    heading = _label(exported.title, exported.subtitle, *exported.notes, " ")
    lines = [
        f'graph [label={heading}, labelloc=t, fontname="Helvetica", ordering=out, nodesep=0.15, pad=0.2]',
        'node [shape=box, style=rounded, fontname="Helvetica", fontsize=12]',
        'edge [arrowhead=none, fontname="Helvetica", fontsize=10]',
    ]
    for number, row in enumerate(layout.rows):
        _, *words = row_label(exported.frame, row)
        lines.append(f"row{number} [shape=plaintext, label={_label(*words)}]")
        if number:
            lines.append(f"row{number - 1} -> row{number} [style=invis]")
        for slot in row:
            lines.append(f"{names[slot]} [{_node(exported, slot, has_boards)}]")
            if slot.parent:
                lines.append(
                    f"{names[slot.parent]} -> {names[slot]} [{_edge(exported, slot, slot.parent.node)}]"
                )
    return ("digraph tree {\n" + "".join(f"  {line};\n" for line in lines) + "}\n").encode()


def _node(exported: ExportedTree, slot: Slot, has_boards: bool) -> str:
    node = slot.node
    if slot.hidden:
        label = _label(f"+{slot.hidden} more", *under_more(slot))
        return f'label={label}, style="rounded,dashed", color="{GREY}"'
    colour, style = _colour(node), "dashed" if node.is_unsearched else "solid"
    text_colour = GREY if node.is_unsearched else BLACK
    attributes = f'color="{colour}", fontcolor="{text_colour}", penwidth={1 + _stands_out(node)}'
    tags = [node.stats.tag.label] if node.stats.tag else []
    if node.revealed:
        tags.append("revealed")
    if node.child_count and not node.children:
        tags.append(what_is_below(node))
    if exported.is_textbook:
        lines = [text for text, _ in under_symbol(node)] + tags
        if node.position.payoff is not None:
            label = _label(leaf_text(node.position), *lines)
            return f"label={label}, width=0.4, height=0.35, style={style}, {attributes}"
        shape = SHAPES[exported.role_of(node) or "chance"]
        written = node_of(node.position.state)
        if aside := " ".join(filter(None, (written.name, static_label(written)))):
            attributes += f", xlabel={_label(aside)}"
        return f"label={_label(*lines)}, shape={shape}, margin=0, width=0.6, style={style}, {attributes}"
    cells = [_escaped(exported.name_of(node))]
    if has_boards:
        rows = node.position.game.show(node.position).splitlines()
        board = "".join(f'{_escaped(row)}<br align="left"/>' for row in rows)
        cells.append(f'<font face="Courier" point-size="8">{board}</font>')
    result, *details = (_escaped(text) for text, _ in result_of(node, exported.raw))
    if node.is_not_fully_checked:
        details.append(NOT_FULLY_CHECKED)
    cells += [f"<b>{result}</b>", *details, *map(_escaped, tags)]
    table = "".join(f"<tr><td>{cell}</td></tr>" for cell in cells)
    return f'label=<<table border="0" cellspacing="0">{table}</table>>, style="rounded,{style}", {attributes}'


def _edge(exported: ExportedTree, slot: Slot, parent: Node) -> str:
    node = slot.node
    if slot.hidden:
        return f'style=dashed, color="{GREY}"'
    width = 1.0 + 1.5 * _stands_out(node)
    if share := edge_share(node, parent):
        width = 1 + 6 * share
    style = "dashed" if node.is_unsearched or node.revealed else "solid"
    text = ("cut" if is_cut(slot) else branch_label(node)) if exported.is_textbook else ""
    label = f", label={_label(f' {text}')}" if text else ""
    return f'style={style}, color="{_colour(node)}", penwidth={width:.2f}{label}'


def _stands_out(node: Node) -> bool:
    return node.on_best_line or node.status is Status.SEARCHING


def _colour(node: Node) -> str:
    return GREY if node.is_unsearched else REVEALED if node.revealed else BEST if node.on_best_line else BLACK


def _label(*lines: str) -> str:
    text = "<br/>".join(_escaped(line) for line in lines if line)
    return f"<{text}>" if text else '""'


def _escaped(text: str) -> str:
    """For an HTML-like label. Even there, Graphviz reads \\N and the like as the names of nodes."""
    return escape(showable(text)).replace("\\", "\\\\")
