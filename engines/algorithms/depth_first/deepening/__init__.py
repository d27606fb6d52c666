"""Iterative deepening, with the techniques that make alpha-beta a strong player."""
