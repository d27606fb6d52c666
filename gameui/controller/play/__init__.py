"""The games that are open, and whose turn it is."""
