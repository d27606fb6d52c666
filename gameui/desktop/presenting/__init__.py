"""Presenting: a tree, a small board and one caption, large enough for the back row."""
