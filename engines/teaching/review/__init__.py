"""Judging the moves of a game that was played."""
