"""Exercises on textbook trees: the kinds of question, their solutions and their checkers."""
