"""Watching a network learn: its training, and the games that show how it plays."""
