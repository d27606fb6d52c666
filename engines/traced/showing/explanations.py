"""Says what the file's code did at a node, and lights the line that did it. It does not judge the code."""

from pathlib import Path
from textwrap import TextWrapper, dedent

from engines.inspection.description import Description, Listing
from engines.inspection.score import Bound
from engines.inspection.snapshot import Moment, Node, Status
from engines.inspection.words import count_of, listed, spoken
from engines.traced.showing.call_tree import CALL, CallTree
from engines.traced.showing.object_tree import MAKE, ObjectTree
from engines.traced.showing.statistics import NodeCounts, Returned, short_number
from engines.traced.showing.tree import TracedTree
from engines.traced.trace import Flag, Function

MAX_LIT_ROWS, MAX_INDENT = 4, 10
LINES_SHOWN = 9
LINE_LENGTH = 54  # characters; with more, the code would be too small to read
MAX_VALUES_LISTED = 9
MAX_ARGUMENTS = 4


def explain(tree: TracedTree, description: Description, node: Node) -> None:
    number = tree.node_at(node.path)
    if number is None or node.is_unsearched:
        description.sentences.append(_why_not_searched(tree, node))
    elif isinstance(tree, CallTree):
        _explain_call(tree, description, node, number)
    elif isinstance(stats := node.stats, NodeCounts):
        total = short_number(stats.wins)
        description.sentences.append(
            f"Its node object holds {count_of(stats.visits, 'visit')} and a total of {total}. "
            f"It was made at {_place(tree, int(tree.function[number]), int(tree.call_line[number]))}."
        )
        description.facts += [("Visits", f"{stats.visits:,}"), ("Total", total), ("Mean", stats.headline())]
    else:
        description.sentences.append("Its node object has been made, and has no visit yet.")
    if not node.path:
        description.sentences += notes_on(tree)


def narrate(tree: TracedTree, description: Description, now: Moment, step: int) -> None:
    """Put what this step does in place of what is known of its node."""
    number = tree.node_at(now.path) or 0
    if isinstance(tree, CallTree) and now.phase == CALL and number:
        caller = _place(tree, int(tree.function[tree.parent[number]]), int(tree.call_line[number]))
        arguments = listed([f"{name} = {text}" for name, text in _arguments(tree, number)] or [""])
        called = f"{_function(tree, number).name} is called" + (f" with {arguments}" if arguments else "")
        description.sentences = [f"At {caller}, {called}.", *_board_warnings(tree, number, is_finished=False)]
    elif isinstance(tree, ObjectTree) and (update := tree.update(step)):
        counts = f"{count_of(update.visits, 'visit')} and a total of {short_number(update.wins)}"
        action = "makes this node, with" if now.phase == MAKE else "gives this node"
        description.sentences = [
            f"The code at {_place(tree, update.function, update.line)} {action} {counts}."
        ]


def listing(tree: TracedTree, node: Node, now: Moment | None, step: int) -> Listing | None:
    number = tree.node_at(now.path if now else node.path)
    if number is None:  # never searched: show where its parent stopped
        number = tree.node_at(node.path[:-1]) or 0
    function, line = int(tree.function[number]), int(tree.call_line[number])
    if isinstance(tree, ObjectTree):
        if now and (update := tree.update(step)):
            function, line = update.function, update.line
    elif isinstance(tree, CallTree) and tree.left[number] <= step:
        line = int(tree.return_line[number])
    elif number:
        function = int(tree.function[tree.parent[number]])
    if function < 0:
        return None
    holder = tree.trace.functions[function]
    return lines_around(tree.trace.sources.get(holder.file, ""), holder, line)


def notes_on(tree: TracedTree) -> list[str]:
    """What must be known to read the whole tree."""
    trace, notes = tree.trace, []
    if trace.is_choice_inferred:
        notes.append("It returns only a value, so the first move with that value is played.")
    if trace.lost_calls:
        calls = count_of(trace.lost_calls, "call")
        notes.append(f"The tree leaves out {calls} whose board was not one move on from the caller's.")
    if trace.is_cut_short:
        notes.append("The search was too big to keep, so this is only its start.")
    return notes


def _explain_call(tree: CallTree, description: Description, node: Node, number: int) -> None:
    say, stats = description.sentences.append, node.stats
    assert isinstance(stats, Returned)
    function, line = int(tree.function[number]), int(tree.return_line[number])
    name = _function(tree, number).name if function >= 0 else "It"
    if not node.is_finished:
        say(f"{name} has been called here, and has not returned yet.")
    elif tree.flags[number] & Flag.UNFINISHED:
        say(f"{name} was called here, and ended in an exception.")
    elif not number:
        chosen = spoken(tree.position.after(tree.chosen or 0))
        answer = "" if tree.trace.answer == "None" else f" It returned {tree.trace.answer}."
        say(f"{tree.trace.call} chose {chosen}.{answer}")
    else:
        result = stats.headline() if stats.has_result else "no number"
        say(f"{name} returned {result}, at {_place(tree, function, line, with_function=False)}.")
    if node.is_finished:
        description.sentences += _what_was_below(tree, node, number, stats)
    description.sentences += _board_warnings(tree, number, node.is_finished)
    if stats.has_result:
        description.facts.append(("Returned", stats.headline()))
    description.facts += [*_arguments(tree, number), ("Nodes", f"{node.nodes:,}")]


