"""Questions about one step of a depth-first search: a value, α, a cut, or which move comes first."""

from statistics import mean

from engines.algorithms.base import Search
from engines.algorithms.depth_first.explanations.cuts import limit_reached
from engines.algorithms.depth_first.statistics import score_of, stats_of, window_of
from engines.inspection.score import plain_number
from engines.inspection.snapshot import Node, Path, Status
from engines.inspection.words import chooser_at, count_of, listed, odds, role_of, spoken_node
from gameui.controller.lessons.question import (
    Choice,
    Question,
    View,
    capitalised,
    first_step,
    node_at,
    path_of,
    snapshot_at,
)


def which_value(moves: str, search: Search) -> Question:
    """Asked when the children of the node that `moves` lead to are finished."""
    path = path_of(search, moves)
    step = _step_that_finishes(search, path)
    node = node_at(search, step, path)
    is_chance = role_of(search, node) == "chance"
    choices, explanation = _means(node) if is_chance else _best_of_children(search, node)
    return Question(
        "Which value goes at the question mark?",
        tuple(choices[value] for value in sorted(choices)),
        _value(node),
        explanation,
        View(search, step - 1, path, hides_subject=True),
        View(search, step, path),
        marked=path,
    )


def _best_of_children(search: Search, node: Node) -> tuple[dict[float, Choice], str]:
    best, takes = _best_child(node), _what_it_takes(search, node)
    choices = {
        score_of(child).card: Choice(
            _value(child),
            _why_not_child(search, node, child),
            child.path if _is_unique(node, child) else None,
        )
        for child in node.children
    }
    explanation = f"{takes}: of {listed(map(_value, node.children))}, that is {_value(best)}."
    if _value(node) != _value(best):
        choices[score_of(best).card] = Choice(
            _value(best),
            f"{_value(best)} is the score one ply further down. From here the end is further off.",
        )
        choices[score_of(node).card] = Choice(_value(node), "")
        explanation += f" One ply further from the end, it becomes {_value(node)}."
    return choices, explanation


def _is_unique(node: Node, child: Node) -> bool:
    return sum(_value(each) == _value(child) for each in node.children) == 1


def _why_not_child(search: Search, node: Node, child: Node) -> str:
    is_max = role_of(search, node) == "MAX"
    sign = 1 if is_max else -1
    better = sum(sign * score_of(each).value > sign * score_of(child).value for each in node.children)
    return (
        f"The value of {spoken_node(child)} is {_value(child)}. But {chooser_at(search, node)} chooses "
        f"here, and has {count_of(better, 'move')} with a {'higher' if is_max else 'lower'} value."
    )


def _means(node: Node) -> tuple[dict[float, Choice], str]:
    values = [score_of(child).card for child in node.children]
    chances = [odds(child.probability or 0) for child in node.children]
    choices = {
        value: Choice(
            plain_number(value),
            f"Nobody chooses here. {plain_number(value)} comes up with a probability of only {chance}.",
        )
        for value, chance in zip(values, chances, strict=True)
    }
    choices[mean(values)] = Choice(
        plain_number(mean(values)),
        f"That is the plain mean of {listed(map(plain_number, values))}. But they are not equally likely: "
        f"their probabilities are {listed(chances)}.",
    )
    choices[score_of(node).card] = Choice(_value(node), "")
    terms = (f"{chance} × {plain_number(value)}" for value, chance in zip(values, chances, strict=True))
    return choices, f"{' + '.join(terms)} = {_value(node)}."


def which_move(search: Search) -> Question:
    root = node_at(search, search.steps)
    best = _best_child(root)
    return Question(
        f"Which move does {chooser_at(search, root)} play?",
        tuple(Choice(each.name, _why_not_child(search, root, each), each.path) for each in root.children),
        best.name,
        f"{_what_it_takes(search, root)}: {best.name}, with {_value(best)}.",
        View(search, search.steps - 1, hides_subject=True),
        View(search, search.steps),
        marked=(),
    )


