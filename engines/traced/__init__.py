"""Runs a search that somebody else wrote, from their unchanged file, and records the tree that it visits.

process.py      the entry point: `FileProcess` keeps the file in a child process
trace.py        the tree that it returns, as plain data
program.py      the file as the child process holds it
running/        loading the file, limits on it, and recording what it does
recognising/    finding its search, its kind of board and its kind of move, by experiment
showing/        reading and explaining a finished trace
algorithm.py    the file as a player, with search.py for one of its searches

A "neighbour" is a Python file beside it that it imports.
"""
