"""Compiling in the background, so that a player never waits for it."""
