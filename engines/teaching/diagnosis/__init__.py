"""Checks a search that somebody else wrote, and finds the line at fault.

A depth-first search is called faulty only if it is seen to go wrong: it fails, or it chooses a move that is
provably worse than another within the depth that it searched. Its trace is then followed down to the cause.

    checking.py     the entry point: `diagnose` runs the rest in the file's own process
    result.py       the `Diagnosis` that it returns
    shown.py        the search that went wrong, for the window
    examination.py  the order of the checks, and the verdict
    tester.py       runs the file's search on many positions
    positions.py    the positions to try, and their true outcomes
    attempt.py      one search of one position, compared with our rules
    rules_check.py  the file's rules against ours
    scores.py       what the file's numbers mean
    blame.py        from a bad move down to the first node at fault
    replay.py       the lines that ran at a node
    explaining/     from that node to a line and a sentence
    mcts.py         the checks for MCTS
    stubs.py        a file that is not filled in
    remarks.py      what is sound, but could be better
"""
