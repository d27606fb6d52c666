"""Runs a search that somebody else wrote, from their unchanged file, and records the tree that it visits.

process.py      the way in: `FileProcess` keeps the file in a child process
trace.py        what comes back: the tree, as plain data
program.py      the file as the child process holds it
running/        loading the file, limits on it, and recording what it does
recognising/    finding its search, its kind of board and its kind of move, by experiment
"""
