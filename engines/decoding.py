"""From the bytes of a person's file to its text."""

import re
from contextlib import suppress

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# Moves are mostly digits and punctuation, which the library would by default take for noise.
NOISE_ALLOWED = 0.9
BINARY = re.compile("[\x00-\x08\x0e-\x19]")


def decoded(data: bytes) -> str | None:
    """A file's text, however it was saved, or None if it is not text."""
    with suppress(UnicodeDecodeError):  # the usual case, which need not wait for the import below
        if not BINARY.search(text := data.decode("utf-8-sig")):
            return text

    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=NOISE_ALLOWED).best()
    return None if best is None or BINARY.search(text := str(best)) else text
