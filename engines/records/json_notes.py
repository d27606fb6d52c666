"""What a saved game's JSON holds beside a move's name: its comments, marks, verdict and search."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from engines.errors import UnreadableError
from engines.inspection.score import Bound
from engines.model.comments import COMMENT_BREAK
from engines.model.game import GameDefinition
from engines.model.game_tree import StatedResult, Verdict
from engines.model.marks import LARGEST_NAG
from engines.records.json_values import LARGEST_COUNT, LARGEST_SEED, checked, count, number, required
from engines.records.saved_game import Notes, SavedSearch


def notes_as_json(notes: Notes) -> dict[str, object]:
    """Only the fields that hold something."""
    result, verdict = notes.result, notes.verdict
    fields: dict[str, object] = {
        "nags": sorted(notes.nags) or None,
        "starting_comment": _comment_as_json(notes.starting_comment),
        "comment": _comment_as_json(notes.comment),
        "result": result and result.text,
        "resigned": result and result.resigned,
        "forfeit": (result and result.forfeit) or None,
        "review": verdict and {"nag": verdict.nag, "facts": dict(verdict.facts)},
    }
    fields |= _search_as_json(notes.search) if notes.search else {}
    return {name: value for name, value in fields.items() if value is not None and value is not False}


def _comment_as_json(comment: str) -> str | list[str] | None:
    return comment.split(COMMENT_BREAK) if COMMENT_BREAK in comment else comment or None


def _search_as_json(search: SavedSearch) -> dict[str, object]:
    bound = None if search.bound is Bound.EXACT else search.bound.value
    return asdict(search) | {"seconds": round(search.seconds, 4), "bound": bound}


def read_notes(entry: Mapping[str, Any], game: GameDefinition) -> Notes:
    return Notes(
        comment=_comment(entry, "comment"),
        result=_result(entry, game) if "result" in entry else None,
        starting_comment=_comment(entry, "starting_comment"),
        nags=frozenset(
            count(nag, "nags", LARGEST_NAG) for nag in checked(entry.get("nags", []), "nags", list)
        ),
        verdict=_verdict(required(entry, "review", dict)) if "review" in entry else None,
        search=_search(entry) if "player" in entry else None,
    )


def _comment(entry: Mapping[str, Any], name: str) -> str:
    value = entry.get(name, "")
    comments = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) for each in comments):
        raise UnreadableError(f'"{name}" must be text, or a list of texts')
    return COMMENT_BREAK.join(comments)


def _result(entry: Mapping[str, Any], game: GameDefinition) -> StatedResult:
    resigned = count(entry["resigned"], "resigned", len(game.sides) - 1) if "resigned" in entry else None
    forfeit = checked(entry.get("forfeit", ""), "forfeit", str)
    return StatedResult(required(entry, "result", str), resigned, forfeit)


def _verdict(review: Mapping[str, Any]) -> Verdict:
    facts = checked(review.get("facts", {}), "facts", dict)
    if not all(isinstance(value, str | int | float) for value in facts.values()):
        raise UnreadableError('"facts" may hold only text, numbers, true and false')
    return Verdict(count(review.get("nag", 0), "nag", LARGEST_NAG), facts)


def _search(entry: Mapping[str, Any]) -> SavedSearch:
    bounds = {bound.value: bound for bound in Bound}
    if (bound := checked(entry.get("bound", Bound.EXACT.value), "bound", str)) not in bounds:
        raise UnreadableError(f'"bound" must be one of {", ".join(bounds)}')
    return SavedSearch(
        player=required(entry, "player", str),
        seed=count(required(entry, "seed", int), "seed", LARGEST_SEED),
        steps=count(required(entry, "steps", int), "steps", LARGEST_COUNT),
        nodes=count(required(entry, "nodes", int), "nodes", LARGEST_COUNT),
        seconds=number(entry.get("seconds", 0), "seconds", 0),
        compiled=checked(entry.get("compiled", False), "compiled", bool),
        stopped_early=checked(entry.get("stopped_early", False), "stopped_early", bool),
        value=number(entry["value"], "value", -LARGEST_COUNT) if "value" in entry else None,
        bound=bounds[bound],
    )
