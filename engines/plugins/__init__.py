"""Games, players and evaluations that people write themselves, each in one Python file."""
