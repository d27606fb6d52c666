"""Matches of many games between computer players."""

from engines.arena.brake import Brake
from engines.arena.fixture import MOST_GAMES, MOST_OPENING_MOVES, Fixture
from engines.arena.fixture_text import FixtureText
from engines.arena.playing import GameRecord, StoppedError, Thought, play_game
from engines.arena.spreading import play_match
from engines.arena.standings import Estimate, Standings

__all__ = [
    "MOST_GAMES",
    "MOST_OPENING_MOVES",
    "Brake",
    "Estimate",
    "Fixture",
    "FixtureText",
    "GameRecord",
    "Standings",
    "StoppedError",
    "Thought",
    "play_game",
    "play_match",
]
