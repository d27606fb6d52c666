"""No sound search is called faulty, and each faulty one is caught at its line."""

from pathlib import Path

import pytest

from engines.teaching.diagnosis.checking import diagnose
from engines.traced.source import FileSpec
from tests.engines.teaching.diagnosis.corpus import FAULTS, SOUND, STUDENTS, Edit

# `python -m benchmarks diagnose --corpus` runs the same files with the effort that users get.
QUICK, ENOUGH_FOR_A_FAULT = 0.06, 0.2
REMARKS = {
    "cs50/plain.py": ["It never prunes.", "It has no preference for a quicker win"],
    "cs50/shortcuts.py": ["The root forgets α"],
    "one_board/two_loops.py": ["only the inner loop"],
}
# These do little harm in small positions, so they are easy to miss or to misname.
QUIET_FAULTS = [
    Edit("results backed up for the wrong side", "mcts/uct.py", "(node.just_moved)", "(3 - root.just_moved)"),
    Edit(
        "finished game not noticed",
        "connect4/console.py",
        "if has_won(grid, YELLOW):",
        "if depth == 0:\n        return centre_lead(grid, YELLOW), -1\n    if has_won(grid, YELLOW):",
    ),
]


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_search_is_sound(name):
    found = diagnose(FileSpec(STUDENTS / name), effort=0.3 if name in REMARKS or "push" in name else QUICK)
    assert (found.verdict, found.line) == ("sound", None), found.message
    assert (found.algorithm == "mcts") == name.startswith("mcts")
    assert [part for part in REMARKS.get(name, []) if part not in " ".join(found.remarks)] == []


@pytest.mark.parametrize("fault", FAULTS + QUIET_FAULTS, ids=str)
def test_a_fault_is_named_and_placed(fault, tmp_path):
    file, place = fault.write(tmp_path)
    found = diagnose(FileSpec(file), effort=ENOUGH_FOR_A_FAULT)
    assert (found.verdict, found.kind) == ("faulty", fault.kind), found.message
    assert (Path(found.file).name, found.line) == place
