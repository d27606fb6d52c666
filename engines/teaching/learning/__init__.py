"""Watching a network learn: a judge of its moves, and a run in the background for the window."""