def which_alpha(move: str, search: Search) -> Question:
    """At the root, once the search of this move is finished."""
    path = path_of(search, move)
    step = _step_that_finishes(search, path)
    root, child = node_at(search, step), node_at(search, step, path)
    window, earlier, name = stats_of(root).window_now, window_of(child)[0], spoken_node(child)
    assert window is not None
    choices = {
        score_of(leaf).card: Choice(
            _value(leaf), f"MAX cannot count on {_value(leaf)}: at {name} it is MIN that chooses."
        )
        for leaf in child.children
    }
    choices[earlier.card] = Choice(
        earlier.text(), f"α was {earlier.text()} before {name} was searched. Now MAX has a move to count on."
    )
    return Question(
        f"{capitalised(name)} is finished. What is α at the root now?",
        tuple(choices[value] for value in sorted(choices)),
        window[0].text(),
        f"By going to {name}, MAX is sure of {_value(child)}. So α rises from {earlier.text()} to "
        f"{window[0].text()}.",
        View(search, step, hides_subject=True),
        View(search, step),
        marked=(),
    )


def will_it_be_cut(moves: str, search: Search) -> Question:
    """`moves` lead to a leaf. It is asked when the leaf before that one has been read."""
    path = path_of(search, moves)
    siblings = [each.path for each in node_at(search, search.steps, path[:-1]).children]
    step = _step_that_finishes(search, siblings[siblings.index(path) - 1])
    node, is_cut = node_at(search, step, path[:-1]), node_at(search, step + 1, path).status is Status.PRUNED
    role, name = role_of(search, node), spoken_node(node)
    other, letter, reach = ("MIN", "β", "at least") if role == "MAX" else ("MAX", "α", "at most")
    limit, found = window_of(node)[role == "MAX"].text(), plain_number(score_of(node).card)
    facts = (
        f"{capitalised(name)} is worth {reach} {found}, and {other} is already sure of {letter} = {limit}."
    )
    if is_cut:
        why_not = f"{facts} Would {other} ever let the game come here, whatever that leaf holds?"
        explanation = f"{facts} So {other} will avoid {name}, and the rest of it is cut. "
        explanation += _where_limit_came_from(search, step + 1, node.path)
    else:
        why_not = f"{facts} For {other}, {found} would be better than {limit}, so {name} may still matter."
        explanation = f"{facts} {capitalised(name)} may still be {other}'s best, so the search reads on."
    return Question(
        "Will the branch with the question mark be cut?",
        (Choice("Yes, it is cut", why_not), Choice("No, it is read", why_not)),
        "Yes, it is cut" if is_cut else "No, it is read",
        explanation,
        View(search, step),
        View(search, step + 1),
        marked=path,
    )


def _where_limit_came_from(search: Search, step: int, path: Path) -> str:
    snapshot = snapshot_at(search, step, path)
    limit = limit_reached(search, snapshot, snapshot.root.nearest(path))
    levels = count_of(len(path) - len(limit.setter.path), "level")
    return f"That {limit.name} was set at {spoken_node(limit.setter)}, {levels} up."


def first_move_tried(depth: int, search: Search) -> Question:
    """Asked when the depth before this one is finished."""
    step = search.finished.depths[depth - 2].last_step
    root, now = node_at(search, step), snapshot_at(search, step + 2).now  # the step between enters the root
    assert now is not None
    first = root.nearest(now.path)
    choices = (
        Choice(
            each.name,
            f"At depth {depth - 1}, {spoken_node(each)} scored {score_of(each).text()}. Another did better.",
            each.path,
        )
        for each in root.children
    )
    return Question(
        f"Depth {depth - 1} has just ended. Which move will depth {depth} try first?",
        tuple(sorted(choices, key=lambda choice: choice.label)),
        first.name,
        f"{capitalised(spoken_node(first))} scored {score_of(first).text()} at depth {depth - 1}, "
        f"so depth {depth} begins with it.",
        View(search, step, hides_subject=True),
        View(search, step + 2),
    )


def _step_that_finishes(search: Search, path: Path) -> int:
    return first_step(search, path, lambda node: node.is_finished)


def _best_child(node: Node) -> Node:
    return next(child for child in node.children if child.path[-1] == node.best_visit)


def _what_it_takes(search: Search, node: Node) -> str:
    return f"{chooser_at(search, node)} takes the {'highest' if role_of(search, node) == 'MAX' else 'lowest'}"


def _value(node: Node) -> str:
    return score_of(node).text()
