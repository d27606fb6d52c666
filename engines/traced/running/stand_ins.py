"""Modules that accept any use and do nothing, in place of those that open windows or are not installed."""

from collections.abc import Iterator
from types import ModuleType
from typing import Any

WINDOW_MODULES = frozenset(
    {"pygame", "pygame_gui", "pygame_menu", "pgzrun", "tkinter", "Tkinter", "customtkinter", "turtle"}
    | {"matplotlib", "pylab", "pyglet", "arcade", "kivy", "wx", "PyQt5", "PyQt6", "PySide2", "PySide6"}
    | {"PySimpleGUI", "easygui", "graphics", "curses", "webbrowser", "winsound", "cv2"}
)


class StandIn:
    """It can be called, indexed, added to and inherited from. It is false, and empty."""

    def __init__(self, *_arguments: object, **_keywords: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return StandIn()

    def _another(self, *_arguments: object, **_keywords: object) -> "StandIn":
        return StandIn()

    __call__ = __getitem__ = __setitem__ = __enter__ = _another
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __or__ = __ror__ = _another
    __truediv__ = __floordiv__ = _another

    def __exit__(self, *_exception: object) -> None:
        pass

    def __mro_entries__(self, _bases: object) -> tuple[type]:
        return (_Widget,)

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __bool__(self) -> bool:
        return False


class _Widget:
    """The base of a class such as `App(tk.Tk)`."""

    def __init__(self, *_arguments: object, **_keywords: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        return getattr(StandIn(), name)


class StandInModule(ModuleType):
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return StandIn()
