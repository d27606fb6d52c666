"""Draws the map of a whole search, for the window and for exports."""
