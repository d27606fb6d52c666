"""Sentences about the nodes and steps of Monte Carlo tree search."""
