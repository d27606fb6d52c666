"""What the window has to tell a person, and which of two messages they get to see."""

from dataclasses import dataclass

from engines.errors import describe_error
from gameui.showable import showable


@dataclass(frozen=True)
class Notice:
    text: str
    is_error: bool = False
    is_news: bool = False  # something was done, and not refused


class Notices:
    """Holds the one notice on show. `confirm`, `refuse` and `alert` always replace it."""

    def __init__(self) -> None:
        self.current: Notice | None = None

    @property
    def error(self) -> Notice | None:
        return self.current if self.current and self.current.is_error else None

    def confirm(self, text: str) -> None:
        self.current = Notice(text, is_news=True)

    def refuse(self, text: str) -> None:
        self.current = Notice(text)

    def alert(self, text: str) -> None:
        self.current = Notice(text, is_error=True)

    def announce(self, news: str) -> None:
        """Report something that went well, unless a failure is on show."""
        if not self.error:
            self.confirm(news)

    def report(self, error: Exception) -> None:
        """Show a plug-in's failure, unless an earlier one is still on show."""
        if not self.error:
            self.alert(describe_error(error))

    def complain(self, text: str) -> None:
        """Show a failure, after any others that are on show."""
        if not self.error:
            self.alert(text)
        elif text not in self.error.text:
            self.alert(f"{self.error.text} {text}")

    def withdraw(self, text: str) -> None:
        """Remove a failure that is no longer true."""
        if text and self.error and text in self.error.text:
            rest = self.error.text.replace(text, "").strip()
            self.current = Notice(rest, is_error=True) if rest else None

    def clear(self) -> None:
        self.current = None

    def drop_unless_error(self) -> None:
        self.current = self.error

    def drop_news(self) -> None:
        if self.current and self.current.is_news:
            self.clear()


def as_sentence(cause: BaseException | str) -> str:
    text = showable(str(cause))
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '?')) else '.'}"
