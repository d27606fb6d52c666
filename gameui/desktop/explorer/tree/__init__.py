"""The tree itself: drawing it, and moving about in it."""
