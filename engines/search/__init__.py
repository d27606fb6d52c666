"""One algorithm a file, generic over the games, and the trees they record into.

All of it is plain Python that Numba can also compile: what you read here is what runs.
"""
