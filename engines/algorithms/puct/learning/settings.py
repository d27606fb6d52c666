"""The numbers that steer learning. They were tuned on Connect Four."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # Self-play
    games_a_round: int = 128
    first_trials: int = 24  # a move, at the start
    last_trials: int = 100  # and once there have been `games_to_last_trials` games
    games_to_last_trials: int = 200_000
    exploration: float = 1.0
    share_from_start: float = 0.15  # of the games: those with no random opening
    longest_opening: float = 0.5  # as a share of the longest game
    opening_always_allowed: int = 7  # in plies; in a short game, half would leave its endings unseen
    varied_plies: int = 4
    trace_decay: float = 0.8  # the λ of TD(λ)

    # Training
    batch_size: int = 512
    uses_a_position: float = 4  # on average
    window_share: float = 0.4  # of all the positions so far: the latest, which batches are drawn from
    first_learning_rate: float = 0.002
    games_to_halve_rate: int = 20_000
    weight_decay: float = 0.1  # times the learning rate, at each step
    averaged_share: float = 0.03  # of all the rounds so far: the latest, whose weights are averaged

    def trials(self, games: int) -> int:
        """Quick searches teach a weak network fastest. A strong one needs longer ones to learn more."""
        progress = min(1, games / self.games_to_last_trials)
        return round(self.first_trials + progress * (self.last_trials - self.first_trials))

    def learning_rate(self, games: int) -> float:
        """It depends on the network's games alone, so a run that is resumed goes on where it was."""
        return float(self.first_learning_rate / (1 + 3 * games / self.games_to_halve_rate) ** 0.5)
