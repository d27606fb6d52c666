"""Sentences about the nodes and steps of a depth-first search."""
