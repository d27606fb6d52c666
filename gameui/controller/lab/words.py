"""What the lab says about a match."""

from collections.abc import Sequence
from math import isfinite

from engines.algorithms.base import Player
from engines.algorithms.options import Value, setting_text
from engines.arena import MatchConfig, MatchConfigText
from engines.catalog import player_named
from engines.inspection.words import count_of
from engines.system.shell import shell_line
from gameui.controller.lab.run import Progress, Run
from gameui.controller.play.notices import Notice

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def spec_of(player: Player) -> str:
    """A short text that `player_named` reads as this player."""
    if player.level:
        return player.level
    spec, settings, options = player.algorithm.name, dict(player.settings), dict[str, Value]()
    if player.own_evaluation and player.evaluation is player.own_evaluation:
        options["eval"] = str(player.evaluation.path)
        del settings["eval"]
    by_name = {option.name: option for option in player.options}
    for _ in player.settings:  # more than once, since naming one option may change another's default
        read = player_named(spec, player.game).settings
        options |= {name: value for name, value in settings.items() if read[name] != value}
        written = ",".join(setting_text(by_name[name], value) for name, value in options.items())
        spec = f"{player.algorithm.name}:{written}".removesuffix(":")
    return spec


def command_line(text: MatchConfigText) -> str:
    words = ["plyscope", "simulate", text.game, *(word for spec in text.players for word in ("-p", spec))]
    words += ["-n", str(text.games), "--seed", str(text.seed)]
    if text.swap:
        words.append("--swap")
    if text.opening_moves:
        words += ["--opening-moves", str(text.opening_moves)]
    return shell_line([*words, "--quiet"])


def names_of(players: Sequence[Player]) -> list[str]:
    """With a letter each, since two players often differ only in their options."""
    return [f"{letter} · {player.title}" for letter, player in zip(LETTERS, players, strict=False)]


def contestants(config: MatchConfig) -> Sequence[str]:
    """Whose results they are: the players' if they change seats, and otherwise the sides'."""
    return LETTERS[: len(config.players)] if config.swap else config.game.sides


def result_names(config: MatchConfig) -> list[str]:
    pairs = zip(contestants(config), config.players, strict=True)
    return [f"{contestant} · {player.title}" for contestant, player in pairs]


def details_of(player: Player) -> str:
    """What its name leaves out."""
    options = player.algorithm.summary(player)
    return ", ".join(filter(None, [player.algorithm.title, options])) if player.level else options


def is_timed(players: Sequence[Player]) -> bool:
    return any(player.time_limit for player in players)


def rating(difference: float) -> str:
    size = f"{abs(difference):.0f}" if isfinite(difference) else "∞"
    return size if size == "0" else f"{'+' if difference > 0 else '−'}{size}"


def state_of(run: Run, played: int) -> Notice:
    games = run.config.games
    if run.error:
        return Notice(f"Game {run.played + 1:,} stopped the match: {run.error}", is_error=True)
    if run.is_running and run.stage != "playing":
        first_time = "Getting these players ready; only the first time takes so long…"
        return Notice(first_time if run.stage == "compiling" else "Getting ready…")
    if played == games:
        state = f"Finished: {count_of(games, 'game')}."
    elif run.is_running:
        state = f"Playing game {played + 1:,} of {games:,}…"
    else:
        state = f"Stopped after {played:,} of {count_of(games, 'game')}."
    if is_timed(run.config.players) and not run.is_compiled:
        return Notice(f"{state} Slow mode, so a player with a time limit is far weaker than it could be.")
    return Notice(state)


def conclusion(progress: Progress, config: MatchConfig) -> str:
    """Whether the difference is beyond chance."""
    standings, seats, games_per_round = progress.standings, len(config.players), config.games_per_round
    if not standings.games:
        return ""
    if len(progress.different) <= games_per_round and standings.games >= 3 * games_per_round:
        same = "game is" if len(progress.different) == 1 else f"{len(progress.different)} games are"
        return (
            f"The same {same} being played over and over, so the interval means nothing. "
            "Add random opening moves."
        )
    leader = max(range(seats), key=standings.wins.__getitem__)
    name, even = contestants(config)[leader], f"{1 / seats:.0%}"
    if standings.score(leader).low > 1 / seats:
        caveat = "" if config.swap else " To compare the players and not the sides, swap seats."
        return (
            f"{name} is ahead by more than chance explains: its whole 95% interval is above {even}.{caveat}"
        )
    if standings.wins.count(standings.wins[leader]) > 1:
        return "Nobody is ahead. These games show no difference, though more games might."
    return f"{name} is ahead, but that could be chance: its 95% interval still includes {even}."
