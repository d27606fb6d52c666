"""The numbers that are typed in the lab."""

import re
from dataclasses import dataclass

from engines.errors import InputError, quoted


@dataclass(frozen=True)
class Field:
    """A whole number that is typed."""

    label: str
    lowest: int
    highest: int

    def read(self, text: str) -> int:
        digits = re.sub(r"(?<=\d)[,_'\s](?=\d{3}\b)", "", text.strip())
        if not re.fullmatch(r"\+?\d{1,20}", digits) or not self.lowest <= int(digits) <= self.highest:
            wanted = f"a whole number from {self.lowest} to {self.highest:,}"
            raise InputError(f"{self.label} must be {wanted}, not {quoted(text)}")
        return int(digits)


SEED = Field("Seed", 0, 2**63 - 1)
