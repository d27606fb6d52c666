"""The formats that a tree can be saved in, and their limits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from engines.errors import InputError, quoted
from engines.system.files import FileKind, check_replaceable, write_atomically
from gameui import outputs
from gameui.export.data import as_json
from gameui.export.dot import as_dot
from gameui.export.exported_maps import ExportedMaps
from gameui.export.exported_tree import ExportedTree
from gameui.export.steps import GIF, StepFormat

MAX_NODES = 50_000
MAX_DRAWN = 5_000
MAX_IN_TEX = 2_000  # more could exhaust its memory

Exported = ExportedTree | ExportedMaps


@dataclass(frozen=True)
class Format:
    name: str
    purpose: str
    kind: FileKind
    most_nodes: int
    render: Callable[[ExportedTree], bytes]
    has_every_sibling: bool = False  # even those behind a "+27 more" card

    @property
    def suffix(self) -> str:
        return f".{self.name.lower()}"

    @property
    def draws_maps(self) -> bool:
        return self.name in ("SVG", "PNG")

    def check_for_maps(self) -> None:
        if not self.draws_maps:
            raise InputError(f"a map is saved as .svg, .png or .gif; {self.suffix} is for the cards")

    def nodes_in(self, exported: ExportedTree) -> int:
        layout = exported.frame.layout
        return len(layout.by_path) + (sum(slot.hidden for slot in layout) if self.has_every_sibling else 0)

    def check(self, exported: Exported) -> None:
        """Refuse a tree that is too big, before any work is done on it. A map never is."""
        if isinstance(exported, ExportedMaps):
            self.check_for_maps()
            return
        if (count := self.nodes_in(exported)) > self.most_nodes:
            raise InputError(
                f"the open tree has {count:,} nodes, and the limit for {self.name} is {self.most_nodes:,}"
            )
        if self.name in ("PNG", "TeX"):
            from gameui.export import pictures

            pictures.check_size(self.name, exported)

    def check_target(self, path: Path) -> None:
        check_replaceable(path, self.kind)

    def save(self, exported: Exported, path: Path) -> None:
        self.check(exported)
        self.check_target(path)
        if isinstance(exported, ExportedMaps):
            write_atomically(path, _drawn_maps(self.name, exported))
        else:
            write_atomically(path, self.render(exported))


def _drawn_maps(name: str, exported: ExportedMaps) -> bytes:
    from gameui.export.pictures.maps import MapFigure

    figure = MapFigure(exported)
    return figure.as_svg() if name == "SVG" else figure.as_png()


def _drawn(name: str, exported: ExportedTree) -> bytes:
    from gameui.export import pictures  # it loads pygame, which the other formats do without

    return pictures.render(name, exported)


FORMATS = (
    Format(
        "SVG",
        "A picture that can be scaled and edited, for slides.",
        outputs.TREE_SVG,
        MAX_DRAWN,
        partial(_drawn, "SVG"),
    ),
    Format(
        "PNG", "A picture that any program can show.", outputs.TREE_PNG, MAX_DRAWN, partial(_drawn, "PNG")
    ),
    Format(
        "TeX",
        "A LaTeX document with a TikZ picture, for paper.",
        outputs.TREE_TEX,
        MAX_IN_TEX,
        partial(_drawn, "TeX"),
    ),
    Format(
        "HTML",
        "One page whose nodes fold in a browser.",
        outputs.TREE_HTML,
        MAX_DRAWN,
        partial(_drawn, "HTML"),
        True,
    ),
    Format("DOT", "A graph for Graphviz to lay out, in black on white.", outputs.TREE_DOT, MAX_NODES, as_dot),
    Format(
        "JSON",
        "Every number of every node, for your own programs.",
        outputs.TREE_JSON,
        MAX_NODES,
        as_json,
        True,
    ),
)


def check_target(path: Path) -> None:
    """Refuse a file that cannot be written, or that holds anything but an earlier export."""
    format_of(path).check_target(path)


def format_of(path: Path) -> Format | StepFormat:
    formats: list[Format | StepFormat] = [*FORMATS, GIF]
    for each in formats:
        if path.name.lower().endswith(each.suffix):
            return each
    suffixes = ", ".join(each.suffix for each in formats)
    raise InputError(f"cannot tell the format of {quoted(path.name)}: its name must end in one of {suffixes}")
