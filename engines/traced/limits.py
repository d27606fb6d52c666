"""The time and memory that a file's code may use, and the messages for too much. Both processes need them."""

SEARCH_SECONDS = 120.0  # for one move, unless the caller says otherwise
MEMORY_LIMIT = 1 << 30  # bytes
OUT_OF_MEMORY = f"it ran out of memory (the limit is {MEMORY_LIMIT >> 30} GB)"


def out_of_time(seconds: float) -> str:
    return f"it ran out of time, after {seconds:g} s. Is this an endless loop, or too deep a search?"
