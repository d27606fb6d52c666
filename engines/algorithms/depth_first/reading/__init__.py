"""Reads what a depth-first search recorded, as of one step."""
