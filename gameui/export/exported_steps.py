"""What is exported step by step: a search from its first step up to one picture of it."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil

from engines.inspection.words import count_of
from gameui.export.exported_tree import ExportedTree

USUAL_FRAMES, MOST_FRAMES = 200, 1000


@dataclass(frozen=True)
class ExportedSteps:
    last: ExportedTree  # its frame has a picture if the map is wanted, and otherwise the cards to show
    most_frames: int = USUAL_FRAMES

    @property
    def is_map(self) -> bool:
        return self.last.frame.picture is not None

    @cached_property
    def numbers(self) -> list[int]:
        """The step of each frame. Too many are sampled evenly, and at the ends of trials if there are any."""
        last, stride, most = self.last.frame.snapshot.step, self.last.search.stride, self.most_frames
        if last <= most:
            return list(range(1, last + 1)) or [0]  # a rule chooses its move in no steps
        units = ceil(last / stride)
        spread = (1 + (units - 1) * index // (most - 1) for index in range(most))
        return sorted({min(unit * stride, last) for unit in spread})

    @property
    def sampling_note(self) -> str:
        """Empty if every step has a frame."""
        shown, steps = len(self.numbers), self.last.frame.snapshot.step
        return f"sampled: {shown:,} of {steps:,} steps, evenly spaced" if shown < steps else ""

    @property
    def contents(self) -> str:
        frames = count_of(len(self.numbers), "frame")
        if self.sampling_note:
            return f"{frames} ({self.sampling_note})"
        return f"{frames}, one for each step" if len(self.numbers) > 1 else frames
