"""The player that learns from stored games."""
