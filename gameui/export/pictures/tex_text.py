"""Any text as LaTeX source that prints it as it is, with no font or package beyond the most basic."""

import unicodedata

import pygame

from gameui.render import fonts
from gameui.showable import showable

# These are commands to TeX, or are missing from its usual fonts. Its typewriter font has them all.
IN_TYPEWRITER = '\\{}_^~|"$'
WRITTEN = {
    **{sign: rf"\texttt{{\char{ord(sign)}}}" for sign in IN_TYPEWRITER},
    **{sign: f"\\{sign}" for sign in "%&#"},
    **{sign: f"{{{sign}}}" for sign in "[]-`'*"},  # in braces they join no ligature and open no option
    **{
        "<": "$<$",
        ">": "$>$",
        "−": "$-$",
        "×": r"$\times$",
        "·": r"$\cdot$",
        "…": r"\dots{}",
        "≈": r"$\approx$",
    },
    **{"α": r"$\alpha$", "β": r"$\beta$", "∞": r"$\infty$", "≤": r"$\le$", "≥": r"$\ge$", "→": r"$\to$"},
    **{"“": "{``}", "”": "{''}", "‘": "{`}", "’": "{'}", "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}"},
}
ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
# In pixels: the size that a letter is drawn at, and what counts as TeX's em, whose letters are smaller.
DRAWN_AT, EM = 128, 142

# The letter is a one-bit picture, over an invisible x that PDF readers copy as the letter itself.
DRAWN_LETTER = r"""% Letters that pdflatex has no font for. Copy these lines along with the picture.
\ifdefined\pdftexversion
\makeatletter
\newcommand\copiedas[2]{\leavevmode\pdfliteral page{/Span<</ActualText<FEFF#1>>>BDC}#2\pdfliteral page{EMC}}
\newcommand\drawnletter[4]{\leavevmode\hbox to#2em{%
  \pdfliteral{q \f@size\space0 0 \f@size\space0 0 cm #3 cm BI #4> EI Q}%
  \copiedas{#1}{\pdfliteral page{3 Tr}\hss x\hss\pdfliteral page{0 Tr}}}}
\makeatother"""


class TexText:
    """It remembers the letters that need a definition in the preamble."""

    def __init__(self) -> None:
        self._definitions: dict[str, str] = {}

    def __call__(self, text: str) -> str:
        return "".join(map(self._written, unicodedata.normalize("NFC", showable(text))))

    def preamble(self) -> list[str]:
        definitions = sorted(filter(None, self._definitions.values()))
        return [DRAWN_LETTER, *definitions, r"\fi"] if definitions else []

    def _written(self, character: str) -> str:
        if character.isascii() or character in WRITTEN:
            return WRITTEN.get(character, character)
        letter, *marks = list(unicodedata.normalize("NFD", character))
        if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in ACCENTS:
            letter = r"\i" if letter == "i" else letter  # without its dot
            return f"\\{ACCENTS[marks[0]]}{{{letter}}}"
        if character not in self._definitions:
            self._definitions[character] = _definition(character)
        return character


def _definition(character: str) -> str:
    """A letter that no font on this computer has is printed as its number."""
    code, face = f"{ord(character):04X}", fonts.face_with(character)
    metrics = face.get_metrics(character, size=DRAWN_AT)[0] if face else None
    text = character.encode("utf-16-be").hex().upper()
    if not (face and metrics):
        return rf"\DeclareUnicodeCharacter{{{code}}}{{\copiedas{{{text}}}{{\fbox{{\tiny {code}}}}}}}"
    picture, bounds = face.render(character, "black", size=DRAWN_AT)
    width, height = picture.size
    if not (width and height):
        return rf"\DeclareUnicodeCharacter{{{code}}}{{\ }}"
    ink = pygame.mask.from_surface(picture)
    rows = ("".join(str(1 - ink.get_at((x, y))) for x in range(width)) for y in range(height))
    digits = -(-width // 8) * 2
    data = "\n".join(f"{int(row.ljust(digits * 4, '1'), 2):0{digits}X}" for row in rows)
    place = " ".join(f"{each / EM:.3f}" for each in (width, 0, 0, height, bounds.x, bounds.y - height))
    image = f"/IM true /W {width} /H {height} /F /AHx ID\n{data}"
    letter = rf"\drawnletter{{{text}}}{{{metrics[4] / EM:.3f}}}{{{place}}}{{{image}}}"
    return rf"\DeclareUnicodeCharacter{{{code}}}{{{letter}}}"
