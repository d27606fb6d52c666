"""`plyscope exercise`: printable sheets, blank and solved."""

import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import chain, product
from pathlib import Path

from engines.algorithms.mcts.algorithm import EXPLORATION
from engines.catalog import normalised_name
from engines.errors import InputError, quoted, unknown_name
from engines.games.tree.notation import GAME
from engines.inspection.words import count_of, listed
from engines.teaching.exercises.exercise import MAX_LEAVES, MAX_LEVELS
from engines.teaching.exercises.kinds.values import PRUNING_SETTINGS
from engines.teaching.exercises.numbers import read_value
from engines.teaching.exercises.registry import (
    KINDS,
    exercise_for,
    read_tree,
    seeded_spec,
    settings_of,
    typed_spec,
)
from engines.teaching.exercises.spec import (
    EQUALITY,
    LIMIT,
    SEEDS,
    SETTINGS,
    C,
    ExerciseSpec,
    Setting,
    fresh_seed,
)
from gameui.arguments import Parser, typed_path, whole_number
from gameui.export.exercises.sheet import check_target, file_name, save_sheet
from gameui.showable import print_text

MAX_EXERCISES = 500


def add_arguments(parser: Parser) -> None:
    kinds = "".join(f"  {name:<16}{kind.about}\n" for name, kind in KINDS.items())
    parser.epilog = (
        f"Kinds of question:\n{kinds}\n"
        f"A page holds up to {MAX_LEAVES} leaves. If you give only one of depth and branching,\n"
        "the other shrinks to fit. Each exercise is two HTML files, to be printed from a browser."
    )
    parser.add_argument(
        "--out", type=typed_path, required=True, metavar="FOLDER", help="where the sheets go; made if need be"
    )
    parser.add_argument(
        "--algorithm",
        "--kind",
        type=one_of("algorithm", KINDS),
        metavar="KIND",
        help=f"the kind of question (default: {ExerciseSpec.algorithm}, or the one that suits your tree)",
    )
    parser.add_argument(
        "--position", "--tree", metavar="TREE", help="your own tree, in place of a generated one"
    )
    for setting in SETTINGS:
        is_word = isinstance(setting.choices[0], str)
        default = "by kind" if setting.name in ("depth", "branching") else getattr(ExerciseSpec, setting.name)
        parser.add_argument(
            f"--{setting.name}",
            type=reader_of(setting),
            metavar="|".join(map(str, setting.choices)) if is_word else setting.name[0].upper(),
            help=f"{setting.help.removesuffix('.')} (default: {default})",
        )
    parser.add_argument(
        "-n",
        "--nruns",
        "--count",
        dest="count",
        type=whole_number(1, MAX_EXERCISES),
        default=1,
        help="how many exercises; their seeds count up from the first (default: 1)",
    )
    parser.add_argument(
        "--seed", type=whole_number(0, SEEDS - 1), metavar="N", help="picks the tree (default: a random one)"
    )


def one_of(kind: str, names: Collection[str]) -> Callable[[str], str]:
    def read(text: str) -> str:
        if (name := normalised_name(text)) not in names:
            raise ArgumentTypeError(str(unknown_name(kind, text, names)))
        return name

    return read


def reader_of(setting: Setting) -> Callable[[str], object]:
    """The window offers a few values of c and of the limit, and the command takes any."""
    if setting is C:
        return read_exploration
    first, last = setting.choices[0], MAX_LEVELS if setting is LIMIT else setting.choices[-1]
    if isinstance(first, str):
        return one_of("convention", list(map(str, setting.choices)))
    return whole_number(int(first), int(last))


def read_exploration(text: str) -> float:
    written = read_value(text)
    if written is None or not EXPLORATION.lowest <= written.number <= EXPLORATION.highest:
        raise ArgumentTypeError(
            f"{quoted(text)} is not a number from {EXPLORATION.lowest:g} to {EXPLORATION.highest:g}"
        )
    return written.number


def run(options: Namespace) -> None:
    first = spec_from(options)
    specs = [replace(first, seed=(first.seed + index) % SEEDS) for index in range(options.count)]
    exercises = [exercise_for(first)]  # refuses a tree that is too large, or of the wrong kind
    make_folder(options.out)
    for spec, solved in product(specs, (False, True)):
        check_target(options.out / file_name(spec, solved))
    for exercise in chain(exercises, map(exercise_for, specs[1:])):
        for solved in (False, True):
            file = options.out / file_name(exercise.spec, solved)
            save_sheet(exercise, solved, file)
            print_text(file)
    print_text(f"Wrote {count_of(options.count, 'exercise')}, blank and solved. Print them from a browser.")


def spec_from(options: Namespace) -> ExerciseSpec:
    given = {each.name: value for each in SETTINGS if (value := getattr(options, each.name)) is not None}
    if options.position is None:
        seed = fresh_seed() if options.seed is None else options.seed
        spec = seeded_spec(options.algorithm or ExerciseSpec.algorithm, seed, **given)
    elif options.seed is not None or options.count > 1:
        raise InputError("--seed and -n are for generated trees, and --position gives the one tree to use")
    else:
        spec = typed_spec(read_tree(options.position), options.algorithm, **given)
        for notice in GAME.read_position(options.position).notices:
            print_text(f"plyscope: {notice}", file=sys.stderr)
    for setting in SETTINGS:
        if setting.name in given and setting not in settings_of(spec):
            raise InputError(why_unused(setting, spec))
    return spec


def why_unused(setting: Setting, spec: ExerciseSpec) -> str:
    if spec.tree and setting.picks_tree:
        hint = "; a depth limit is --algorithm depthlimit --limit N" if setting.name == "depth" else ""
        return f"--{setting.name} is for generated trees, and --position gives the tree to use{hint}"
    pruning = replace(spec, pruning="on")
    if setting in settings_of(pruning):
        return f"--{setting.name} needs --pruning on"
    kinds = [name for name, kind in KINDS.items() if setting in kind.settings(pruning)]
    is_about_cuts = setting in PRUNING_SETTINGS and EQUALITY not in settings_of(spec)
    cause = "prunes nothing" if is_about_cuts else "has no use for it"
    return f"--{setting.name} is a setting of {listed(kinds)}; {spec.algorithm} {cause}"


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write to {quoted(str(folder))}: {cause}") from None
