"""What a diagnosis says, as plain data."""

from dataclasses import dataclass, field
from math import isinf
from typing import Any, Literal

Verdict = Literal["sound", "faulty", "unfinished", "unknown"]


@dataclass
class Diagnosis:
    verdict: Verdict
    message: str  # the fault, or the reason for any other verdict
    algorithm: str | None = None  # "minimax", "alphabeta" or "mcts"
    game: str | None = None
    call: str = ""  # the expression that started the search
    positions: int = 0  # how many were tried
    remarks: list[str] = field(default_factory=list)
    output: str = ""  # the start of what the file printed

    # The rest is for a fault. An unfinished file has a line too.
    kind: str | None = None  # a few words, such as "return inside the loop"
    position: str | None = None  # as `--position` reads it
    path: list[str] | None = None  # the moves from there to the node at fault
    consequence: str = ""  # what the fault did to the choice of move
    file: str | None = None
    line: int | None = None
    function: str | None = None
    code: str | None = None  # the text of that line
    seed: int = 0  # with which the search goes wrong in that position

    # For the window.
    visits: list[tuple[int, int]] = field(default_factory=list)  # `path` as (move, number of the visit)
    trace: list[tuple[str, Any]] = field(default_factory=list, repr=False)  # see `Trace.as_messages`

    def as_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("visits", "trace")}


@dataclass(frozen=True)
class Fault:
    kind: str
    message: str
    file: str
    line: int
    node: int = 0  # in the trace that shows it


def number(value: float) -> str:
    if isinf(value):
        return "∞" if value > 0 else "−∞"
    return (f"{int(value):,}" if value == int(value) else f"{value:.6g}").replace("-", "−")
