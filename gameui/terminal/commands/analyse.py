"""`plyscope analyse`: one search, and what it found."""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path
from random import getrandbits
from typing import Any

from engines.algorithms.base import Search
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.inspection.root_moves import in_natural_order
from engines.inspection.snapshot import MAX_LEVELS, Node, OpenNodes
from engines.inspection.words import count_of
from engines.model.game import Position
from engines.rules import CHANCE
from engines.system.background import interruptibly
from gameui.arguments import Parser, add_player, add_positions, add_theme, add_view, typed_path, whole_number
from gameui.export.exported_maps import ExportedMap, ExportedMaps
from gameui.export.exported_tree import ExportedTree, frame_of
from gameui.export.formats import Format, check_target, format_of
from gameui.json_text import to_json
from gameui.position_arguments import answer_each_position
from gameui.showable import print_text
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
        help="save the tree too, as OUT.svg, .png, .html, .dot or .json",
    )
    parser.add_argument(
        "--orders",
        action="store_true",
        help="for a textbook tree: find the orders in which alpha-beta prunes most and least",
    )
    add_view(parser, "what to export: the whole search as a map, in .svg or .png, or cards (the default)")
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
    form = export_format(options)
    seed = getrandbits(31) if options.seed is None else options.seed

    def answer(position: Position) -> None:
        if position.is_over:
            raise InputError(f"the game is over, so there is nothing to search ({position.verdict})")
        if position.to_move == CHANCE and game.textbook_style:
            raise InputError("a search starts at a choice, so put [ ] round a chance node at the root")
        if position.to_move == CHANCE:
            example = position.after(position.moves[0]).text
            raise InputError(f"nobody can move before the roll: add the dice, as in {example!r}")
        search = player.search(position, seed)
        interruptibly(partial(search.run, options.steps))
        snapshot = search.snapshot(OpenNodes())
        assert snapshot is not None
        if form and options.view == "map":
            export_map(search, form, options.export, options.theme or "")
        elif form:
            export(search, form, options.export, options.levels, options.theme or "")
        more_keys, more_lines = answer_tree_questions(search, options.orders)
        if options.json:
            print(to_json(report_on(search, snapshot.root) | more_keys), flush=True)
        elif options.positions is None:
            print_text(
                game.show(position),
                "",
                *filter(None, [headline(search, snapshot.root), search.reason()]),
                *search.report_lines(snapshot.root),
                *more_lines,
                sep="\n",
            )
        else:
            print_text(
                f"{position.text or 'start'}: {headline(search, snapshot.root)}",
                *filter(None, more_lines),
                sep="\n",
                flush=True,
            )

    answer_each_position(game, options, answer)


def export_format(options: Namespace) -> Format | None:
    """Whatever can be wrong with an export is refused here, before a search that may be long."""
    if options.export is None:
        if options.levels is not None:
            raise InputError("--levels says how much to export, so it needs --export")
        if options.theme:
            raise InputError("--theme colours an exported picture, so it needs --export")
        if options.view:
            raise InputError("--view says what to export, so it needs --export")
        return None
    if options.view == "map":
        if options.levels is not None:
            raise InputError("a map shows every level, so --levels is only for --view cards")
        format_of(options.export).check_for_maps()
    if options.positions is not None:
        raise InputError("--export saves one tree, so it takes --position and not --positions")
    check_target(options.export)
    return format_of(options.export)


def export(search: Search, form: Format, path: Path, levels: int | None, theme: str) -> None:
    exported = ExportedTree(interruptibly(partial(frame_of, search, levels, form.most_nodes)), theme=theme)
    form.save(exported, path)
    depth = len(exported.frame.layout.rows) - 1
    all_there_is = ", which is all that the search reached" if levels and depth < levels else ""
    contents = f"{count_of(form.nodes_in(exported), 'node')} in {count_of(depth, 'level')}"
    print_text(f"plyscope: saved {str(path)!r}: {contents}{all_there_is}", file=sys.stderr)


def export_map(search: Search, form: Format, path: Path, theme: str) -> None:
    from gameui.export.pictures import maps, start  # they load pygame

    start(theme)
    frame = interruptibly(partial(maps.whole_map_of, search))
    form.save(ExportedMaps([ExportedMap(frame)]), path)
    print_text(f"plyscope: saved {str(path)!r}: a map of the whole search", file=sys.stderr)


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
