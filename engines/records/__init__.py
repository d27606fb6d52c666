"""Saved games: JSON, PGN and PDN files, and the autosave store."""
