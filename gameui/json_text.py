"""JSON that any parser reads, even where a value is infinite."""

import json
import re

STRING_OR_INFINITY = re.compile(r'("(?:[^"\\]+|\\.)*+")|Infinity')


def to_json(document: object, indent: int | None = None) -> str:
    """JSON has no word for infinity, but 1e999 is valid, and Python and JavaScript read it as infinite."""
    text = json.dumps(document, indent=indent)
    return STRING_OR_INFINITY.sub(lambda found: found[1] or "1e999", text) if "Infinity" in text else text
