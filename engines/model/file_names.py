"""What the files that are kept for a game are called."""

import os
from hashlib import blake2b

from engines.model.definition import GameDefinition


def plugin_mark(game: GameDefinition) -> str:
    """Two plug-ins in different folders may have the same name, but not the same mark."""
    return blake2b(os.fsencode(game.spec), digest_size=6).hexdigest()
