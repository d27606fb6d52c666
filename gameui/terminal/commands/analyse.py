"""`plyscope analyse`: one search, and what it found."""

import json
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from random import getrandbits
from typing import Any

from engines.algorithms.base import Decision, Search
from engines.algorithms.depth_first.path import MAX_PLY
from engines.algorithms.mcts.explanations.nodes import why_played
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.inspection.score import NOT_FULLY_CHECKED, Tally
from engines.inspection.snapshot import DepthReport, Node, Status, Unfolding
from engines.inspection.words import count_of
from engines.rules import CHANCE
from gameui.arguments import Parser, add_player, add_positions, add_theme, typed_path, whole_number
from gameui.export.exhibit import Exhibit, picture_of
from gameui.export.formats import Format, check_target, format_of
from gameui.position_arguments import each_position
from gameui.terminal.commands.analyse_trained import stored_lines, stored_report
from gameui.terminal.waiting import interruptibly

MOST_STEPS = 4_000_000_000  # the steps of the most trials that MCTS can count


def add_arguments(parser: Parser) -> None:
    add_positions(parser)
    add_player(parser, "who searches", required=True)
    parser.add_argument(
        "--steps",
        type=whole_number(1, MOST_STEPS),
        metavar="N",
        help="stop after this many steps, in place of a time or a number of trials",
    )
    parser.add_argument(
        "--export",
        type=typed_path,
        metavar="OUT",
        help="save the tree too, as OUT.svg, .png, .html, .dot or .json",
    )
    parser.add_argument(
        "--levels",
        type=whole_number(1, MAX_PLY),
        metavar="N",
        help="export this many levels whole (default: the first moves and the best line)",
    )
    add_theme(parser, "of an exported picture; light suits paper (default: dark)")


def run(options: Namespace) -> None:
    game = game_named(options.game)
    if len(options.players) > 1:
        raise InputError("analyse takes one player")
    player = player_named(options.players[0], game)
    if player.is_human:
        raise InputError("analyse needs a computer player, not human")
    form = export_format(options)
    seed = getrandbits(31) if options.seed is None else options.seed
    for place, position in each_position(game, options):
        if position.is_over:
            raise InputError(f"{place}the game is over, so there is nothing to search ({position.verdict})")
        if position.to_move == CHANCE and game.textbook_style:
            raise InputError(
                f"{place}a search starts at a choice, so put [ ] round a chance node at the root"
            )
        if position.to_move == CHANCE:
            example = position.after(position.moves[0]).text
            raise InputError(f"{place}nobody can move before the roll: add the dice, as in {example!r}")
        search = player.search(position, seed)
        decision = interruptibly(partial(search.run, options.steps))
        snapshot = search.snapshot(Unfolding())
        assert snapshot is not None
        if form:
            export(search, form, options.export, options.levels, options.theme or "")
        if options.json:
            print(json.dumps(report_on(search, decision, snapshot.root) | stored_report(search)), flush=True)
        elif options.positions is None:
            print(game.show(position), *description(search, decision, snapshot.root), sep="\n")
        else:
            print(f"{position.text or 'start'}: {headline(search, decision, snapshot.root)}", flush=True)


def export_format(options: Namespace) -> Format | None:
    """Whatever can be wrong with an export is refused here, before a search that may be long."""
    if options.export is None:
        if options.levels is not None:
            raise InputError("--levels says how much to export, so it needs --export")
        if options.theme:
            raise InputError("--theme colours an exported picture, so it needs --export")
        return None
    if options.positions is not None:
        raise InputError("--export saves one tree, so it takes --position and not --positions")
    check_target(options.export)
    return format_of(options.export)


def export(search: Search, form: Format, path: Path, levels: int | None, theme: str) -> None:
    exhibit = Exhibit(interruptibly(partial(picture_of, search, levels, form.most_nodes)), theme=theme)
    form.save(exhibit, path)
    depth = len(exhibit.picture.layout.rows) - 1
    all_there_is = ", which is all that the search reached" if levels and depth < levels else ""
    contents = f"{count_of(form.nodes_in(exhibit), 'node')} in {count_of(depth, 'level')}"
    print(f"plyscope: saved {str(path)!r}: {contents}{all_there_is}", file=sys.stderr)


