"""The map: a whole search at once."""
