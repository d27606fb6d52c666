"""The tree editor: what it does to a textbook tree, and the questions that it answers."""