def _what_was_below(tree: CallTree, node: Node, number: int, stats: Returned) -> list[str]:
    children, position = tree.children(number), node.position
    if not children:
        is_over = position.is_over
        return [
            f"The game is over here ({position.verdict})." if is_over else "It searched no move from here."
        ]
    values = ["no number" if (v := tree.returned(child)) is None else short_number(v) for child in children]
    more = len(values) - MAX_VALUES_LISTED
    shown = [*values[:MAX_VALUES_LISTED], f"{more:,} more"] if more > 0 else values
    sentences = [f"Its {'child' if len(values) == 1 else 'children'} returned {listed(shown)}."]
    if position.is_over:
        sentences.append(f"It searched on, though the game is over here ({position.verdict}).")
    if gaps := tree.unsearched_moves(number):
        sentences.append(f"It did not search {count_of(len(gaps), 'other move')}.")
    if stats.bound is not Bound.EXACT:
        sentences.append(f"So the true value may be {'lower' if stats.bound is Bound.UPPER else 'higher'}.")
    return sentences


def _board_warnings(tree: CallTree, number: int, is_finished: bool) -> list[str]:
    flags, sentences = Flag(int(tree.flags[number])), []
    if Flag.IRREGULAR in flags:
        board = f": it was {text}" if (text := tree.trace.boards.get(number)) else ""
        sentences.append(f"Its board is not the one that the rules give after this move{board}.")
    if Flag.NOT_RESTORED in flags and is_finished:
        sentences.append("It left the board changed.")
    return sentences


def _why_not_searched(tree: TracedTree, node: Node) -> str:
    parent = tree.node_at(node.path[:-1])
    if node.status is Status.WAITING or parent is None or not isinstance(tree, CallTree):
        return "The code has not reached this move."
    if tree.function[parent] < 0 or not tree.return_line[parent]:
        return "The code never searched this move."
    place = _place(tree, int(tree.function[parent]), int(tree.return_line[parent]))
    return f"The code never searched this move. The call above it returned without it, at {place}."


def _arguments(tree: CallTree, number: int) -> list[tuple[str, str]]:
    def text(value: object) -> str:
        return (
            short_number(value)
            if isinstance(value, int | float) and not isinstance(value, bool)
            else repr(value)
        )

    return [(name, text(value)) for name, value in tree.arguments(number).items()][:MAX_ARGUMENTS]


def _function(tree: TracedTree, number: int) -> Function:
    return tree.trace.functions[int(tree.function[number])]


def _place(tree: TracedTree, function: int, line: int, with_function: bool = True) -> str:
    """The file is named only if the search is spread over several."""
    if function < 0:
        return f"line {line}"
    name, file, *_ = tree.trace.functions[function]
    of_file = f" of {Path(file).name}" if len(tree.trace.sources) > 1 else ""
    return f"line {line}{of_file}" + (f" (in {name})" if with_function and not name.startswith("<") else "")


def lines_around(text: str, function: Function, lit: int) -> Listing | None:
    source = text.expandtabs(4).split("\n")
    last = min(max(function.last_line, lit), len(source))
    numbers = [n for n in range(min(function.first_line, lit or last), last + 1) if source[n - 1].strip()]
    if not numbers:
        return None
    # The lit line is shown whole, and its further rows take the places of other lines.
    has_lit, number_width = lit in numbers, len(str(last))
    further_rows = min(len(source[lit - 1]) // (LINE_LENGTH - MAX_INDENT), MAX_LIT_ROWS - 1) if has_lit else 0
    count, middle = LINES_SHOWN - further_rows, numbers.index(lit) if has_lit else 0
    start = max(0, min(middle - count // 2, len(numbers) - count))
    numbers = numbers[start : start + count]
    rows, lit_rows = list[str](), range(0)
    for number, line in zip(
        numbers, dedent("\n".join(source[n - 1] for n in numbers)).split("\n"), strict=True
    ):
        code = "".join(each if each.isprintable() else " " for each in line.strip())
        margin = f"{number:>{number_width}} {' ' * min((len(line) - len(line.lstrip())) // 2, MAX_INDENT)}"
        if number == lit:
            wrapper = TextWrapper(
                LINE_LENGTH, margin, " " * (len(margin) + 2), max_lines=MAX_LIT_ROWS, placeholder="…"
            )
            pieces = wrapper.wrap(code)
            lit_rows = range(len(rows), len(rows) + len(pieces))
            rows += pieces
        else:
            text = margin + code
            rows.append(text if len(text) <= LINE_LENGTH else text[: LINE_LENGTH - 1] + "…")
    return Listing(rows, lit_rows.start if lit_rows else None, lit_rows=len(lit_rows))
