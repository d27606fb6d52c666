"""What each of `features` is worth. `benchmarks/fitting/fit_backgammon.py` fits the numbers by self-play."""

# Term -> feature -> its weight for the side that rolls next, and for the side that waits.
CONTACT = {
    "race": {
        "the turn": (0.023, -0.023),
        "lead in pips": (0.131, 0.121),
        "lead, with the rearmost checker well on": (0.262, 0.225),
        "distance to get past the other side": (-0.119, -0.132),
        "checkers off": (0.353, 0.375),
    },
    "blots": {
        "chance of being hit": (0.005, 0.050),
        "pips at risk": (-0.066, -0.304),
        "chance of being hit, against a strong board": (-0.064, -0.395),
        "blots at home": (-0.013, -0.003),
    },
    "points": {
        "strength of the home board": (0.093, 0.160),
        "6 point": (0.078, 0.091),
        "5 point": (0.034, 0.029),
        "4 point": (0.016, 0.015),
        "points in the outer board": (0.011, 0.001),
        "builders": (0.024, 0.018),
        "tall stacks": (-0.054, -0.054),
        "checkers buried on the 1 and 2 points": (-0.031, -0.030),
    },
    "primes": {
        "longest prime": (0.164, 0.197),
        "rolls blocked": (0.101, 0.207),
        "rolls blocked, for each checker behind": (0.080, 0.065),
    },
    "anchors": {
        "an anchor": (0.032, -0.008),
        "a high anchor": (-0.003, 0.013),
        "checkers at the back": (-0.011, 0.012),
        "checkers on the 23 and 24 points": (-0.030, -0.034),
    },
    "bar": {
        "checkers on the bar": (-0.085, -0.119),
        "on the bar, against a strong board": (-0.120, -0.192),
    },
}

# Once the sides have passed each other, both have the same weights.
RACE = {
    "race": {
        "lead in pips": 0.651,
        "the roll": 0.495,
    },
    "wastage": {
        "checkers left": -0.923,
        "checkers on the 1 point": -0.849,
        "checkers on the 2 point": -0.502,
        "checkers not yet home": -0.549,
        "home points filled": 0.624,
    },
}
