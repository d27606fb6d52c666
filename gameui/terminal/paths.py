"""A flag's value that names a file or a folder."""

import os
from argparse import ArgumentTypeError
from pathlib import Path


def typed_path(text: str) -> Path:
    """Not every shell expands a ~, and none does so after an equals sign."""
    if not text.strip():
        raise ArgumentTypeError("needs a name")
    return Path(os.path.expanduser(text))  # noqa: PTH111  # Path's own raises for ~nobody
