"""A student's answers on disk: one file for each exercise, so that two windows do not disturb each other."""

import json
from contextlib import suppress
from dataclasses import asdict, astuple
from pathlib import Path

from engines.errors import InputError
from engines.system.files import FileKind, check_replaceable, home, write_atomically
from engines.teaching.exercises.answer import Answer
from engines.teaching.exercises.exercise import Exercise, ExerciseSpec

FORMAT, VERSION = "plyscope-answer", 1
ANSWER = FileKind.starting_with(
    "an answer", rb'\{"format": "%b", "version": %d,' % (FORMAT.encode(), VERSION)
)
UNREADABLE = (OSError, ValueError, TypeError, LookupError, InputError)


def store_answer(spec: ExerciseSpec, answer: Answer) -> None:
    """Raises InputError with the cause."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "exercise": asdict(spec),
        "values": sorted(answer.values.items()),
        "cuts": sorted(answer.cuts),
    }
    file = _file_of(spec)
    with suppress(OSError):  # the check says what is wrong
        file.parent.mkdir(parents=True, exist_ok=True)
    check_replaceable(file, ANSWER)
    write_atomically(file, json.dumps(document).encode() + b"\n")


def stored_answer(exercise: Exercise) -> Answer:
    with suppress(*UNREADABLE):
        document = json.loads(_file_of(exercise.spec).read_bytes())
        values = {tuple(path): str(text) for path, text in document["values"]}
        cuts = frozenset(map(tuple, document["cuts"]))
        if document["version"] == VERSION and exercise.nodes.keys() >= {*values, *cuts}:
            return Answer(values, cuts)
    return Answer()


def last_answered() -> ExerciseSpec | None:
    with suppress(*UNREADABLE):
        file = max((home() / "exercises").glob("*.json"), key=lambda each: each.stat().st_mtime_ns)
        spec = ExerciseSpec(**json.loads(file.read_bytes())["exercise"])
        if _file_of(spec) == file and spec.fits:
            return spec
    return None


def _file_of(spec: ExerciseSpec) -> Path:
    return home() / "exercises" / f"{'-'.join(map(str, astuple(spec)))}.json"
