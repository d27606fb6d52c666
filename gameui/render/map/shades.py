"""The colours of a map's branches: from grey to each side's colour, in a few steps."""

from collections.abc import Sequence

import numpy as np

from engines.inspection.columns import NOBODY, Array, Details
from gameui.render import colours

SHADES = 6  # branches of one shade and width are drawn together


def shade(side_colour: str, strength: float) -> str:
    return colours.mix(colours.NEUTRAL, side_colour, strength)


def palette_of(side_colours: Sequence[str]) -> list[str]:
    """Grey, and then each side's shades."""
    return [
        colours.NEUTRAL,
        *(shade(each, step / SHADES) for each in side_colours for step in range(1, SHADES + 1)),
    ]


def places_in_palette(details: Details) -> Array:
    step = np.round(details.strength * SHADES).astype(int)
    return np.where((details.side == NOBODY) | (step == 0), 0, details.side.astype(int) * SHADES + step)
