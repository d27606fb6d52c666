"""One folder a game: `rules.py` and `evaluation.py` are compiled, `notation.py` is ordinary Python."""
