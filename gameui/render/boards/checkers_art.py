"""Pictures of checkers pieces."""

from functools import cache
from typing import NamedTuple

from pygame import Surface

from engines.games.checkers.pieces import Piece
from gameui.render import art, colours

# At a few pixels a square, a strong pattern would hide the pieces.
MINI_LIGHT, MINI_DARK = "#8c9ab5", "#71819f"


class Finish(NamedTuple):
    lit: str
    shaded: str
    edge: str
    groove: str
    crown: str


FINISHES = (
    Finish(lit="#434b5e", shaded="#1d222d", edge="#0b0d12", groove="#5f6a83", crown=colours.FIXED.YELLOW),
    Finish(lit="#fffaf0", shaded="#e6d8b8", edge="#a08f69", groove="#c4b48d", crown="#a8690c"),
)
CROWN = (
    '<path d="M35 53L31 36L42 44L50 30L58 44L69 36L65 53Z"/>'
    '<rect x="35" y="55.5" width="30" height="5" rx="2"/>'
    '<circle cx="31" cy="35" r="3"/><circle cx="50" cy="29" r="3"/><circle cx="69" cy="35" r="3"/>'
)


def piece_picture(piece: Piece, size: int, outlined: bool = False) -> Surface:
    """`outlined` makes the black piece visible on a dark background."""
    return art.sprite(_shapes(piece, outlined), size)


@cache
def _shapes(piece: Piece, outlined: bool) -> str:
    finish = FINISHES[piece.side]
    rim, rim_width = (colours.FIXED.MUTED, 4) if outlined else (finish.edge, 1.5)
    groove = f'cx="50" cy="47" fill="none" stroke="{finish.groove}" stroke-width="2"'
    if piece.is_king:
        face = f'<circle cx="50" cy="47" r="35" fill="none" stroke="{finish.crown}" stroke-width="2.5"/>'
        face += f'<g fill="{finish.crown}" transform="translate(0 2)">{CROWN}</g>'
    else:
        face = f'<circle r="33" {groove}/><circle r="21" {groove}/>'
    return (
        '<linearGradient id="top" gradientUnits="userSpaceOnUse" x1="30" y1="5" x2="70" y2="90">'
        f'<stop offset="0" stop-color="{finish.lit}"/><stop offset="1" stop-color="{finish.shaded}"/>'
        '</linearGradient><circle cx="50" cy="53" r="47" fill="#000" fill-opacity="0.22"/>'
        f'<circle cx="50" cy="52" r="45.5" fill="{rim}"/>'
        f'<circle cx="50" cy="47" r="45" fill="url(#top)" stroke="{rim}" stroke-width="{rim_width}"/>'
        f"{face}"
    )


def mini_piece(piece: Piece | None, size: int) -> Surface:
    """A plain disc, with a diamond for a king; or a cross, for a piece just taken."""
    if piece is None:
        return art.sprite(
            f'<path d="M18 18L82 82M82 18L18 82" stroke="{colours.FIXED.YELLOW}" stroke-width="18"/>', size
        )
    finish = FINISHES[piece.side]
    disc = f'<circle cx="50" cy="50" r="46" fill="{(finish.edge, finish.lit)[piece.side]}"/>'
    diamond = f'<path d="M50 17L83 50L50 83L17 50Z" fill="{finish.crown}"/>'
    return art.sprite(disc + diamond if piece.is_king else disc, size)
