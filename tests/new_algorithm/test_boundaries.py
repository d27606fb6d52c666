"""Code outside engines/algorithms reaches an algorithm only through the interface and the registry."""

import ast
import re

from tests.engines.helpers import PROJECT

ALGORITHMS = PROJECT / "engines" / "algorithms"
FOLDERS = {path.parent.name for path in ALGORITHMS.glob("*/algorithm.py")}
# These features are about one algorithm. Each path, or all that is under it, may import that folder.
ALLOWED = {
    "depth_first": (
        "engines/teaching/exercises/",
        "engines/teaching/review/",
        "gameui/controller/lessons/",
        "engines/teaching/textbook/orders.py",
        "gameui/desktop/textbook/search_page.py",
        "gameui/terminal/uci/",
    ),
    "mcts": (
        "engines/teaching/exercises/",
        "gameui/controller/lessons/",
        "gameui/terminal/commands/exercise.py",
    ),
    "puct": (
        "engines/teaching/learning/",
        "gameui/controller/learning/",
        "gameui/controller/lessons/",
        "gameui/terminal/commands/learn.py",
    ),
    "solver": (
        "engines/teaching/review/",
        "engines/teaching/truth.py",
        "gameui/controller/truth_switch.py",
        "gameui/controller/solve_task.py",
    ),
    "trained": (
        "gameui/controller/lab/training.py",
        "gameui/desktop/dialogs/training.py",
        "gameui/terminal/commands/train.py",
    ),
}


def folders_imported(source):
    """Wherever the import stands: at the top, in a function, or under TYPE_CHECKING."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return {match[1] for name in names if (match := re.match(r"engines\.algorithms\.(\w+)", name))} & FOLDERS


def test_every_form_of_import_is_seen():
    source = (
        "import engines.algorithms.mcts.tree\n"
        "def later():\n"
        "    from engines.algorithms import trained, registry\n"
        "    from engines.algorithms.depth_first.path import MAX_PLY\n"
    )
    assert folders_imported(source) == {"mcts", "trained", "depth_first"}


def test_only_the_listed_features_import_an_algorithms_folder():
    paths = [
        *PROJECT.glob("engines/**/*.py"),
        *PROJECT.glob("gameui/**/*.py"),
        *PROJECT.glob("examples/*.py"),
    ]
    imports = {
        (path.relative_to(PROJECT).as_posix(), folder)
        for path in paths
        if not path.is_relative_to(ALGORITHMS)
        for folder in folders_imported(path.read_text(encoding="utf-8"))
    }
    assert [(path, folder) for path, folder in imports if not path.startswith(ALLOWED.get(folder, ()))] == []
    allowances = [(start, folder) for folder, starts in ALLOWED.items() for start in starts]
    unused = [
        start
        for start, allowed in allowances
        if not any(path.startswith(start) and folder == allowed for path, folder in imports)
    ]
    assert unused == []


def test_of_the_shared_modules_only_the_registry_names_a_folder():
    naming = [
        path.name for path in ALGORITHMS.glob("*.py") if folders_imported(path.read_text(encoding="utf-8"))
    ]
    assert set(naming) - {"perft.py"} == {"registry.py"}  # perft is no player, but walks a depth-first path
