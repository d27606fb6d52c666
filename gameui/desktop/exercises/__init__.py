"""The exercises page: a textbook tree to fill in, and a checker."""
