"""Keeps whatever goes unexpectedly wrong in a file, for a bug report."""

import logging
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from engines.system.files import home
from engines.system.version import __version__

LARGEST_LOG = 2**20


def log_path() -> Path:
    return home() / "errors.log"


class ErrorLog(RotatingFileHandler):
    """The file is made only when there is something to put in it."""

    def __init__(self) -> None:
        super().__init__(
            log_path(), maxBytes=LARGEST_LOG, backupCount=1, encoding="utf-8", delay=True, errors="replace"
        )
        self.setLevel(logging.WARNING)
        self.setFormatter(logging.Formatter(f"%(asctime)s Plyscope {__version__}: %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk must not become a second error. Standard error has the message too."""
