"""`plyscope exercise`: printable sheets, blank and solved."""

import re
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import chain, product
from pathlib import Path

from engines.algorithms.depth_first.algorithm import EQUALITY, FAIL
from engines.errors import InputError, quoted, unknown_name
from engines.inspection.words import count_of
from engines.system.files import check_replaceable, write_atomically
from engines.teaching.exercises.exercise import (
    ALGORITHMS,
    BRANCHINGS,
    DEPTH_WITH_CHANCE,
    DEPTHS,
    MAX_LEAVES,
    SEEDS,
    Exercise,
    ExerciseSpec,
    fresh_seed,
)
from gameui.arguments import Parser, typed_path, whole_number
from gameui.export.exercise_sheet import file_name, sheet
from gameui.outputs import EXERCISE_SHEET
from gameui.showable import print_text

MAX_EXERCISES = 500


def add_arguments(parser: Parser) -> None:
    parser.epilog = (
        f"A page holds {MAX_LEAVES} leaves. A tree has B^D, and twice that with chance nodes.\n"
        "If you give only one of D and B, the other shrinks to fit.\n"
        "Each exercise is two HTML files, to be printed from a browser."
    )
    parser.add_argument(
        "--out", type=typed_path, required=True, metavar="FOLDER", help="where the sheets go; made if need be"
    )
    parser.add_argument(
        "--algorithm",
        type=one_of("algorithm", ALGORITHMS),
        default=ExerciseSpec.algorithm,
        metavar="|".join(ALGORITHMS),
        help="what the student is to carry out (default: %(default)s)",
    )
    for flag, sizes, default, purpose in (
        (
            "depth",
            DEPTHS,
            f"{ExerciseSpec.depth}; {DEPTH_WITH_CHANCE} for expectiminimax",
            "moves from root to leaf",
        ),
        ("branching", BRANCHINGS, ExerciseSpec.branching, "moves at each node"),
    ):
        parser.add_argument(
            f"--{flag}",
            type=whole_number(sizes[0], sizes[-1]),
            metavar=flag[0].upper(),
            help=f"{purpose}, {sizes[0]} to {sizes[-1]} (default: {default})",
        )
    for option in (EQUALITY, FAIL):
        parser.add_argument(
            f"--{option.name}",
            type=one_of("convention", option.choices),
            metavar="|".join(option.choices),
            help=f"{option.help} (alphabeta only; default: {option.choices[0]})",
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
        if (name := re.sub(r"[\s_-]", "", text.lower())) not in names:
            raise ArgumentTypeError(str(unknown_name(kind, text, names)))
        return name

    return read


def run(options: Namespace) -> None:
    first = spec_from(options)
    specs = [replace(first, seed=(first.seed + index) % SEEDS) for index in range(options.count)]
    exercises = [Exercise(spec) for spec in specs[:1]]  # refuses a tree that is too large
    make_folder(options.out)
    for spec, solved in product(specs, (False, True)):
        check_replaceable(options.out / file_name(spec, solved), EXERCISE_SHEET)
    for exercise in chain(exercises, map(Exercise, specs[1:])):
        for solved in (False, True):
            file = options.out / file_name(exercise.spec, solved)
            write_atomically(file, sheet(exercise, solved).encode())
            print_text(file)
    print_text(f"Wrote {count_of(options.count, 'exercise')}, blank and solved. Print them from a browser.")


def spec_from(options: Namespace) -> ExerciseSpec:
    given = {name: getattr(options, name) for name in ("depth", "branching", "equality", "fail")}
    given = {name: value for name, value in given.items() if value is not None}
    spec = ExerciseSpec(fresh_seed() if options.seed is None else options.seed, options.algorithm, **given)
    if spec.has_chance and "depth" not in given:
        spec = replace(spec, depth=DEPTH_WITH_CHANCE)
    for convention in ("equality", "fail"):
        if convention in given and not spec.prunes:
            raise InputError(f"--{convention} is a convention of alphabeta; {spec.algorithm} prunes nothing")
    return spec.fitted(keeping=given)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file, not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write to {quoted(str(folder))}: {cause}") from None
