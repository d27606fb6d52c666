"""The tree editor, which takes the board's place for a textbook tree."""
