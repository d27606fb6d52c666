"""The sound searches in tests/samples/students, and the faulty ones that are made from them."""

import shutil
import tomllib
from dataclasses import dataclass
from pathlib import Path

STUDENTS = Path(__file__).parents[3] / "samples" / "students"
SOUND = sorted(
    str(path.relative_to(STUDENTS).as_posix()) for path in STUDENTS.glob("*/*.py") if path.stem != "grid"
)


@dataclass(frozen=True)
class Edit:
    kind: str
    file: str
    old: str
    new: str
    line: str = ""
    edits: str = ""

    def __str__(self):
        return f"{self.file}: {self.kind}"

    def write(self, folder):
        """The faulty file, and the name and the text of the line that should be blamed."""
        shutil.copytree((STUDENTS / self.file).parent, folder, dirs_exist_ok=True)
        edited = folder / Path(self.edits or self.file).name
        before, found, after = edited.read_text(encoding="utf-8").partition(self.old)
        assert found, self
        text = before + self.new + after
        edited.write_text(text, encoding="utf-8")
        lines, first = [line.strip() for line in text.splitlines()], before.count("\n")
        numbers = [number for number, line in enumerate(lines) if self.line and line == self.line] or [first]
        return folder / Path(self.file).name, (
            edited.name,
            min(numbers, key=lambda n: (abs(n - first), -n)) + 1,
        )


FAULTS = [
    Edit(**each) for each in tomllib.loads((STUDENTS / "faults.toml").read_text(encoding="utf-8"))["fault"]
]
