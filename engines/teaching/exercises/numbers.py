"""Numbers, payoffs and counts, as students write them and as solutions show them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import inf, isinf
from unicodedata import normalize

from engines.inspection.score import Bound

SIGNS = {"≤": Bound.UPPER, "≥": Bound.LOWER}
WRITTEN = re.compile(r"([≤≥=])?([+-]?)(?:(∞)|(\d{1,9}\.?\d{0,18}|\.\d{1,18})(?:/(\d{1,9}))?)")
MIXED_NUMBER = re.compile(r"(\d{1,9}) (\d{1,9})/(\d{1,9})$")
SAME = 1e-9  # sums of probabilities carry rounding errors


@dataclass(frozen=True)
class Written:
    """A value as a student wrote it."""

    number: float
    bound: Bound = Bound.EXACT  # EXACT if it has no sign, which claims nothing
    decimals: int = 0

    def means(self, value: float) -> bool:
        """Whether it stands for this value. It may be rounded, to two decimals or more."""
        rounding = 0.5 * 10**-self.decimals if self.decimals >= 2 else 0
        return self.number == value or abs(self.number - value) <= rounding + SAME


def is_same(one: float, other: float) -> bool:
    return one == other or abs(one - other) <= SAME


def in_plain_signs(text: str) -> str:
    """In lower case, with one way of writing each of minus, ∞, ≤, ≥ and ≠."""
    text = normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", text)).lower()
    for others, sign in (
        ("[−–—‐]", "-"),
        ("⁄", "/"),
        (r"inf(inity)?|oo", "∞"),
        (r"<\s*=|=<|[⩽≦]", "≤"),
        (r">\s*=|=>|[⩾≧]", "≥"),
        ("!=|<>", "≠"),
    ):
        text = re.sub(others, sign, text)
    return text.strip()


def read_value(text: str) -> Written | None:
    """Reads 3, +3, −3, 3.5, 3,5, 7/2, 3 1/2, inf, ≤ 3 and <=3. None if it is no number."""
    tidy = re.sub(r"(?<!\d)\s+|\s+(?!\d)", "", in_plain_signs(text)).replace(",", ".")
    tidy = MIXED_NUMBER.sub(lambda part: f"{int(part[1]) * int(part[3]) + int(part[2])}/{part[3]}", tidy)
    found = WRITTEN.fullmatch(tidy)
    if not found or int(found[5] or 1) == 0:
        return None
    bound, sign, infinity, digits, divisor = found.groups()
    size = inf if infinity else float(digits) / int(divisor or 1)
    decimals = 0 if infinity or divisor else len(digits.partition(".")[2])
    return Written(-size if sign == "-" else size, SIGNS.get(bound, Bound.EXACT), decimals)


def read_values(text: str, count: int) -> list[Written] | None:
    """Reads <3, 8>, (3; 8), 3 8 and 3,8. With another separator present, a comma is a decimal point."""
    inside = in_plain_signs(text).strip("<>()[]{}⟨⟩,; ")
    for separator in (r"[;|]", r",\s+", r"\s+", r","):
        values = [value for part in re.split(separator, inside) if (value := read_value(part))]
        if len(values) == count == len(re.split(separator, inside)):
            return values
    return None


def read_counts(text: str) -> tuple[Written, Written] | None:
    """Wins and visits, from 6/11, 6,5 / 11, 6 of 11 or won 6 of 11."""
    found = re.fullmatch(r"(?:won)?(.+)(?:/|of)([\d\s]+)", in_plain_signs(text))
    wins, visits = map(read_value, found.groups()) if found else (None, None)
    return (wins, visits) if wins and visits else None


def read_turn(text: str) -> int | None:
    """A place in an order, from 1, 1. or 1st."""
    found = re.fullmatch(r"#?\s*(\d{1,3})(\.|st|nd|rd|th)?", in_plain_signs(text))
    return int(found[1]) if found else None


def number(value: float) -> str:
    """A value as a solution shows it: 1/3 in place of 0.333…, if a simple fraction fits."""
    if isinf(value):
        return "∞" if value > 0 else "−∞"
    fraction = Fraction(value).limit_denominator(1000)
    is_endless = abs(round(value, 6) - value) > SAME
    text = str(fraction) if is_endless and abs(fraction - value) <= SAME else f"{round(value, 9) + 0.0:.13g}"
    return text.replace("-", "−")


def payoffs_text(payoffs: Iterable[float]) -> str:
    return ", ".join(map(number, payoffs))


def counts_text(wins: float, visits: int) -> str:
    return f"{round(wins, 3):.12g}/{visits}"
