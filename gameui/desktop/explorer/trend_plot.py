"""The chart of how the root's moves fared as a search went on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engines.inspection.root_moves import Note, clock_of, history
from engines.inspection.score import NOT_FULLY_CHECKED, Score, Tally
from engines.inspection.snapshot import Node, Trends
from engines.inspection.words import count_of
from gameui.desktop.toolkit.chart import Axis, Line, Plot, Sample
from gameui.layout.frame import TreeFrame

MARGIN = 0.08  # of the range, above and below the lines
BEYOND = 0.25  # of the estimates' range: how far past them each named row is drawn


def trend_plot(
    picture: TreeFrame, trends: Trends, inks: Mapping[Node, str], lit: Node | None, means: bool, raw: bool
) -> Plot | None:
    """A line for each move in `inks`, the first on top. `means` plots an MCTS move's mean, not its visits."""
    search, snapshot = picture.search, picture.snapshot
    histories = {move: notes for move in inks if (notes := history(search, snapshot, trends, move))}
    if not histories:
        return None
    clock, side = clock_of(search, snapshot), search.position.game.sides[search.position.to_move]
    results = [note.result for notes in histories.values() for note in notes]
    scores = [each for each in results if isinstance(each, Score)]
    has_estimates = any(score.estimated and not score.proven for score in scores)
    if search.counts_trials:
        y = _tally_axis([each for each in results if isinstance(each, Tally)], means, side)
    else:
        y = _score_axis(scores, has_estimates, raw, side)
    if len(histories) < len(snapshot.root.children):
        y = replace(y, title=f"{y.title}  ·  {len(histories)} of {len(snapshot.root.children)} moves")

    lines = []
    for move, notes in reversed(histories.items()):
        name, samples = move.position.last_move_name, []
        for index, note in enumerate(notes):
            sample = _sample(note, f"{name}, at {clock} {note.when:,}", y, has_estimates, means, raw)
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


def _sample(note: Note, words: str, axis: Axis, has_estimates: bool, means: bool, raw: bool) -> Sample:
    result = note.result
    if isinstance(result, Tally):
        text = f"{words}: {count_of(result.visits, 'visit')}, mean {result.mean:.2f}"
        return Sample(note.when, result.mean if means else result.visits, text)
    height = result.raw if raw else result.card
    if row := _row_of(result, has_estimates):
        height = next(value for value, name in axis.named if name == row)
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


def _row_of(score: Score, has_estimates: bool) -> str:
    """The named row for a score with no height: a bound, or a proven ±9, which would flatten estimates."""
    if score.is_mere_bound:
        return NOT_FULLY_CHECKED
    if score.proven and (has_estimates or not score.is_exact):
        return "win" if score.value > 0 else "loss"
    return ""


def _score_axis(scores: Sequence[Score], has_estimates: bool, raw: bool, side: str) -> Axis:
    rows = {_row_of(score, has_estimates) for score in scores}
    values = [each.raw if raw else each.card for each in scores if not _row_of(each, has_estimates)]
    low, high = min(values, default=0), max(values, default=0)
    spread = (high - low) or max(1 if raw or not has_estimates else 0.1, abs(high) / 2)
    named, lowest_number = [], low - spread * MARGIN
    if "win" in rows:
        named.append((high := high + spread * BEYOND, "win"))
    for row in ("loss", NOT_FULLY_CHECKED):
        if row in rows:
            named.append((low := low - spread * BEYOND, row))
    margin = spread * (MARGIN if high > low else 1)
    whole = all(value == int(value) for value in values) and (raw or not has_estimates)
    title, ticks = f"Score of each move, for {side}", None if values else tuple(named)
    return Axis(low - margin, high + margin, title, ticks, whole, tuple(named), lowest_number)
