"""From the bytes of a person's file to its text."""

# Latin-1 has a letter for every byte, so a name in some other code page cannot cost a file its moves.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]
# Moves are mostly digits and punctuation, which the library would by default take for noise.
NOISE_ALLOWED = 0.9


def decoded(data: bytes) -> str | None:
    """A file's text, however it was saved, or None if it is not text."""
    from charset_normalizer import from_bytes  # a start that reads no file need not wait for it

    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=NOISE_ALLOWED).best()
    return None if best is None else str(best)
