"""Decodes a text file whose encoding is not known."""

import logging

# Tried in order, unless a byte-order mark names the encoding. Latin-1 has a letter for every byte, so a
# name in some other code page cannot cost a file its moves.
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]

# The library warns that an empty file has characters that it could not decode.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode_text(data: bytes) -> str:
    from bs4 import UnicodeDammit  # a start that reads no file need not wait for it

    return UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""
