"""ASCII for the signs that Plyscope prints. On Windows, a pipe's or a file's encoding lacks most of them."""

import codecs
import io
import unicodedata

STAND_INS = {
    "−": "-", "–": "-", "—": "--", "×": "x", "±": "+/-", "½": "1/2", "√": "sqrt", "∞": "inf",
    "≤": "<=", "≥": ">=", "α": "alpha", "β": "beta", "→": "->", "←": "<-", "…": "...", "·": ".",
    "ε": "epsilon",
    "“": '"', "”": '"', "‘": "'", "’": "'", "▲": "^", "▼": "v", "●": "*", "○": "o",
    "≠": "!=", "∈": "in", "∅": "none", "∪": "or", "∨": "or", "∧": "and",
}  # fmt: skip
ERROR_HANDLER = "plyscope_stand_ins"


def use_stand_ins(stream: object) -> None:
    """Have a standard stream write a stand-in for each character that its encoding lacks."""
    if isinstance(stream, io.TextIOWrapper):
        codecs.register_error(ERROR_HANDLER, _replace)
        stream.reconfigure(errors=ERROR_HANDLER)


def _replace(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def _stand_in(character: str) -> str:
    """Other letters are spelled as Python would, so that two names in another alphabet still differ."""
    if unicodedata.category(character) == "Cs":  # a byte of a file's name that is not text at all
        return "?"
    return STAND_INS.get(character) or character.encode("ascii", "backslashreplace").decode()
