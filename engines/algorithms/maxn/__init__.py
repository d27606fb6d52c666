"""Max-n: each of any number of players takes the best for itself."""
