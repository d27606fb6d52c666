"""The chess pieces: python-chess's drawings, and plainer shapes for boards too small to show those."""

from functools import lru_cache
from io import BytesIO

import chess
import chess.svg
import pygame
from pygame import Surface

from engines.games.chess.board import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK
from engines.games.chess.pieces import Piece, letter_of
from gameui.render import art

SMALLEST_DRAWING = 18  # pixels
INKS = ("#ffffff", "#0b0d12")
# On a grid of ten by ten, so that their edges are sharp on a card.
SILHOUETTES = {
    PAWN: "M4 4H6V7H7V9H3V7H4ZM5 2.9A1.5 1.5 0 0 1 5 5.9A1.5 1.5 0 0 1 5 2.9Z",
    KNIGHT: "M4 1H5.5L8 3L8.5 9H3L5.2 5L2 6.3L1 5Z",
    BISHOP: "M5 0.3L7.4 4.5L6 7V8H8V9H2V8H4V7L2.6 4.5Z",
    ROOK: "M2 2H3V3H4V2H6V3H7V2H8V5H7V7H8V9H2V7H3V5H2Z",
    QUEEN: "M0.3 1.5L3.4 5L5 0.3L6.6 5L9.7 1.5L8 9H2Z",
    KING: "M4 0H6V1H7V3H6V4H9V6L8 9H2L1 6V4H4V3H3V1H4Z",
}
CHECK_GLOW = (
    '<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="50" cy="50" r="62">'
    '<stop offset="0.3" stop-color="#ff2d20"/><stop offset="1" stop-color="#ff2d20" stop-opacity="0"/>'
    '</radialGradient><rect width="100" height="100" fill="url(#glow)"/>'
)


@lru_cache(maxsize=128)
def picture_of(piece: Piece, size: int) -> Surface:
    if size < SMALLEST_DRAWING:
        side, kind = piece
        return art.sprite(f'<path d="{SILHOUETTES[kind]}" fill="{INKS[side]}"/>', size, box=(10, 10))
    svg = chess.svg.piece(chess.Piece.from_symbol(letter_of(piece)), size)
    return pygame.image.load(BytesIO(svg.encode()), "piece.svg").convert_alpha()
