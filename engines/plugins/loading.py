"""Runs a plug-in's file, and finds what it defines. No other code is ever run from a file."""

import re
import sys
from functools import cache
from hashlib import blake2b
from importlib.util import decode_source
from inspect import isabstract
from pathlib import Path
from types import ModuleType
from typing import Any

from engines.errors import InputError, PluginError, quoted
from engines.plugins.calling import PLUGIN_FILES, call_plugin
from engines.system.files import decode_text


def is_plugin_path(text: str) -> bool:
    return unquoted(text).lower().endswith(".py")


def load(text: str, allowed: bool = True) -> ModuleType:
    """The module at this path. It is run again only if the file has changed."""
    refuse_unless(allowed, text)
    try:
        path = Path(unquoted(text)).expanduser().resolve()
        source = path.read_bytes()
    except FileNotFoundError:
        raise InputError(f"there is no file {unquoted(text)!r}") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot read {quoted(text)}: {getattr(error, 'strerror', None) or error}") from None
    return _run(path, source)


def source_text(data: bytes) -> str:
    """As Python reads it, by its `coding` line. Editors also save what it refuses, such as UTF-16."""
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeDecodeError):
        return decode_text(data)


def refuse_unless(allowed: bool, text: str) -> None:
    if not allowed:
        raise InputError(f"{quoted(text)} is a plug-in, and a plug-in is run only when you name it yourself")


def path_of(module: ModuleType) -> Path:
    return Path(str(module.__file__))


def subclasses_in(module: ModuleType, base: type) -> list[type]:
    """Those that the file itself defines, without any that only serve as another's base."""
    classes = {each: None for each in vars(module).values() if isinstance(each, type)}
    own = [each for each in classes if issubclass(each, base) and each.__module__ == module.__name__]
    return [each for each in own if not any(each in other.__mro__[1:] for other in own)]


def instance_in(module: ModuleType, base: type) -> Any:
    """An instance of the file's one subclass of `base`."""
    found, file = subclasses_in(module, base), path_of(module).name
    if not found:
        raise PluginError(f"{file} defines no subclass of engines.{base.__name__}")
    if len(found) > 1:
        names = ", ".join(each.__name__ for each in found)
        raise PluginError(f"{file} must define one subclass of engines.{base.__name__}, but has {names}")
    if isabstract(found[0]):
        missing = ", ".join(sorted(vars(found[0])["__abstractmethods__"]))
        raise PluginError(f"{file}: {found[0].__name__} must also define {missing}")
    try:
        return call_plugin(found[0])
    except PluginError as error:
        raise error if str(error).startswith(file) else PluginError(f"{file}, {error}") from None


def title_of(instance: object) -> str:
    """Its class's name, in words: "Misere Nim"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", type(instance).__name__).strip()


@cache
def _run(path: Path, source: bytes) -> ModuleType:
    try:
        code = compile(source_text(source), str(path), "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        line, cause = getattr(error, "lineno", None) or 1, getattr(error, "msg", error)
        raise PluginError(f"{path.name}, line {line}: {type(error).__name__}: {cause}") from error
    # The name is one that no import can mean, so a plug-in called random.py hides nothing.
    module = ModuleType(f"plugin_{blake2b(bytes(path) + source, digest_size=8).hexdigest()}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # dataclasses look for it there
    PLUGIN_FILES.add(str(path))
    call_plugin(exec, code, vars(module))
    return module


def unquoted(text: str) -> str:
    """File managers copy a path with quotes round it."""
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] in ("'", '"') and text[-1] == text[0] else text
