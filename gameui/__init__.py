"""The window and the terminal commands."""
