"""Where a person's settings, games and move databases are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder, which may not exist yet. PLYSCOPE_HOME moves it."""
    moved = os.environ.get("PLYSCOPE_HOME")
    return Path(moved).expanduser().absolute() if moved else user_data_path("plyscope", appauthor=False)
