"""The board, the players' seats, the result of the game, and the chart of who is ahead."""
