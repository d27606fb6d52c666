"""The kinds of file that commands and the window write, and how each is known by its first bytes."""

import re
import zlib
from functools import partial

from engines.system.files import FileKind

# Pictures say what they are in a text chunk, which follows the header.
TREE_PICTURE_TEXT = b"Software\0Plyscope tree"
SCREENSHOT_TEXT = b"Software\0Plyscope screenshot"
FRAME_TEXT = b"Software\0Plyscope frame"
GIF_COMMENT = b"Steps of a search, exported by Plyscope"
TEX_FIRST_LINE = "% A search tree, exported by Plyscope."
PNG_HEADER = rb"\x89PNG\r\n\x1a\n\0\0\0\rIHDR.{8}\x08[\x02\x06].{7}"
UNLABELLED_CORNER = bytes.fromhex("1a1f2a")  # the dark theme's panel, in pictures written without that chunk


def _is_picture(text: bytes, header: bytes) -> bool:
    chunk = re.match(PNG_HEADER + rb".{4}(tEXt|IDAT)(.*)", header, re.DOTALL)
    if chunk is None:
        return False
    if chunk[1] == b"tEXt":
        return chunk[2].startswith(text)
    try:
        return zlib.decompressobj().decompress(chunk[2], 4)[1:] == UNLABELLED_CORNER
    except zlib.error:
        return False


SCREENSHOT = FileKind("a screenshot of Plyscope", partial(_is_picture, SCREENSHOT_TEXT))
TREE_PNG = FileKind("a tree exported as PNG", partial(_is_picture, TREE_PICTURE_TEXT))
TREE_SVG = FileKind.starting_with(
    "a tree exported as SVG", rb"<\?xml [^>]*>\s*<svg [^>]* font-family=\"Inter, 'Segoe UI', [^>]*>\s*<title>"
)
TREE_HTML = FileKind.starting_with(
    "a tree exported as HTML", rb"<!DOCTYPE html>.*?content=\"default-src 'none'; img-src data:; style-src "
)
TREE_DOT = FileKind.starting_with(
    "a tree exported as DOT", rb'digraph tree \{\s*graph \[label=[^\n]*, fontname="Helvetica", ordering=out, '
)
TREE_JSON = FileKind.starting_with("a tree exported as JSON", rb'\{\s*"format"\s*:\s*"plyscope-tree"')
TREE_TEX = FileKind.starting_with("a tree exported as LaTeX", re.escape(TEX_FIRST_LINE).encode())
STEPS_GIF = FileKind.starting_with("a search exported as GIF", b"GIF89a.{,900}" + GIF_COMMENT)
FRAME_PNG = FileKind.starting_with("an exported frame", rb"\x89PNG.{,900}tEXt" + FRAME_TEXT)
MATCH_CSV = FileKind.starting_with(
    "a table of simulated games",
    rb"game,(seat\d+,)+winner,winning_player,winning_seat,plies,ending,position,moves[\r\n]",
)
EXERCISE_SHEET = FileKind.starting_with(
    "an exercise sheet", rb"<!DOCTYPE html>.*?<title>[^<]* exercise(, seed \d+)?(: solution)?</title>"
)
