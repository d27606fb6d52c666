"""Why a file gave no move."""

from pathlib import Path
from typing import Any, Literal, Self

from engines.errors import PluginError

Kind = Literal[
    "crash",  # an exception, or the end of the process
    "syntax",
    "exit",
    "input",
    "memory",
    "recursion",
    "time",
    "illegal move",
    "unfinished",  # NotImplementedError
    "no player",  # nothing in the file looks like a search
    "not followed",  # something does, but no way to call it was found
]


class FileError(PluginError):
    """Its message includes the place: "mine.py, line 12, in minimax: IndexError: list index out of range"."""

    def __init__(self, kind: Kind, message: str, file: str = "", line: int | None = None) -> None:
        super().__init__(message)
        self.kind, self.file, self.line = kind, file, line
        self.output = ""  # what the file had printed
        self.suggested_call = ""  # for `--call`, if the search could not be called

    @classmethod
    def at(cls, kind: Kind, cause: str, file: str, line: int | None = None, function: str = "") -> Self:
        place = [Path(file).name, f"line {line}" if line else ""]
        place.append(f"in {function}" if function and not function.startswith("<") else "")
        return cls(kind, f"{', '.join(filter(None, place))}: {cause}", file, line)

    def as_json(self) -> dict[str, Any]:
        return {"message": str(self), **vars(self)}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        error = cls(data["kind"], data["message"], data["file"], data["line"])
        error.output, error.suggested_call = data["output"], data["suggested_call"]
        return error

    def __reduce__(self) -> tuple[Any, ...]:
        """A cluster's worker sends its errors back by copying them."""
        return self.from_json, (self.as_json(),)
