"""What is shown of a network while it learns."""

from dataclasses import dataclass

JUDGE_POSITIONS = 200
JUDGE_TRIALS = 100


@dataclass(frozen=True)
class Report:
    number: int  # 0 is of the network that the run began with
    games: int  # of self-play, in the network's whole life
    seconds: float  # of learning, likewise
    policy_loss: float | None  # None until it has trained
    value_loss: float | None
    game: tuple[int, ...]  # the moves of a recent self-play game
    opening: int  # how many of those were random
    priors: tuple[float, ...]  # for each first move, in the game's own order
    value: float  # the first player's share of a win, as the network sees the start
    mistakes: float  # the share of the judge's positions in which a search of JUDGE_TRIALS makes one
    guess_mistakes: float  # and in which the move with the highest prior is one
