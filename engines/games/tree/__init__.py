"""A textbook tree, written out in full: a game with no board, whose leaves are numbers."""
