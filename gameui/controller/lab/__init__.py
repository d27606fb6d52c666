"""The lab's matches and tournaments, and the training of move databases."""
