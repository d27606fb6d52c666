"""A figure as SVG. Its words stay text; only the small boards are bitmaps."""

from base64 import b64encode
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from pygame import Surface

from gameui.export.pictures.figure import Figure
from gameui.export.pictures.png import encoded
from gameui.export.pictures.shapes import Board, Box, Edge, Shape, Stroke, Symbol, Text
from gameui.layout.symbols import TRIANGLES
from gameui.render import colours
from gameui.render.canvas import Point
from gameui.showable import showable

FONTS = "Inter, 'Segoe UI', Helvetica, Arial, sans-serif"
FEW_NODES = 300  # their boards get three pixels to a point; in a bigger tree, two
BASELINE = 0.36  # of the size, below the middle; not every program knows `dominant-baseline`


def as_svg(figure: Figure) -> bytes:
    root = new_document(figure.size, figure.exported.title)
    add_shapes(root, figure, figure.texts())
    edges = figure.edges()
    for edge in edges:
        add_shapes(root, figure, [edge.stroke])
    for edge in edges:
        add_mark(root, figure, edge)
    for slot in figure.layout:
        add_shapes(add_group(root, figure.place(slot), class_="node"), figure, figure.shapes(slot))
    return finished(root)


def new_document(size: tuple[int, int], title: str) -> Element:
    """It starts as `outputs.TREE_SVG` expects."""
    root = new_svg(size)
    root.set("xmlns", "http://www.w3.org/2000/svg")
    root.set("xmlns:xlink", "http://www.w3.org/1999/xlink")
    add(root, "title").text = showable(title)
    add(root, "rect", width=size[0], height=size[1], fill=colours.PANEL)
    return root


def finished(root: Element) -> bytes:
    indent(root, " ")
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def new_svg(size: tuple[int, int]) -> Element:
    width, height = size
    attributes = {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    return Element("svg", attributes | {"font-family": FONTS})


def add(parent: Element, tag: str, **attributes: str | float | None) -> Element:
    """`stroke_width` stands for stroke-width, and `class_` for class. An attribute of None is left out."""
    written = {
        name.rstrip("_").replace("_", "-"): showable(value) if isinstance(value, str) else _number(value)
        for name, value in attributes.items()
        if value is not None
    }
    return SubElement(parent, tag, written)


def add_group(parent: Element, at: Point, turn: float = 0, **attributes: str | float | None) -> Element:
    transform = f"translate({_points([at])})" + (f" rotate({_number(turn)})" if turn else "")
    return add(parent, "g", transform=transform, **attributes)


def add_mark(parent: Element, figure: Figure, edge: Edge) -> Element | None:
    if not edge.mark:
        return None
    group = add_group(parent, edge.stroke.point_at(edge.along), edge.stroke.angle if edge.turns else 0)
    add_shapes(group, figure, edge.mark)
    return group


def add_shapes(parent: Element, figure: Figure, shapes: Iterable[Shape]) -> None:
    for shape in shapes:
        match shape:
            case Box((x, y), (width, height), fill, radius, border, thickness):
                place = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}
                outline = thickness if border else None
                add(parent, "rect", **place, rx=radius, fill=fill, stroke=border, stroke_width=outline)
            case Text(text, (x, y), size, colour, bold, centred):
                style = {"font_weight": "600" if bold else None, "text_anchor": "middle" if centred else None}
                element = add(
                    parent, "text", x=x, y=y + BASELINE * size, font_size=size, fill=colour, **style
                )
                element.text = showable(text)
            case Symbol():
                _add_symbol(parent, shape)
            case Stroke():
                paint = {"stroke": shape.colour, "stroke_dasharray": "4 4" if shape.dashed else None}
                add(parent, "path", d=_path_data(shape), fill="none", stroke_width=shape.width, **paint)
            case Board():
                _add_board(parent, figure, shape)


def _add_symbol(parent: Element, symbol: Symbol) -> None:
    (x, y), reach = symbol.centre, symbol.size * 0.45
    paint = {"fill": symbol.fill, "stroke": symbol.border, "stroke_width": "2", "stroke_linejoin": "round"}
    if corners := TRIANGLES.get(symbol.role):
        add(
            parent, "polygon", points=_points((x + reach * dx, y + reach * dy) for dx, dy in corners), **paint
        )
    else:
        add(parent, "circle", cx=x, cy=y, r=reach - 1, **paint)


def _add_board(parent: Element, figure: Figure, board: Board) -> None:
    scale = 3 if len(figure.layout) <= FEW_NODES else 2
    picture = figure.nodes.mini(board.position, scale)
    (x, y), width, height = board.centre, picture.width / scale, picture.height / scale
    opacity = board.opacity if board.opacity < 1 else None
    image = add(
        parent, "image", x=x - width / 2, y=y - height / 2, width=width, height=height, opacity=opacity
    )
    embed(image, picture)


def embed(image: Element, picture: Surface) -> None:
    image.set("xlink:href", f"data:image/png;base64,{b64encode(encoded(picture)).decode()}")


def _path_data(stroke: Stroke) -> str:
    start, end, middle = stroke.start, stroke.end, stroke.point_at(0.5)[1]
    if stroke.curved:
        return f"M{_points([start])} C{_points([(start[0], middle), (end[0], middle), end])}"
    return f"M{_points([start])} L{_points([end])}"


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
