"""Reads a Python file in any usual encoding, and the text that names one. Nothing here runs it."""

import ast
import re
import warnings
from pathlib import Path
from typing import NamedTuple, Self

from engines.errors import InputError, quoted
from engines.plugins.loading import source_text
from engines.traced.failure import FileError

FILE_AND_CALL = re.compile(r"""\s*(["']?)(?P<path>.+?\.py)\1\s*(:(?P<call>.*))?""", re.IGNORECASE | re.DOTALL)


class FileSpec(NamedTuple):
    """`mine.py`, `mine.py:minimax` or `mine.py:minimax(board, 4, True)`."""

    path: Path
    call: str = ""  # the name of a function, or a whole expression; if empty, it is looked for

    @classmethod
    def read(cls, text: str) -> Self:
        text = text.strip()
        if text[:1] in ("'", '"') and text[-1] == text[0] and text.count(text[0]) == 2:
            text = text[1:-1]
        match = None if text.lower().endswith(".py") else FILE_AND_CALL.fullmatch(text)
        name, call = (match["path"], (match["call"] or "").strip()) if match else (text, "")
        if re.match(r"\w+\s*=(?!=)", call):
            raise InputError("a plug-in player takes no options")
        try:
            path = Path(name).expanduser().resolve()
            path.open("rb").close()
        except FileNotFoundError:
            raise InputError(f"there is no file {name!r}") from None
        except (OSError, ValueError, RuntimeError) as error:
            raise InputError(
                f"cannot read {quoted(name)}: {getattr(error, 'strerror', None) or error}"
            ) from None
        return cls(path).with_call(call)

    def with_call(self, call: str) -> Self:
        call = call.strip().removesuffix(";")
        try:
            ast.parse(call or "None", mode="eval")
        except (SyntaxError, ValueError) as error:
            cause = getattr(error, "msg", error)
            raise InputError(f"the call {quoted(call)} is not a Python expression: {cause}") from None
        return self._replace(call=call)

    def __str__(self) -> str:
        return f"{self.path}:{self.call}" if self.call else str(self.path)


class Summary(NamedTuple):
    """What was found in a file."""

    game: str  # its name
    title: str
    description: str
    calls: list[str]  # the expression that starts the search, for each side to move; none for a plug-in
    files: list[str]  # the file, and the neighbours that it imports


def names_a_file(spec: str) -> bool:
    """Whether a player's spec is a `FileSpec`, and not a name whose options mention a file."""
    return bool(re.search(r"""\.py["']?\s*(:|$)""", spec, re.IGNORECASE)) and not re.match(
        r"\s*\w[\w -]+:[^=/\\]*=", spec
    )


def read_source(path: Path) -> str:
    """With `\\n` for every end of line."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise FileError.at("crash", f"it cannot be read: {error.strerror}", str(path)) from None
    return source_text(data).replace("\r\n", "\n").replace("\r", "\n")


def parse(source: str, path: Path) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, str(path))
    except (SyntaxError, ValueError, RecursionError) as error:
        cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
        raise FileError.at("syntax", cause, str(path), getattr(error, "lineno", None) or 1) from None


def is_plugin_source(tree: ast.Module) -> bool:
    """Whether it is written for Plyscope, so that it is run whole, as docs/plugins.md says."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").partition(".")[0] == "engines":
            return True
        if isinstance(node, ast.Import) and any(
            each.name.partition(".")[0] == "engines" for each in node.names
        ):
            return True
    return False
