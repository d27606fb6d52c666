"""Asks for a map. The viewer's thread does the work, and so it is there that NumPy is imported."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from engines.algorithms.base import Search
from engines.inspection.snapshot import OpenNodes, Snapshot
from gameui.layout.map.options import MapSize
from gameui.render import colours

if TYPE_CHECKING:
    from gameui.render.map.picture import MapPicture


@dataclass(frozen=True)
class MapPainter:
    size: MapSize
    by_work: bool | None = None  # None: whichever widths show more
    # A picture is kept while its painter is equal, and it has the colours of one theme.
    theme: str = field(default_factory=lambda: colours.theme)

    def read(
        self, search: Search, open_nodes: OpenNodes, step: int | None, complete: bool
    ) -> tuple[Snapshot, MapPicture] | None:
        """A snapshot and the map of the same step. `complete`: the search had ended before this was asked."""
        from gameui.layout.map.levels import lay_out_map
        from gameui.render.map.picture import paint_map

        with search.columns(open_nodes, step) as whole:
            if whole is None:
                return None
            snapshot, tree = whole[0], lay_out_map(whole[1], round(self.size.across), self.by_work)
        return snapshot, paint_map(
            search, snapshot, tree, self.size, complete and snapshot.step == search.steps
        )
