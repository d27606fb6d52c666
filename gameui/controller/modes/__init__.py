"""What the window does with the game on the board: play it, or analyse it."""
