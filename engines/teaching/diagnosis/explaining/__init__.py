"""Turns the node at fault into a line of the file and a sentence.

`blame.py` has already found the node at fault. Here its call is run again line by line, to find the
statement to point at and a name for the fault. `causes.py` says which module explains each `Cause`.
"""
