"""A student at work on exercises, and the files that keep the answers."""
