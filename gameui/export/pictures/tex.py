"""The open tree as a LaTeX document with one TikZ picture, for paper. Sizes are in points."""

from dataclasses import dataclass
from itertools import pairwise

from engines.errors import InputError
from engines.games.tree.rules import node_of
from engines.inspection.snapshot import Node, Status
from engines.inspection.statistics import Tone
from engines.inspection.words import leaf_text, what_is_below
from gameui.export.exported_tree import ExportedTree
from gameui.export.pictures.shapes import width_of
from gameui.export.pictures.tex_text import TexText
from gameui.layout.card_words import (
    branch_label,
    edge_share,
    is_cut,
    result_of,
    row_label,
    static_label,
    under_symbol,
)
from gameui.layout.tree import Slot
from gameui.outputs import TEX_FIRST_LINE

LONGEST_SIDE = 14_000  # a PDF page may have 14,400, and TeX counts to 16,383
MAX_BOARDS = 100
MARGIN, HEADING, LABEL_WIDTH, GAP_ACROSS, GAP_DOWN, NOTE_PITCH = 14, 44, 62, 6, 40, 12
SYMBOL, TEXT, SMALL, BOARD_TEXT = 18, 10, 7, 6
WIDE_SIGNS = "αβ∞−+=→≤≥≈<>×"
BOARD_COLUMN = 0.54 * BOARD_TEXT  # the width of one typewriter letter

STYLES = r"""  x=1pt, y=-1pt, font=\sffamily, every node/.style={inner sep=2pt, align=center},
  MAX/.style={draw, regular polygon, regular polygon sides=3, minimum size=22pt, inner sep=0pt},
  MIN/.style={MAX, shape border rotate=180},
  chance/.style={draw, circle, minimum size=16pt},
  leaf/.style={draw, minimum size=16pt},
  card/.style={draw, rounded corners=3pt, inner sep=3pt},
  value/.style={anchor=north, inner sep=1pt},
  edge label/.style={fill=white, text=black, inner sep=1pt, font=\sffamily\scriptsize},
  best/.style={draw=green!45!black, very thick},
  searching/.style={very thick},
  unsearched/.style={draw=gray, text=gray, dashed},
  cut/.pic={\draw[red, solid, thick] (-1.5pt,-5pt) -- (-1.5pt,5pt) (1.5pt,-5pt) -- (1.5pt,5pt);}"""


@dataclass(frozen=True)
class _Line:
    text: str
    size: float = TEXT
    bold: bool = False
    is_board: bool = False

    @property
    def width(self) -> float:
        """An estimate, from the window's font. TeX's letters are narrower, and its signs wider."""
        if self.is_board:
            return len(self.text) * BOARD_COLUMN
        signs = sum(each in WIDE_SIGNS for each in self.text)
        return width_of(self.text, self.size, self.bold) + signs * self.size / 4

    @property
    def height(self) -> float:
        return self.size + 2


def as_tex(exported: ExportedTree) -> bytes:
    return TexFigure(exported).document().encode()


