"""Where everything goes on the map of a whole search."""
