"""The starter kit, as a student gets it and as one hands it in."""

import json
from textwrap import dedent, indent

import pytest

from tests.engines.helpers import PROJECT

KIT = PROJECT / "examples" / "homework.py"
SOLUTIONS = {
    "minimax": """
        if depth == 0 or game.winner(state) is not None:
            return score(game, state), None
        is_max = game.to_move(state) == 0
        best, best_move = (-math.inf if is_max else math.inf), None
        for move in game.moves(state):
            value, _ = minimax(game, game.play(state, move), depth - 1)
            if (value > best) if is_max else (value < best):
                best, best_move = value, move
        return best, best_move
    """,
    "alphabeta": """
        if depth == 0 or game.winner(state) is not None:
            return score(game, state), None
        is_max = game.to_move(state) == 0
        best, best_move = (-math.inf if is_max else math.inf), None
        for move in game.moves(state):
            value, _ = alphabeta(game, game.play(state, move), depth - 1, alpha, beta)
            if (value > best) if is_max else (value < best):
                best, best_move = value, move
            alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
            if alpha >= beta:
                break
        return best, best_move
    """,
    "mcts": """
        node = root
        while not node.untried and node.children:
            log = math.log(node.visits)
            node = max(node.children, key=lambda c: c.wins / c.visits + math.sqrt(2 * log / c.visits))
        if node.untried:
            move = node.untried.pop()
            node.children.append(Node(game, game.play(node.state, move), node, move))
            node = node.children[-1]
        end = node.state
        while game.winner(end) is None:
            end = game.play(end, random.choice(game.moves(end)))
        winner = game.winner(end)
        while node:
            node.visits += 1
            node.wins += 0.5 if winner == DRAW else winner == node.mover
            node = node.parent
    """,
}


def handed_in(folder, algorithm, mistake=("", "")):
    """With that function filled in, and its line in `choose` the only one that is not a comment."""
    text, body = KIT.read_text(encoding="utf-8"), dedent(SOLUTIONS[algorithm]).strip().replace(*mistake)
    blank = next(line for line in text.splitlines() if f'"fill in {algorithm}"' in line)
    text = text.replace(blank, indent(body, blank[: blank.index("raise")]))
    text = text.replace("return minimax(", "# return minimax(").replace(
        f"# return {algorithm}(", f"return {algorithm}("
    )
    (path := folder / f"{algorithm}.py").write_text(text, encoding="utf-8")
    return path


def diagnosis(plyscope, path):
    outcome = plyscope("diagnose --game tictactoe --json", path)
    return outcome.status, json.loads(outcome.out)


def test_as_it_comes_it_is_unfinished(plyscope):
    status, report = diagnosis(plyscope, KIT)
    assert (status, report["verdict"]) == (3, "unfinished")
    assert "fill in minimax" in plyscope("analyse tictactoe -p", KIT).complaint


@pytest.mark.parametrize("algorithm", SOLUTIONS)
def test_filled_in_it_is_sound_and_its_tree_is_seen(plyscope, tmp_path, algorithm):
    path = handed_in(tmp_path, algorithm)
    (report,) = plyscope("analyse tictactoe --position XX./O../O.. --json -p", path).reports
    assert report["move"] == "c1" and len(report["children"]) == 5 and report["nodes"] > 6
    status, report = diagnosis(plyscope, path)
    assert (status, report["verdict"]) == (0, "sound"), report


def test_a_mistake_in_it_is_found(plyscope, tmp_path):
    path = handed_in(tmp_path, "minimax", mistake=("value < best", "value > best or best_move is None"))
    assert diagnosis(plyscope, path)[1]["verdict"] == "faulty"


def test_a_class_of_them_plays_a_tournament(plyscope, tmp_path):
    for algorithm in ("alphabeta", "mcts"):
        handed_in(tmp_path, algorithm)
    (report,) = plyscope("tournament tictactoe -n 2 --seed 1 --json", tmp_path, KIT).reports
    *filled, blank = report["standings"]
    assert [row["forfeits"] for row in filled] == [0, 0] and (blank["player"], blank["forfeits"]) == (
        KIT.name,
        4,
    )
    assert all("fill in minimax" in reason for reason in blank["forfeit_reasons"])
