"""The list of a game's moves, with its variations, comments and marks."""
