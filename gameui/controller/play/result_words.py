"""What is said at the end of a game."""

from engines.model.file_format import DRAWN, FIRST_WINS, SECOND_WINS
from engines.rules import DRAW, FIRST, SECOND
from gameui.controller.play.open_game import OpenGame
from gameui.controller.play.results import Result, winner_at
from gameui.showable import showable


def headline_of(game: OpenGame, result: Result) -> str:
    """Who won. The only person at the board is "you", unless they have given a name."""
    side = winner_at(game.line.end)
    if side is None or side == DRAW:
        return "Draw"
    winner, people = result.players[result.winner], [each for each in result.players if each.is_human]
    if winner.name:
        return f"{winner.name} wins"
    if len(people) == 1:
        return "You win" if winner.is_human else "You lose"
    return f"{game.game.sides[side]} wins"


def stated_headline(game: OpenGame) -> str:
    """Such as "White wins", if a file says so of a game that could go on. Otherwise nothing."""
    end, sides = game.line.end, game.game.sides
    if end.result is None or winner_at(end) is not None or len(sides) != 2:
        return ""
    headlines = {FIRST_WINS: f"{sides[FIRST]} wins", SECOND_WINS: f"{sides[SECOND]} wins", DRAWN: "Draw"}
    return headlines.get(end.result.text, "")


def reason_of(game: OpenGame) -> str:
    """Such as "four in a row"."""
    end = game.line.end
    stated = end.result.ending(game.game.sides) if end.result and not end.position.is_over else ""
    return showable(stated) or game.game.ending(end.position)


def score_of(game: OpenGame) -> str:
    """Such as "Score: You 2, Medium 1, 1 draw", or nothing if these players have finished no game."""
    score = game.score.between(game.players)
    if not score.games:
        return ""
    parts = [f"{name} {wins}" for name, wins in zip(_names(game), score.wins, strict=True)]
    draws = [f"{score.draws} draw{'' if score.draws == 1 else 's'}"] if score.draws else []
    return f"Score: {', '.join(parts + draws)}"


def _names(game: OpenGame) -> list[str]:
    """Players who have the same title are told apart by their sides."""
    titles = [player.title for player in game.players]
    return titles if len(set(titles)) == len(titles) else list(game.game.sides)
