"""Commands that need no display. None of them imports pygame."""
