"""The computer players. Each algorithm has a folder, and a line in `registry`."""
