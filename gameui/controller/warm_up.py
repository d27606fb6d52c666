"""What is compiled after the first start, so that it is ready before a player needs it."""

from collections.abc import Iterator

from engines.algorithms.base import Player
from engines.catalog import LEVELS, algorithms_for, all_games, player_named
from engines.runtime.kernels import Source
from engines.teaching.review.judging import EFFORTS, reviewer
from gameui.controller.lessons.syllabus import LESSONS, GameStep, QuestionStep

USUAL_SOURCES = f"{__name__}:usual_sources"


def usual_sources() -> list[Source]:
    """Of each game's, the likeliest to be needed come first."""
    from engines.teaching.learning.sources import learning_sources  # NumPy is slow to import

    sources = [source for player in _usual_players() if (source := player.source)]
    sources += [source for game in all_games() if game.network_rules for source in learning_sources(game)]
    return list(dict.fromkeys(sources))


def _usual_players() -> Iterator[Player]:
    for game in all_games():
        yield from (player_named(spec, game) for spec in (game.opponent, game.adviser, *LEVELS))
        yield from (reviewer(game, effort) for effort in EFFORTS)
        yield from (player_named(each.name, game) for each in algorithms_for(game) if each.needs_compiling)
    for step in (step for lesson in LESSONS for step in lesson.steps):
        if isinstance(step, QuestionStep | GameStep):
            yield from step.setup.players
