"""`plyscope show`: a game from a saved file, a PGN or a PDN."""

import json
import sys
from argparse import Namespace
from itertools import islice
from textwrap import wrap
from typing import Any

from engines.inspection.words import move_list
from engines.model.file_format import FORFEITED
from engines.model.game_tree import GameNode, GameTree, Turn
from engines.model.marks import marks_text
from engines.model.score_sheet import Bracket, in_reading_order, move_number
from engines.records.pgn.games import names_in, result_of, winner_of
from engines.records.pgn.text import LINE_WIDTH
from engines.records.reading import MAX_GAMES, GameFile, open_games
from engines.records.saved_game import SavedGame
from engines.records.saved_tree import game_tree_from
from engines.records.writing import planned_contents
from engines.rules import CHANCE, DRAW, ONGOING
from engines.system.files import write_atomically
from gameui.arguments import Parser, typed_path, whole_number
from gameui.showable import showable
from gameui.terminal.commands.moves import RESULTS

GAMES_LISTED = 20
DEEPEST_INDENT = 10


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", type=typed_path, metavar="FILE", help="a saved game, a PGN or a PDN")
    parser.add_argument(
        "--index",
        type=whole_number(1, MAX_GAMES),
        metavar="N",
        help="which of the file's games, counting from 1 (default: the first)",
    )
    parser.add_argument(
        "--save",
        type=typed_path,
        metavar="OUT",
        help="write the game to a .pgn, .pdn or .json file; nothing that the file holds is lost",
    )
    parser.add_argument("--json", action="store_true", help="answer with one JSON object")


def run(options: Namespace) -> None:
    file, index = open_games(options.file), options.index or 1
    saved = file.load(index)
    for notice in saved.notices:
        print(f"plyscope: {showable(notice)}", file=sys.stderr)
    if options.save:
        contents, is_kept = planned_contents(saved, options.save, is_confirmed=False)
        write_atomically(options.save, contents)
        place = f"{options.save}, which keeps what it held" if is_kept else options.save
        print(showable(f"Game {index:,} of {file.count():,} is saved in {place}."), file=sys.stderr)
    if options.json:
        print(json.dumps(report_on(saved, index, file.count())))
        return
    lines = [f"{saved.game.title}, game {index:,} of {file.count():,}", *description(saved)]
    if options.index is None and file.has_several:
        lines += ["", *listing(file)]
    # A file's names must not be able to send escape codes to the terminal.
    print(*map(showable, lines), sep="\n")


def report_on(saved: SavedGame, index: int, games: int) -> dict[str, Any]:
    last, labels = saved.end, turn_labels(saved)
    return {
        "game": saved.game.name,
        "games": games,
        "index": index,
        "players": names_in(saved),
        "plies": len(labels),
        "position": last.text,
        "result": RESULTS.get(winner_of(saved)),
        "score": result_of(saved),
        "moves": labels,
        "tags": dict(saved.tags),
        "notices": list(saved.notices),
    }


def turn_labels(saved: SavedGame) -> list[str]:
    return [turn.label for turn in GameTree(saved.end).turns]


def description(saved: SavedGame) -> list[str]:
    game, last, winner = saved.game, saved.end, winner_of(saved)
    tree = game_tree_from(saved)
    facts = [*zip(game.sides, names_in(saved), strict=True)]
    facts += [(name, saved.tags.get(name, "").rstrip("?.-")) for name in ("Event", "Site", "Date")]
    if result_of(saved) == FORFEITED:
        outcome = "Both sides lose by forfeit, as the file has it"
    elif winner == ONGOING:
        outcome = "Dice to roll" if last.to_move == CHANCE else f"{game.sides[last.to_move]} to move"
    elif winner == last.winner:
        outcome = last.verdict
    elif (stated := tree.stated_result) and stated.resigned is not None:
        outcome = f"{game.sides[winner]} wins: {stated.ending(game.sides)}"
    else:
        outcome = f"{'Draw' if winner == DRAW else f'{game.sides[winner]} wins'}, as the file has it"
    labels = turn_labels(saved)
    if saved.is_annotated or any(turn.shown_nags for turn in tree.root.main_line()):
        paragraphs = [(0, f"Plies: {len(labels):,}."), *annotated_moves(tree.root)]
    else:
        paragraphs = [(0, f"Plies: {len(labels):,}. {move_list(labels)}")]
    return [
        *(f"{name}: {value}" for name, value in facts if value),
        *(line for depth, text in paragraphs for line in indented(text, depth)),
        *game.show(last).splitlines(),
        f"Position: {last.text or 'start'}",
        f"{outcome}.",
    ]


def annotated_moves(root: GameNode) -> list[tuple[int, str]]:
    """Paragraphs, each with how many brackets it is inside. Each variation has its own."""

    def comment(text: str) -> list[str]:
        return [f"{{{words}}}"] if (words := " ".join(text.split())) else []

    paragraphs, depth, needs_number = [(0, comment(root.comment))], 0, True
    for item in in_reading_order(root):
        words = paragraphs[-1][1]
        if isinstance(item, Turn):
            number = move_number(root, item)
            is_numbered = needs_number or not number.endswith("...") or " " in item.label
            words += [*comment(item.starting_comment), *([number] if is_numbered else [])]
            words += [item.label + marks_text(item.shown_nags), *comment(item.comment)]
            needs_number = bool(item.comment)
            continue
        depth, needs_number = depth + (1 if item is Bracket.OPEN else -1), True
        words += [] if item is Bracket.OPEN else [")"]
        paragraphs.append((depth, ["("] if item is Bracket.OPEN else []))
    return [(depth, " ".join(words)) for depth, words in paragraphs if words]


def indented(text: str, depth: int) -> list[str]:
    indent = "  " * min(depth, DEEPEST_INDENT)
    return wrap(text, LINE_WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)


def listing(file: GameFile) -> list[str]:
    lines = ["Choose another with --index:"]
    for heading in islice(file.headings(), GAMES_LISTED):
        details = [" v ".join(heading.names), heading.result, heading.event, heading.date, heading.refusal]
        lines.append(f"{heading.number:>4}  {'  '.join(filter(None, details))}")
    others = file.count() - GAMES_LISTED
    return [*lines, f"and {others:,} more"] if others > 0 else lines
