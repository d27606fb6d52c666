"""The solver: every move's exact result, in a game that is small enough."""
