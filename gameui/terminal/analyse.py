"""`plyscope analyse`: one search, and what it found."""

import json
from argparse import Namespace
from random import getrandbits
from typing import Any

from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.players.search import Decision, Search
from engines.rules import CHANCE
from engines.score import Tally
from engines.snapshot import DepthReport, Node, Status, Unfolding
from engines.teaching.words import count_of
from gameui.arguments import Parser, add_player, add_positions
from gameui.terminal.waiting import interruptibly
from gameui.where import each_position


def add_arguments(parser: Parser) -> None:
    add_positions(parser)
    add_player(parser, "who searches", required=True)


def run(options: Namespace) -> None:
    game = game_named(options.game)
    if len(options.players) > 1:
        raise InputError("analyse takes one player")
    player = player_named(options.players[0], game)
    if player.is_human:
        raise InputError("analyse needs a computer player, not human")
    seed = getrandbits(31) if options.seed is None else options.seed
    for place, position in each_position(game, options):
        if position.is_over:
            raise InputError(f"{place}the game is over, so there is nothing to search ({position.verdict})")
        if position.to_move == CHANCE:
            example = position.after(position.moves[0]).text
            raise InputError(f"{place}nobody can move before the roll: add the dice, as in {example!r}")
        search = player.search(position, seed)
        decision = interruptibly(search.run)
        snapshot = search.snapshot(Unfolding())
        assert snapshot is not None
        if options.json:
            print(json.dumps(report_on(search, decision, snapshot.root)), flush=True)
        elif options.positions is None:
            print(game.show(position), *description(search, decision, snapshot.root), sep="\n")
        else:
            print(f"{position.text or 'start'}: {headline(search, decision, snapshot.root)}", flush=True)


def report_on(search: Search, decision: Decision, root: Node) -> dict[str, Any]:
    after = search.position.after(decision.move)
    score, tally = decision.score, decision.tally
    counts_trials = "trials" in search.player.settings  # even when a forced move needed none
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
        "rule": root.rule and root.rule.name,
        "depths": [report_on_depth(each) for each in decision.depths],
        "children": [report_on_child(child, counts_trials) for child in in_natural_order(root)],
    }


def report_on_depth(report: DepthReport) -> dict[str, Any]:
    return {
        "depth": report.depth,
        "move": report.move_name,
        "score": report.score.card,
        "nodes": report.nodes,
        "seconds": report.seconds,
    }


def report_on_child(child: Node, counts_trials: bool) -> dict[str, Any]:
    name, score = child.position.last_move_name, child.score
    if counts_trials:
        tally = child.tally or Tally(0.0, 0)
        return {"move": name, "wins": tally.wins, "visits": tally.visits}
    if score is None:
        return {"move": name, "score": None, "value": None, "bound": "pruned"}
    return {"move": name, "score": score.card, "value": score.raw, "bound": score.bound.value}


def in_natural_order(root: Node) -> list[Node]:
    children = {child.path[-1]: child for child in root.children}
    return [children[move] for move in root.position.moves]


def headline(search: Search, decision: Decision, root: Node) -> str:
    text = f"{search.player.title} plays {search.position.after(decision.move).last_move_name}"
    if root.rule:
        return f"{text} ({root.rule.name}). {root.rule.reason}"
    if decision.tally and not decision.score:
        return f"{text}, which scored {decision.tally.mean:.2f} ({decision.tally.text()})."
    if decision.score is None:
        return f"{text}: time ran out before any move was searched."
    meaning = (
        decision.score.meaning if decision.score.proven or not decision.score.estimated else "an estimate"
    )
    return f"{text}, scoring {decision.score.text()}: {meaning}."


def description(search: Search, decision: Decision, root: Node) -> list[str]:
    lines = ["", headline(search, decision, root)]
    if root.rule:
        return lines
    width = max(len(child.position.last_move_name) for child in root.children)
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
        return child.score.text()
    return "not tried" if child.status is Status.WAITING else child.status.name.lower()
