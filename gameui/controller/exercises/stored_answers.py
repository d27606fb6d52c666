"""Each exercise's answer is kept in a file of its own, so that two windows do not disturb each other."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, astuple, replace
from hashlib import sha256
from itertools import product
from pathlib import Path
from typing import Any

from engines.errors import InputError
from engines.system.files import FileKind, check_replaceable, home, write_atomically
from engines.teaching.exercises.answer import Answer, Blank, Field
from engines.teaching.exercises.exercise import Exercise
from engines.teaching.exercises.registry import exercise_for, settings_of
from engines.teaching.exercises.spec import EQUALITY, FAIL, ExerciseSpec

FORMAT, VERSION = "plyscope-answer", 2
ANSWER = FileKind.starting_with("an answer", rb'\{"format": "%b", "version": [12],' % FORMAT.encode())
UNREADABLE = (OSError, ValueError, TypeError, LookupError, InputError)
FIELDS_IN_NAME = 6  # of the spec; version 1 had no others


def store_answer(spec: ExerciseSpec, answer: Answer) -> None:
    """Raises InputError with the cause."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "exercise": asdict(spec),
        "texts": sorted((path, field.name.lower(), text) for (path, field), text in answer.texts.items()),
        "marks": sorted(answer.marks),
    }
    file = _file_of(spec)
    with suppress(OSError):  # the check says what is wrong
        file.parent.mkdir(parents=True, exist_ok=True)
    check_replaceable(file, ANSWER)
    write_atomically(file, json.dumps(document).encode() + b"\n")


def stored_answer(exercise: Exercise) -> Answer:
    with suppress(*UNREADABLE):
        document = _migrated(json.loads(_newest(_files_for(exercise.spec)).read_bytes()))
        texts = {
            Blank(tuple(path), Field[str(name).upper()]): str(text) for path, name, text in document["texts"]
        }
        marks = frozenset(map(tuple, document["marks"]))
        if (
            document["version"] == VERSION
            and set(exercise.blanks) >= set(texts)
            and exercise.tree.nodes.keys() >= marks
        ):
            return Answer(texts, marks)
    return Answer()


def _migrated(document: dict[str, Any]) -> dict[str, Any]:
    if document["version"] != 1:
        return document
    texts = [(path, "value", text) for path, text in document["values"]]
    return {"version": 2, "texts": texts, "marks": document["cuts"]}


def last_answered() -> ExerciseSpec | None:
    with suppress(*UNREADABLE):
        file = _newest((home() / "exercises").glob("*.json"))
        spec = ExerciseSpec(**json.loads(file.read_bytes())["exercise"])
        if _file_of(spec) == file:
            return exercise_for(spec).spec
    return None


def _newest(files: Iterable[Path]) -> Path:
    return max(filter(Path.exists, files), key=lambda each: each.stat().st_mtime_ns)


def _files_for(spec: ExerciseSpec) -> list[Path]:
    """Version 1 named a file by alpha-beta's conventions even where they make no difference."""
    if EQUALITY in settings_of(spec):
        return [_file_of(spec)]
    conventions = product(map(str, EQUALITY.choices), map(str, FAIL.choices))
    return [_file_of(replace(spec, equality=equality, fail=fail)) for equality, fail in conventions]


def _file_of(spec: ExerciseSpec) -> Path:
    named, others = astuple(spec)[:FIELDS_IN_NAME], astuple(spec)[FIELDS_IN_NAME:]
    is_usual = spec == ExerciseSpec(*named)
    ending = "" if is_usual else "-" + sha256(repr(others).encode()).hexdigest()[:12]
    return home() / "exercises" / f"{'-'.join(map(str, named))}{ending}.json"
