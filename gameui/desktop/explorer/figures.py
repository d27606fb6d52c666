"""The drawings beside an explanation: pseudocode, a table of facts, and bars."""

from collections.abc import Sequence

from pygame import Rect, transform

from engines.inspection.description import Bar, BarChart, Listing
from gameui.render import colours, fonts
from gameui.render.boards.marks import badge
from gameui.render.canvas import Canvas

MAX_BARS = 7
CODE_ASPECT = 0.62  # the width of a character, for each unit of size


def rows_in(canvas: Canvas, rect: Rect, count: int, tallest: float) -> list[Rect]:
    pitch = min(canvas.px(tallest), (rect.height - canvas.px(10)) / count)
    top, inset = rect.top + canvas.px(5), canvas.px(4)
    return [
        Rect(rect.left + inset, round(top + index * pitch), rect.width - 2 * inset, round(pitch))
        for index in range(count)
    ]


def _text_size(canvas: Canvas, row: Rect, largest: float) -> float:
    return min(largest, row.height / canvas.scale * 0.8)


def draw_listing(canvas: Canvas, rect: Rect, listing: Listing) -> None:
    rows = rows_in(canvas, rect, len(listing.lines), 20)
    fitting = (rows[0].width - canvas.px(22)) / max(map(len, listing.lines)) / CODE_ASPECT
    size = round(min(fitting, _text_size(canvas, rows[0], 13) * canvas.scale))
    size = max(size, canvas.px(canvas.least_text))
    narrowing = min(1, fitting / size)  # letters get narrower, rather than smaller than the smallest text
    lit = range(0) if listing.lit is None else range(listing.lit, listing.lit + listing.lit_rows)
    for index, (line, row) in enumerate(zip(listing.lines, rows, strict=True)):
        if index == listing.lit:
            box = row.union(rows[lit[-1]])
            canvas.box(box, colours.mix(colours.PAGE, colours.SELECTION, 0.28), 4)
            canvas.fill(Rect(box.topleft, (canvas.px(3), box.height)), colours.SELECTION)
        elif index == listing.next:
            canvas.box(row, colours.PAGE, 4, colours.mix(colours.PAGE, colours.SELECTION, 0.45))
        colour = colours.TEXT if index in (*lit, listing.next) else colours.MUTED
        picture = fonts.rendered_code(line, size, colour)
        if narrowing < 1:
            picture = transform.smoothscale_by(picture, (narrowing, 1))
        canvas.put(picture, (row.left + canvas.px(12), row.centery), "midleft")


def draw_table(canvas: Canvas, rect: Rect, table: Sequence[Sequence[str]], lit: int | None = None) -> None:
    px = canvas.px
    for index, (row, (label, *values)) in enumerate(zip(table_rows(canvas, rect, table), table, strict=True)):
        size, right = _text_size(canvas, row, 13), row.right - px(10)
        if index == lit:
            canvas.box(row, colours.CARD, 4)
        for side, value in reversed(list(enumerate(values))):
            left = canvas.text(value, (right, row.centery), size, anchor="midright").left
            if not label:  # the heading of a table of terms
                canvas.put(badge(side, px(13)), (left - px(3), row.centery), "midright")
            right -= px(66)
        start = row.left + px(10)
        room = left - start - px(6)
        size = max(10, canvas.fitting_size(label, size, room))
        canvas.text(label, (start, row.centery), size, colours.MUTED, "midleft", width=room)


def table_rows(canvas: Canvas, rect: Rect, table: Sequence[object]) -> list[Rect]:
    return rows_in(canvas, rect, len(table), 24)


def bars_that_fit(bars: Sequence[Bar], selected: object) -> list[Bar]:
    """The chosen move's, the selected one's and the longest others; in their own order."""

    def rank(bar: Bar) -> tuple[bool, bool, bool, float]:
        return bar.is_chosen, bar.path == selected, bool(bar.parts), sum(bar.parts)

    kept = sorted(bars, key=rank, reverse=True)[:MAX_BARS]
    return [bar for bar in bars if bar in kept]


def draw_bars(canvas: Canvas, rect: Rect, chart: BarChart, selected: object, side_colour: str) -> None:
    px, shown = canvas.px, bars_that_fit(chart.bars, selected)
    heading, *rows = rows_in(canvas, rect, len(shown) + 1, 22)
    size = _text_size(canvas, heading, 12)
    names = min(max(canvas.width_of(bar.name, size, True) for bar in shown), rect.width // 4)
    left = heading.left + names + px(14)
    labels = [chart.widest_label] if chart.widest_label else [bar.label for bar in shown]
    width = heading.right - max(canvas.width_of(label, size, True) for label in labels) - px(14) - left
    longest = max(sum(bar.parts) for bar in shown) or 1

    x = left
    for index, name in enumerate(chart.part_names):
        words, colour = (f" + {name}", colours.SELECTION) if index else (name, side_colour)
        x = canvas.text(words, (x, heading.centery), size, colour, "midleft").right
    top = f"top {len(shown)} of {len(chart.bars)}   " if len(shown) < len(chart.bars) else ""
    canvas.text(
        top + chart.measure, (heading.right - px(6), heading.centery), size, colours.MUTED, "midright"
    )
    for bar, row in zip(shown, rows, strict=True):
        if bar.path == selected:
            canvas.box(row, colours.CARD, 4)
        colour = colours.TEXT if bar.is_chosen else colours.MUTED
        canvas.text(
            bar.name, (row.left + px(6), row.centery), size, colour, "midleft", bar.is_chosen, names + 2
        )
        x = left
        for index, length in enumerate(bar.parts):
            box = Rect(x, 0, round(width * length / longest), round(row.height * 0.62))
            box.centery, x = row.centery, box.right + 1
            if index:  # outlined, since a side's own colour may be blue too
                canvas.box(box, colours.mix(colours.PAGE, colours.SELECTION, 0.4), 2, colours.SELECTION)
            elif chart.part_names:
                canvas.box(box, side_colour, 2)
            else:
                canvas.box(box, colours.BEST if bar.is_chosen else colours.FAINT, 2)
        canvas.text(bar.label, (row.right - px(6), row.centery), size, colour, "midright", bar.is_chosen)
