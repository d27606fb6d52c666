import re
import shlex
import subprocess
import sys
from html import unescape
from itertools import combinations
from xml.etree import ElementTree

import pytest

from engines.teaching.exercises.registry import KINDS, exercise_for, seeded_spec
from engines.teaching.exercises.spec import ExerciseSpec
from gameui.export.exercises.sheet import HEIGHT, WIDTH
from gameui.layout.exercises.places import Box, ExerciseLayout
from tests.engines.helpers import PROJECT


def pages(folder):
    return {file.name: file.read_text(encoding="utf-8") for file in sorted(folder.iterdir())}


def marks_on(page):
    """The values that are filled in, and how many edges are crossed out."""
    tree = ElementTree.fromstring(re.search("<svg.*</svg>", page, re.DOTALL)[0])
    values = [text.text for text in tree.iter("text") if text.get("font-weight")]
    return sorted(values), len(tree.findall("polyline[@class='cut']")) // 2


def test_the_solved_sheet_has_the_solution_and_the_blank_one_none_of_it(plyscope, tmp_path):
    result = plyscope("exercise --seed 7 --equality KEEP --fail hard --out", tmp_path / "new" / "folder")
    written = pages(tmp_path / "new" / "folder")
    blank, solved = written.values()
    solution = exercise_for(ExerciseSpec(7, equality="keep", fail="hard")).solution
    assert marks_on(blank) == ([], 0)
    assert marks_on(solved) == (sorted(solution.texts.values()), len(solution.marks))
    assert ["Step by step" in page for page in (blank, solved)] == [False, True]
    for name, page in written.items():
        assert name in result.out
        assert all(each in page for each in ("seed 7", "a tie does not prune", "Fail-hard", "left to right"))
        assert not re.search("src=|href=|<script", page)


@pytest.mark.parametrize(
    "flags",
    [
        "--depth 5 --fail hard",
        "--algorithm Expectiminimax",
        "--branching 6",
        "--kind mcts --c 0,5",
        "--kind depth-limit --pruning on --limit 1 --window off",
        "--shape irregular",
    ],
)
def test_the_command_on_a_sheet_makes_that_sheet(plyscope, tmp_path, monkeypatch, flags):
    monkeypatch.chdir(tmp_path)
    plyscope(f"exercise {flags} -n 2 --out first")
    first = pages(tmp_path / "first")
    assert len(first) == 4
    for command in {unescape(re.search("<code>plyscope (.*)</code>", page)[1]) for page in first.values()}:
        plyscope(command)
    assert pages(tmp_path / "sheets") == first


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--depth 4 --branching 4", "256 leaves, and at most 81"),
        ("--depth 6", "from 1 to 5"),
        ("--count 0", "from 1 to 500"),
        ("--algorithm minmax", "did you mean minimax"),
        ("--algorithm minimax --fail hard", "minimax prunes nothing"),
        ("--kind depthlimit --fail hard", "needs --pruning on"),
        ("--kind mcts --goal least", "a setting of bestorder"),
        ("--kind ordering --depth 1", "a depth of 2 or more"),
        ("--position [1,2] --seed 3", "for generated trees"),
        ("--position [1,2] --depth 1", "--limit"),
        ("--position [1,2] --kind maxn", "needs a tree with a payoff"),
        ("--position [1,[2", "at character"),
    ],
)
def test_bad_requests_are_refused_and_write_nothing(plyscope, tmp_path, flags, cause):
    assert cause in plyscope(f"exercise {flags} --out", tmp_path / "sheets").complaint
    assert not list(tmp_path.iterdir())


def test_a_folder_that_cannot_be_written_is_named(plyscope, tmp_path):
    (tmp_path / "file").touch()
    assert "it is a file, not a folder" in plyscope("exercise --out", tmp_path / "file").complaint
    assert "cannot write to" in plyscope("exercise --out", tmp_path / "file" / "below").complaint


def test_sheets_need_neither_pygame_nor_numba(tmp_path):
    code = (
        "import sys; from gameui.launch import main; status = main(sys.argv[1:]);"
        "sys.exit(status or 'pygame' in sys.modules or 'numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, "exercise", "--out", tmp_path], cwd=PROJECT, check=True)


def test_a_name_stays_text(plyscope, tmp_path):
    plyscope("exercise --out", tmp_path, "--position", '["<b>&": [1, 2], 3]')
    blank, solved = pages(tmp_path).values()
    assert "<b>&" not in blank + solved
    assert "&lt;b&gt;&amp;" in blank
    assert marks_on(blank) == ([], 0)


def test_the_teachers_page_has_a_worked_question_of_each_kind(plyscope, tmp_path, monkeypatch):
    """Each command is run, and the answer that follows it must be the one on its solved sheet."""
    text, kinds = (PROJECT / "docs/teaching.md").read_text(encoding="utf-8"), set()
    for index, (command, answer) in enumerate(
        re.findall(r"^plyscope exercise (.*)\n```\n\n> (.*)", text, re.M)
    ):
        (tmp_path / str(index)).mkdir()
        monkeypatch.chdir(tmp_path / str(index))
        assert plyscope("exercise", *shlex.split(command)).status == 0
        (blank, _), (_, solved) = pages(tmp_path / str(index) / "sheets").items()
        assert f"<b>{answer}</b>" in unescape(solved)
        kinds.add(blank.partition("-")[0])
    assert kinds == set(KINDS)


@pytest.mark.parametrize("kind", KINDS)
def test_large_and_small_trees_stay_on_the_page_without_overlaps(kind):
    for size in (
        {"depth": 2, "branching": 2},
        {"depth": 4},
        {"branching": 4},
        {"depth": 5, "shape": "irregular"},
    ):
        if KINDS[kind].leaves_in(spec := seeded_spec(kind, 1, **size)) <= KINDS[kind].most_leaves:
            layout = ExerciseLayout(exercise_for(spec), Box(WIDTH / 2, 0, WIDTH, HEIGHT))
            boxes = [*(place.shape for place in layout.places.values()), *layout.blanks.values()]
            for box in boxes:
                assert box.width / 2 <= box.x <= WIDTH - box.width / 2
                assert -1e-6 <= box.top < box.bottom <= HEIGHT + 1e-6
            for one, other in combinations(boxes, 2):
                beside = abs(one.x - other.x) >= (one.width + other.width) / 2
                assert beside or one.bottom <= other.top or other.bottom <= one.top


def test_round_brackets_that_may_mean_payoffs_get_their_notice(plyscope, tmp_path):
    outcome = plyscope("exercise --position [(3,8),(2,9)] --out", tmp_path)
    assert outcome.status == 0 and "<3, 8>" in outcome.err
