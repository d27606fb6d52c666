"""Games, positions and moves, as the rest of the program sees them."""
