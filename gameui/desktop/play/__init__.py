"""The board, the seats and the move list."""
