"""What the window does with the game on the board: play it, analyse it, or search a textbook tree."""
