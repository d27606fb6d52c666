"""The chart of how the root's moves fared as a search went on."""

from collections.abc import Mapping
from dataclasses import replace

from engines.inspection.chart import Axis
from engines.inspection.root_moves import history
from engines.inspection.snapshot import Node, Trends
from gameui.desktop.toolkit.chart import Line, Plot
from gameui.layout.frame import TreeFrame


def trend_plot(
    frame: TreeFrame, trends: Trends, inks: Mapping[Node, str], lit: Node | None, means: bool, raw: bool
) -> Plot | None:
    """A line for each move in `inks`, the first on top. `means` plots each move's mean, if it has one."""
    search, snapshot = frame.search, frame.snapshot
    histories = {move: notes for move in inks if (notes := history(snapshot, trends, move, search.stride))}
    if not histories:
        return None
    clock, side = (
        "depth" if snapshot.depth else search.unit,
        search.position.game.sides[search.position.to_move],
    )
    results = [note.result for notes in histories.values() for note in notes]
    y, points = search.statistics.chart(results, side, means, raw)
    if len(histories) < len(snapshot.root.children):
        y = replace(y, title=f"{y.title}  ·  {len(histories)} of {len(snapshot.root.children)} moves")

    lines, unused, is_stepped = [], iter(points), clock == "step"
    for move, notes in histories.items():
        samples, before = [], None
        for note, point in zip(notes, unused, strict=False):
            text, shown = (
                f"{move.name}, at {clock} {note.when:,}: {point.text}",
                (point, note.result.headline(True)),
            )
            is_held = is_stepped and shown == before
            samples.append(replace(point, x=note.when, text=text, marked=point.marked and not is_held))
            before = shown
        width = 3.4 if move is lit else Line.width
        lines.append(Line(move.name, inks[move], tuple(samples), width, stepped=is_stepped))
    decision = search.decision
    if snapshot.depth:
        x = Axis(1, max(2, snapshot.depth, decision.depth if decision else 1), "Depth", whole=True)
    else:
        end = (search.steps if decision else snapshot.step) // search.stride
        x = Axis(0, max(1, end), f"{clock.capitalize()}s", whole=True)
    return Plot(tuple(reversed(lines)), x, y)
