"""A figure as one HTML page, whose script folds its nodes. It loads nothing from anywhere."""

from html import escape
from string import Template
from xml.etree.ElementTree import Element, tostring

from engines.inspection.score import NOT_FULLY_CHECKED
from engines.inspection.words import what_is_below
from gameui.export.command import command_for
from gameui.export.exported_tree import ExportedTree
from gameui.export.pictures.figure import LABEL_WIDTH, MARGIN, Figure
from gameui.export.pictures.shapes import Box
from gameui.export.pictures.svg import FONTS, add, add_group, add_mark, add_shapes, new_svg
from gameui.layout.card_words import result_of
from gameui.layout.tree import Slot
from gameui.render import colours
from gameui.render.art import ASSETS
from gameui.showable import showable


def as_html(figure: Figure) -> bytes:
    exported = figure.exported
    texts = {"title": exported.title, "subtitle": exported.subtitle, "command": command_for(exported.search)}
    page = Template((ASSETS / "export" / "page.html").read_text(encoding="utf-8")).substitute(
        {name: value for name, value in vars(colours).items() if name.isupper()},
        **{name: escape(showable(text)) for name, text in texts.items()},
        notes="".join(f"<p>{escape(showable(note))}</p>" for note in figure.notes),
        scheme=colours.theme,
        fonts=FONTS,
        tree=tostring(_tree(figure), encoding="unicode"),
        script=(ASSETS / "export" / "fold.js").read_text(encoding="utf-8"),
    )
    return page.encode()


def _tree(figure: Figure) -> Element:
    """The tree as SVG. The script reads its data attributes, so no name ever becomes part of the script."""
    root, (across, down) = new_svg(figure.size), figure.nodes.cell
    sizes = {"across": across, "down": down, "foot": figure.nodes.foot, "top": figure.top}
    sizes |= {"left": MARGIN + LABEL_WIDTH, "height": figure.nodes.size[1]}
    root.attrib |= {f"data-{name}": str(value) for name, value in sizes.items()}
    root.attrib |= {"role": "tree", "aria-label": showable(figure.exported.title)}
    for row in range(len(figure.layout.rows)):
        add_shapes(add(root, "g", class_="row", aria_hidden="true"), figure, figure.row_labels(row))
    edges, best_edges, marks, nodes = (add(root, "g") for _ in range(4))

    pending: list[tuple[Slot, int | None]] = [(figure.layout.rows[0][0], None)]
    while pending:
        (slot, parent), number = pending.pop(), len(nodes)
        is_extra = not slot.hidden and slot.node.path not in figure.layout.by_path
        group = _add_node(nodes, figure, slot, parent)
        parts = [group]
        if slot.parent:
            edge = figure.edge(slot)
            layer = best_edges if slot.node.on_best_line and not slot.hidden else edges
            add_shapes(layer, figure, [edge.stroke])
            layer[-1].set("id", f"edge{number}")
            parts.append(layer[-1])
            if (mark := add_mark(marks, figure, edge)) is not None:
                mark.attrib |= {"id": f"mark{number}", "data-along": str(edge.along)}
                mark.attrib |= {"data-turns": ""} if edge.turns else {}
        if is_extra:
            group.set("data-extra", "")
            for part in parts:
                part.set("display", "none")
        pending += ((child, number) for child in reversed(_every_child(slot)))
    return root


def _every_child(slot: Slot) -> list[Slot]:
    """A slot's children, including those behind a "+27 more" card, which the page can show too."""
    if not slot.children:
        return []
    shown = {child.node.path: child for child in slot.children if not child.hidden}
    children = [
        shown.get(node.path) or Slot(node, slot.row + 1, slot, x=slot.x) for node in slot.node.children
    ]
    return children + [child for child in slot.children if child.hidden]


def _add_node(layer: Element, figure: Figure, slot: Slot, parent: int | None) -> Element:
    nodes, at, label = figure.nodes, figure.place(slot), _label(figure.exported, slot)
    group = add_group(
        layer,
        at,
        class_="node more" if slot.hidden else "node",
        role="treeitem",
        tabindex=-1 if slot.parent else 0,
        aria_level=slot.row + 1,
        aria_label=label,
        aria_expanded="true" if slot.children else None,
        data_parent=parent,
        data_x=at[0],
    )
    add(group, "title").text = showable(label)
    width, height = nodes.size
    add_shapes(group, figure, [Box((0, height / 2), (width + 8, height + 8), "transparent", 11)])
    group[-1].set("class", "ring")
    add_shapes(group, figure, figure.shapes(slot))
    if slot.children:
        add_shapes(
            add(group, "g", class_="when-folded"),
            figure,
            nodes.badge(what_is_below(slot.node), colours.HOVER),
        )
        add_shapes(add(group, "g", class_="when-open"), figure, nodes.badge("−", colours.CARD))
    return group


def _label(exported: ExportedTree, slot: Slot) -> str:
    node = slot.node
    if slot.hidden:
        return f"Show {slot.hidden} more"
    parts = [f"{exported.name_of(node)}: {' '.join(text for text, _ in result_of(node, exported.raw))}"]
    if node.is_not_fully_checked:
        parts.append(NOT_FULLY_CHECKED)
    if variables := node.stats.variables(exported.raw, on_entry=True):
        parts.append(f"entered with {', '.join(variables)}")
    if node.on_best_line:
        parts.append("on the best line")
    if node.revealed:
        parts.append("revealed")
    if node.child_count and not node.children:
        parts.append("its moves were not exported")
    return "; ".join(parts)
