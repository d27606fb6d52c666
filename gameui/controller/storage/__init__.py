"""Saving and opening games and preferences."""
