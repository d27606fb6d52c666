"""The chart of how the root's moves fared as a search went on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engines.score import Score, Tally
from engines.snapshot import Node, Trends
from engines.teaching.root_moves import Note, clock_of, history
from engines.teaching.words import count_of
from gameui.controller.viewer import Picture
from gameui.desktop.chart import Axis, Line, Plot, Sample

MARGIN = 0.08  # of the range, above and below the lines
BEYOND = 0.25  # of the estimates' range: how far past them a proven result is drawn


def trend_plot(
    picture: Picture, trends: Trends, inks: Mapping[Node, str], lit: Node | None, means: bool, raw: bool
) -> Plot | None:
    """A line for each move in `inks`, the first on top. `means` plots an MCTS move's mean, not its visits."""
    search, snapshot = picture.search, picture.snapshot
    histories = {move: notes for move in inks if (notes := history(search, snapshot, trends, move))}
    if not histories:
        return None
    clock, side = clock_of(search, snapshot), search.position.game.sides[search.position.to_move]
    results = [note.result for notes in histories.values() for note in notes]
    if search.counts_trials:
        y = _tally_axis([each for each in results if isinstance(each, Tally)], means, side)
    else:
        y = _score_axis([each for each in results if isinstance(each, Score)], raw, side)
    if len(histories) < len(snapshot.root.children):
        y = replace(y, title=f"{y.title}  ·  {len(histories)} of {len(snapshot.root.children)} moves")

    lines = []
    for move, notes in reversed(histories.items()):
        name, samples = move.position.last_move_name, []
        for index, note in enumerate(notes):
            sample = _sample(note, f"{name}, at {clock} {note.when:,}", y, means, raw)
            is_held = clock == "step" and index > 0 and note.result == notes[index - 1].result
            samples.append(replace(sample, marked=False) if is_held else sample)
        width = 3.4 if move is lit else Line.width
        lines.append(Line(name, inks[move], tuple(samples), width, stepped=clock == "step"))
    decision = search.decision
    if clock == "depth":
        x = Axis(1, max(2, snapshot.depth or 1, decision.depth if decision else 1), "Depth", whole=True)
    else:
        end = (search.steps if decision else snapshot.step) // search.stride
        x = Axis(0, max(1, end), f"{clock.capitalize()}s", whole=True)
    return Plot(tuple(lines), x, y)


def _sample(note: Note, words: str, axis: Axis, means: bool, raw: bool) -> Sample:
    result = note.result
    if isinstance(result, Tally):
        text = f"{words}: {count_of(result.visits, 'visit')}, mean {result.mean:.2f}"
        return Sample(note.when, result.mean if means else result.visits, text)
    height = result.raw if raw else result.card
    if result.proven and axis.named:
        height = (max if result.value > 0 else min)(value for value, _ in axis.named)
    return Sample(note.when, height, f"{words}: {result.text(raw)}", result.bound, marked=True)


def _tally_axis(tallies: Sequence[Tally], means: bool, side: str) -> Axis:
    if means:
        low, high = min(each.mean for each in tallies), max(each.mean for each in tallies)
        return Axis(
            max(0, low - MARGIN / 2), min(1, high + MARGIN / 2), f"Mean result of each move, for {side}"
        )
    return Axis(
        0, max(1, *(each.visits for each in tallies)) * (1 + MARGIN), "Visits to each move", whole=True
    )


def _score_axis(scores: Sequence[Score], raw: bool, side: str) -> Axis:
    """Beside estimates, a proven ±9 would flatten all else; it then gets a row of its own."""
    title = f"Score of each move, for {side}"
    if not all(score.is_exact for score in scores):
        title += "  ·  triangles and dashes are bounds, pointing to the true score"
    has_estimates = any(score.estimated and not score.proven for score in scores)
    values = [each.raw if raw else each.card for each in scores if not (has_estimates and each.proven)]
    low, high = min(values), max(values)
    spread = (high - low) or max(1 if raw or not has_estimates else 0.1, abs(high) / 2)
    named = []
    if has_estimates and any(score.proven and score.value > 0 for score in scores):
        named.append((high := high + spread * BEYOND, "win"))
    if has_estimates and any(score.proven and score.value < 0 for score in scores):
        named.append((low := low - spread * BEYOND, "loss"))
    margin = spread * (MARGIN if high > low else 1)
    whole = all(value == int(value) for value in values) and (raw or not has_estimates)
    return Axis(low - margin, high + margin, title, whole=whole, named=tuple(named))