class TexFigure:
    def __init__(self, exported: ExportedTree) -> None:
        self._exported, self._layout, self._text = exported, exported.frame.layout, TexText()
        layout, self._head = self._layout, SYMBOL + 4 if exported.is_textbook else 0
        self._lines = {slot: self._lines_of(slot) for slot in layout}
        self._names = {slot: f"n{index}" for index, slot in enumerate(layout)}
        reach = {slot: self._half_width(slot) for slot in layout}
        pairs = (pair for row in layout.rows for pair in pairwise(row))
        self._pitch = max([SYMBOL, *((reach[a] + reach[b] + GAP_ACROSS) / (b.x - a.x) for a, b in pairs)])
        self._left = LABEL_WIDTH - min(slot.x * self._pitch - reach[slot] for slot in layout)
        self._tops = [float(HEADING)]
        for row in layout.rows:
            height = max(sum(line.height for line in self._lines[slot]) for slot in row)
            self._tops.append(self._tops[-1] + self._head + height + GAP_DOWN)
        self._notes = [*exported.notes, *self._key()]
        texts = [
            _Line(exported.title, 12, True),
            *(_Line(each, 8) for each in (exported.subtitle, *self._notes)),
        ]
        self._size = (
            max(*(self._x(slot) + reach[slot] for slot in layout), *(each.width for each in texts)),
            self._tops[-1] - GAP_DOWN / 2 + len(self._notes) * NOTE_PITCH,
        )
        if max(self._size) > LONGEST_SIDE:
            raise InputError(
                f"this tree would be {max(self._size):,.0f} points across, and TeX's limit is "
                f"{LONGEST_SIDE:,}; open less of it, or use SVG"
            )

    def document(self) -> str:
        picture = [*self._captions(), *(line for slot in self._layout for line in self._node(slot))]
        picture += [self._edge(slot, slot.parent) for slot in self._layout if slot.parent]
        width, height = (round(side) + 2 * MARGIN + 2 for side in self._size)
        lines = [
            f"{TEX_FIRST_LINE} Compile it with pdflatex, or copy the tikzpicture into your own document.",
            r"\RequirePackage{fix-cm}",
            r"\documentclass{article}",
            rf"\usepackage[paperwidth={width}pt, paperheight={height}pt, margin={MARGIN}pt]{{geometry}}",
            r"\usepackage{tikz}",
            r"\usetikzlibrary{shapes.geometric}",
            *self._text.preamble(),
            r"\pagestyle{empty}",
            r"\begin{document}",
            r"\noindent",
            r"\begin{tikzpicture}[",
            f"{STYLES}]",
            rf"\useasboundingbox (0,0) rectangle ({self._size[0]:.0f},{self._size[1]:.0f});",
            *picture,
            r"\end{tikzpicture}",
            r"\end{document}",
        ]
        return "\n".join(lines) + "\n"

    # What is written at a node

    def _lines_of(self, slot: Slot) -> list[_Line]:
        """Those of a card, or those under a textbook's symbol."""
        node, exported = slot.node, self._exported
        if slot.hidden:
            return [_Line(f"+{slot.hidden} more")]
        results = under_symbol(node) if exported.is_textbook else result_of(node, exported.raw)
        lines = [
            _Line(text, SMALL)
            if tone in (Tone.DETAIL, Tone.PRIOR, Tone.UNSEARCHED)
            else _Line(text, bold=tone is not Tone.BOUND)
            for text, tone in results
        ]
        if not exported.is_textbook:
            rows = (
                node.position.game.show(node.position).splitlines() if len(self._layout) <= MAX_BOARDS else []
            )
            columns = max(map(len, rows), default=0)
            board = [_Line(row.ljust(columns), BOARD_TEXT, is_board=True) for row in rows]
            lines = [_Line(exported.name_of(node), TEXT - 1), *board, *lines]
        notes = [*self._windows(node), node.stats.tag.label if node.stats.tag else ""]
        if exported.is_textbook and (static := static_label(node_of(node.position.state))):
            notes.insert(0, f"static value {static}")
        notes += ["revealed"] if node.revealed else []
        notes += [what_is_below(node)] if node.child_count and not slot.children else []
        return [*lines, *(_Line(note, SMALL) for note in notes if note)]

    def _windows(self, node: Node) -> list[str]:
        """α and β on entry and, if they have changed, as they are now. A leaf makes no use of them."""
        if not node.child_count or node.revealed:
            return []
        entry, now = (", ".join(node.stats.variables(self._exported.raw, each)) for each in (True, False))
        return [entry] if now == entry else [entry, f"→ {now}"]

    def _half_width(self, slot: Slot) -> float:
        widths, node = [line.width + 6 for line in self._lines[slot]], slot.node
        if self._exported.is_textbook:
            name = "" if node.position.is_over else _letter(node)
            widths += [
                SYMBOL + 2 * (width_of(name, TEXT) + 4 * bool(name)),
                width_of(leaf_text(node.position), TEXT) + 4,
            ]
        return max(widths) / 2

    def _key(self) -> list[str]:
        nodes = [slot.node for slot in self._layout]
        meanings = {
            "α and β are given on entry, and after → as the search narrowed them": any(
                any(self._windows(node)) for node in nodes
            ),
            "≤ or ≥: a bound": any(node.stats.is_bound for node in nodes),
            "two bars: a cut": any(is_cut(slot) for slot in self._layout if not slot.hidden),
            "dashed: not searched": any(node.is_unsearched for node in nodes),
        }
        windows, *marks = (meaning if applies else "" for meaning, applies in meanings.items())
        key = " · ".join(filter(None, marks))
        return list(filter(None, [windows, key[:1].upper() + key[1:]]))

    # TikZ

    def _x(self, slot: Slot) -> float:
        return self._left + slot.x * self._pitch

    def _source(self, line: _Line) -> str:
        text = self._text(line.text)
        face = r"\ttfamily" if line.is_board else r"\bfseries\boldmath" if line.bold else ""
        text = text.replace(" ", "~") if line.is_board else text
        return rf"{{\fontsize{{{line.size:g}}}{{{line.height:g}}}{face}\selectfont {text}}}"

    def _stacked(self, lines: list[_Line]) -> str:
        """Lines of different sizes, each with its own height."""
        rows = (
            rf"\rule[-{each.size / 4:g}pt]{{0pt}}{{{each.height:g}pt}}{self._source(each)}" for each in lines
        )
        joined = r"\\".join(rows)
        return (
            rf"\def\arraystretch{{0}}\begin{{tabular}}{{@{{}}c@{{}}}}{joined}\end{{tabular}}" if lines else ""
        )

    def _captions(self) -> list[str]:
        exported, bottom = self._exported, self._tops[-1] - GAP_DOWN / 2
        placed = [(_Line(exported.title, 12, True), 7.0), (_Line(exported.subtitle, 8), 22.0)]
        placed += [
            (_Line(note, 8), bottom + (index + 0.5) * NOTE_PITCH) for index, note in enumerate(self._notes)
        ]
        for row, top in zip(self._layout.rows, self._tops, strict=False):
            _, title, detail = row_label(exported.frame, row)
            placed += [(_Line(title, 9, True), top + 5), (_Line(detail, SMALL), top + (15 if title else 9))]
        return [
            rf"\node[anchor=west, inner sep=0pt] at (0,{y:g}) {{{self._source(line)}}};"
            for line, y in placed
            if line.text
        ]

    def _node(self, slot: Slot) -> list[str]:
        """The edges down from node n start at the node called n-foot."""
        node, name, x, top = slot.node, self._names[slot], f"{self._x(slot):.1f}", self._tops[slot.row]
        style, lines = _style(slot), self._stacked(self._lines[slot])
        if not self._exported.is_textbook:
            return [
                rf"\node[card, anchor=north, alias={name}-foot{style}] ({name}) at ({x},{top:g}) {{{lines}}};"
            ]
        shape = self._exported.role_of(node) or "leaf"
        middle = top + {"MAX": 11, "MIN": 6}.get(shape, 9)  # a triangle's centre is nearer its base
        words = [
            rf"\node[{shape}{style}] ({name}) at ({x},{middle:g}) {{{self._text(leaf_text(node.position))}}};"
        ]
        if shape != "leaf" and (letter := _letter(node)):
            at = f"{self._x(slot) - SYMBOL / 2:.1f},{top + 9:g}"
            words.append(rf"\node[anchor=east] at ({at}) {{{self._text(letter)}}};")
        if not lines:
            return [*words, rf"\coordinate ({name}-foot) at ({name}.south);"]
        return [*words, rf"\node[value] ({name}-foot) at ({x},{top + SYMBOL + 1:g}) {{{lines}}};"]

    def _edge(self, slot: Slot, parent: Slot) -> str:
        node, mark, style = slot.node, "", _style(slot)
        if not slot.hidden and (share := edge_share(node, parent.node)):
            style += f", line width={0.4 + 3 * share:.1f}pt"
        if self._exported.is_textbook and (label := branch_label(node)):
            mark = f" node[edge label, pos=0.45] {{{self._text(label)}}}"
        if is_cut(slot) and not slot.hidden:
            mark += " pic[pos=0.72, sloped] {cut}"
        start, end = f"{self._names[parent]}-foot.south", f"{self._names[slot]}.north"
        return rf"\draw[{style.removeprefix(', ')}] ({start}) --{mark} ({end});"


def _letter(node: Node) -> str:
    return node.position.game.node_letter(node.position)


def _style(slot: Slot) -> str:
    """What follows the shape among a node's or an edge's options."""
    if slot.hidden or slot.node.is_unsearched:
        return ", unsearched"
    if slot.node.status is Status.SEARCHING:
        return ", searching"
    return ", best" if slot.node.on_best_line else ""
