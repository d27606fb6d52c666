"""What a map is asked to look like. This module alone does not import NumPy."""

from dataclasses import dataclass

MARGIN = 104  # points, at the left, for the counts


@dataclass(frozen=True)
class MapSize:
    width: int  # in pixels
    height: int
    scale: float  # pixels to a point
    has_legend: bool = True
    has_best_line: bool = True  # without it, only the chosen move is marked
    has_truth_row: bool = False  # at the foot of the root's cards, for the solver's results
    # For maps that are compared, and so need one scale.
    is_stacked: bool = False  # it has little height: small cards, and no trail of its own
    least_plies: int = 0
    full_work: int = 0  # that the thickest branch stands for; by default, all of this map's

    @property
    def pixels(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def across(self) -> float:
        """The pixels that the tree has."""
        return self.width - (MARGIN + 4) * self.scale
