"""Editing a textbook tree."""
