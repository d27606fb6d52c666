"""Matches of many games between computer players."""

from engines.arena.fixture import MOST_GAMES, MOST_OPENING_MOVES, Fixture
from engines.arena.playing import GameRecord, StoppedError, Thought, play_game
from engines.arena.standings import Estimate, Standings

__all__ = [
    "MOST_GAMES",
    "MOST_OPENING_MOVES",
    "Estimate",
    "Fixture",
    "GameRecord",
    "Standings",
    "StoppedError",
    "Thought",
    "play_game",
]
