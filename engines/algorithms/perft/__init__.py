"""Counting move sequences, to test a game's rules."""
