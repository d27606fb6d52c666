"""Matches of many games between computer players."""

from engines.arena.config import MAX_GAMES, MAX_OPENING_MOVES, MatchConfig, MatchConfigText
from engines.arena.parallel import play_match
from engines.arena.playing import GameRecord, StoppedError, play_game
from engines.arena.standings import Estimate, Standings

__all__ = [
    "MAX_GAMES",
    "MAX_OPENING_MOVES",
    "Estimate",
    "GameRecord",
    "MatchConfig",
    "MatchConfigText",
    "Standings",
    "StoppedError",
    "play_game",
    "play_match",
]