def report_on(search: Search, decision: Decision, root: Node) -> dict[str, Any]:
    after = search.position.after(decision.move)
    score, tally = decision.score, decision.tally
    counts_trials = "trials" in search.player.settings
    return {
        "position": search.position.text,
        "move": after.last_move_name,
        "position_after": after.text,
        "score": score.card if score else tally and round(tally.mean, 2),
        "value": score.raw if score else tally and tally.mean,
        "win_in": score and score.win_in,
        "line": search.position.name_line(decision.line),
        "nodes": decision.nodes,
        "leaves": decision.leaves,
        "depth": decision.depth,
        "trials": (decision.trials or 0) if counts_trials else None,
        "seconds": decision.seconds,
        "compiled": decision.compiled,
        "seed": search.seed,
        "steps": search.steps,
        "rule": root.rule and root.rule.name,
        "depths": [report_on_depth(each) for each in decision.depths],
        "children": [report_on_child(root, child, counts_trials) for child in in_natural_order(root)],
    }


def report_on_depth(report: DepthReport) -> dict[str, Any]:
    return {
        "depth": report.depth,
        "move": report.move_name,
        "score": report.score.card,
        "nodes": report.nodes,
        "seconds": report.seconds,
    }


def report_on_child(root: Node, child: Node, counts_trials: bool) -> dict[str, Any]:
    name, score = child.position.last_move_name, child.score
    if counts_trials:
        tally = child.tally or Tally(0.0, 0)
        return {"move": name, "wins": tally.wins, "visits": tally.visits}
    if score is None:
        why = ("chosen" if child.on_best_line else "skipped") if root.rule else "pruned"
        return {"move": name, "score": None, "value": None, "bound": why}
    return {"move": name, "score": score.card, "value": score.raw, "bound": score.bound.value}


def in_natural_order(root: Node) -> list[Node]:
    children = {child.move: child for child in root.children}
    return [
        children.get(move) or Node(root.position.after(move), (move,), Status.WAITING)
        for move in root.position.moves
    ]


def headline(search: Search, decision: Decision, root: Node) -> str:
    text = f"{search.player.title} plays {search.position.after(decision.move).last_move_name}"
    if root.rule:
        return f"{text} ({root.rule.name}). {root.rule.reason}"
    if decision.tally and not decision.score:
        return f"{text}, which scored {decision.tally.mean:.2f} ({decision.tally.text()})."
    if decision.score is None:
        return f"{text}: the search ended before any move had been searched."
    meaning = (
        decision.score.meaning if decision.score.proven or not decision.score.estimated else "an estimate"
    )
    return f"{text}, scoring {decision.score.text()}: {meaning}."


def description(search: Search, decision: Decision, root: Node) -> list[str]:
    lines = ["", headline(search, decision, root), *stored_lines(search)]
    if root.rule:
        return lines
    if search.counts_trials:
        lines.append(why_played(search, root))
    width = max(len(child.position.last_move_name) for child in in_natural_order(root))
    for child in in_natural_order(root):
        star = "*" if child.path[-1] == decision.move else " "
        lines.append(f"{star} {child.position.last_move_name:<{width}}  {result_text(child)}")
    work = (
        count_of(decision.trials, "trial") if decision.trials else count_of(decision.leaves, "leaf", "leaves")
    )
    return [
        *lines,
        *(
            f"Depth {each.depth}: {each.move_name}, {each.score.text()}, "
            f"{each.nodes:,} nodes, {each.seconds:.3f} s"
            for each in decision.depths
        ),
        f"Best line: {', '.join(search.position.name_line(decision.line))}",
        f"{decision.nodes:,} nodes, {work}, depth {decision.depth}, {decision.seconds:.3f} s"
        f"{'' if decision.compiled else ', uncompiled'}",
    ]


def result_text(child: Node) -> str:
    if child.tally:
        return f"{child.tally.headline} ({child.tally.text()})"
    if child.score:
        return child.score.text() + f"  ({NOT_FULLY_CHECKED})" * child.is_not_fully_checked
    return "not tried" if child.status is Status.WAITING else child.status.name.lower()
