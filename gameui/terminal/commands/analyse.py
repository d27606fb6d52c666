"""`plyscope analyse`: one search, and what it found."""

from argparse import Namespace
from functools import partial
from random import getrandbits
from typing import Any

from engines.algorithms.base import Search
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.inspection.root_moves import in_natural_order
from engines.inspection.snapshot import MAX_LEVELS, Node, OpenNodes
from engines.model.game import Position
from engines.rules import CHANCE
from engines.system.background import interruptibly
from engines.teaching.textbook.chance_root import one_level_deeper, starting_at_a_choice
from gameui.arguments import Parser, add_player, add_positions, add_theme, add_view, typed_path, whole_number
from gameui.export.exported_steps import MOST_FRAMES, USUAL_FRAMES
from gameui.json_text import to_json
from gameui.position_arguments import answer_each_position
from gameui.showable import print_text
from gameui.terminal.exporting import export, exports_wanted
from gameui.terminal.tree_questions import answer_tree_questions

MAX_STEPS = 4_000_000_000  # the steps of the most trials that MCTS can count


def add_arguments(parser: Parser) -> None:
    add_positions(parser)
    add_player(parser, "who searches", required=True)
    parser.add_argument(
        "--steps",
        type=whole_number(1, MAX_STEPS),
        metavar="N",
        help="stop after this many steps, in place of a time or a number of trials",
    )
    parser.add_argument(
        "--export",
        type=typed_path,
        metavar="OUT",
        help="save the tree too, as OUT.svg, .png, .tex, .html, .dot or .json, or its steps as OUT.gif",
    )
    parser.add_argument(
        "--orders",
        action="store_true",
        help="for a textbook tree: find the orders in which alpha-beta prunes most and least",
    )
    parser.add_argument(
        "--frames", type=typed_path, metavar="FOLDER", help="save one picture for each step, all of one size"
    )
    parser.add_argument(
        "--max-frames",
        type=whole_number(2, MOST_FRAMES),
        metavar="N",
        help=f"sample the steps for a GIF or for --frames, if there are more (default: {USUAL_FRAMES})",
    )
    add_view(parser, "what to export: the whole search as a map, or cards (the default)")
    parser.add_argument(
        "--levels",
        type=whole_number(1, MAX_LEVELS),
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
    if options.orders and not game.textbook_style:
        raise InputError("--orders rearranges a textbook tree, so it is only for the game tree")
    exports = exports_wanted(options)
    seed = getrandbits(31) if options.seed is None else options.seed

    def answer(position: Position) -> None:
        if position.is_over:
            raise InputError(f"the game is over, so there is nothing to search ({position.verdict})")
        if position.to_move == CHANCE and not game.textbook_style:
            example = position.after(position.moves[0]).text
            raise InputError(f"nobody can move before the roll: add the dice, as in {example!r}")
        if is_chance := position.to_move == CHANCE:
            search = one_level_deeper(player).search(starting_at_a_choice(position), seed)
        else:
            search = player.search(position, seed)
        interruptibly(partial(search.run, options.steps))
        snapshot = search.snapshot(OpenNodes(whole_levels=2 if is_chance else 0))
        assert snapshot is not None
        for form, path in exports:
            export(search, form, path, options)
        more_keys, more_lines = answer_tree_questions(search, options.orders, is_chance)
        root = snapshot.root
        if options.json:
            report = report_on_chance(search, root) if is_chance else report_on(search, root)
            print(to_json(report | more_keys), flush=True)
            return
        summary = chance_headline(search, root) if is_chance else headline(search, root)
        if options.positions is None:
            details = [] if is_chance else [*filter(None, [search.reason()]), *search.report_lines(root)]
            print_text(game.show(position), "", summary, *details, *more_lines, sep="\n")
        else:
            print_text(
                f"{position.text or 'start'}: {summary}", *filter(None, more_lines), sep="\n", flush=True
            )

    answer_each_position(game, options, answer)


def report_on(search: Search, root: Node) -> dict[str, Any]:
    decision = search.finished
    after = search.position.after(decision.move)
    score, tally = decision.score, decision.tally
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
        "trials": decision.trials,
        "seconds": decision.seconds,
        "compiled": decision.compiled,
        "seed": search.seed,
        "steps": search.steps,
        "rule": search.rule and search.rule.name,
        "depths": [each.as_json() for each in decision.depths],
        "children": [{"move": each.name, **search.report_on_move(each)} for each in in_natural_order(root)],
    } | search.report(root)


def report_on_chance(search: Search, added_root: Node) -> dict[str, Any]:
    """For a tree with chance at its root, where there is a value and no move."""
    report, (chance,) = report_on(search, added_root), added_root.children
    return report | {
        "position": chance.position.text,
        "move": None,
        "position_after": None,
        "line": [],
        "nodes": max(report["nodes"] - 1, 0),
        "depth": max(report["depth"] - 1, 0),
        "children": [{"move": each.name, **search.report_on_move(each)} for each in in_natural_order(chance)],
    }


def chance_headline(search: Search, added_root: Node) -> str:
    text, (chance,) = "Chance decides at the root, so there is no move.", added_root.children
    if not (chance.is_finished or search.finished.tally) or not chance.stats.has_result:
        return f"{text} {search.player.title} found no value for it."
    return f"{text} {search.player.title} scores it {chance.stats.headline()}."


def headline(search: Search, root: Node) -> str:
    decision = search.finished
    text = f"{search.player.title} plays {search.position.after(decision.move).last_move_name}"
    if rule := search.rule:
        return f"{text} ({rule.name}). {rule.reason}"
    if decision.tally and not decision.score:
        return f"{text}, which scored {decision.tally.mean:.2f} ({decision.tally.text()})."
    if decision.score is None:
        chosen = root.find((decision.move,))
        if chosen and chosen.is_finished and chosen.stats.has_result:
            return f"{text}, scoring {chosen.stats.headline()}."
        return f"{text}: the search ended before any move had been searched."
    meaning = (
        decision.score.meaning if decision.score.proven or not decision.score.estimated else "an estimate"
    )
    return f"{text}, scoring {decision.score.text()}: {meaning}."
