"""Why a search chose its move, in a player's words.

Every claim comes from the search's own tree. A bound is never given as a value, and "anything else
loses" needs a proof for each other move. What the move itself does, such as a block or a capture, is read
from the board by the game's `Commentary`.
"""

from collections.abc import Mapping
from math import isclose
from typing import Protocol

from engines.inspection.root_moves import last_visits
from engines.inspection.score import PLAIN_BOUND_WORDS, Score
from engines.inspection.snapshot import Node, OpenNodes, Snapshot
from engines.inspection.statistics import ScoreStatistics, Tally
from engines.inspection.words import count_of, listed, percent, side_at, spoken
from engines.model.commentary import commentary_on
from engines.model.evaluation import Evaluation
from engines.model.game import Position
from engines.rules import FIRST, SECOND

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
MAX_TERMS = 2
LEAST_SHARE = 0.25  # of the largest difference; a term that differs less is not named


class FinishedSearch(Protocol):
    @property
    def evaluation(self) -> Evaluation | None: ...

    @property
    def dice_are_fixed(self) -> bool: ...

    def snapshot(self, open_nodes: OpenNodes, step: int | None = None) -> Snapshot | None: ...


def reason_from_scores(search: FinishedSearch) -> str:
    snapshot = search.snapshot(OpenNodes())
    chosen = snapshot and _chosen(snapshot.root)
    if not (snapshot and chosen and (score := _score(chosen))) or score.plain:
        return ""
    root = snapshot.root
    if certain := _certain_reason(search, root, chosen):
        return certain + stopped_note(root)
    if score.is_exact and score.value == 0 and not score.estimated and not root.position.game.has_dice:
        reason = f"{opening_words(chosen)} leads to a draw, if both sides play their best."
    else:
        reason = _estimated_reason(search, snapshot, chosen, score)
    return reason + _losses_avoided(search, root, chosen) + stopped_note(root)


def stopped_note(root: Node) -> str:
    """A search that was stopped chose among only some of the moves."""
    done, moves = len({each.move for each in root.children if each.is_finished}), len(root.position.moves)
    return "" if root.is_finished or done == moves else f" It was stopped after {done} of the {moves} moves."


def reason_from_trials(
    search: FinishedSearch, plays_to_the_end: bool, goes_by_mean: bool, noun: str = ""
) -> str:
    """`noun` is what to call a trial, if it is no playout."""
    snapshot = search.snapshot(OpenNodes())
    chosen = snapshot and _chosen(snapshot.root)
    if not (snapshot and chosen and isinstance(tally := chosen.stats, Tally)):
        return ""
    root, game = snapshot.root, chosen.position.game
    if game.has_payoffs:
        return ""
    if certain := _certain_reason(search, root, chosen):
        return certain
    verb, noun = ("won", "trial game") if plays_to_the_end else ("scored", noun or "short trial")
    reason = f"{opening_words(chosen)} {verb} {percent(tally.mean)} of its {count_of(tally.visits, noun)}"
    rivals = [
        (each, each.stats)
        for each in root.children
        if each is not chosen and isinstance(each.stats, Tally) and _plies_to(search, each, -1) is None
    ]
    note = ""
    if rivals:
        rival, other = max(rivals, key=lambda each: (0 if goes_by_mean else each[1].visits, each[1].mean))
        reason += f"; {spoken(rival.position)} {verb} {percent(other.mean)} of {other.visits:,}"
        if other.mean > tally.mean and tally.visits > other.visits:
            note = " The move that was tried most is the surer one."
    if plays_to_the_end and not (game.has_dice and float(tally.wins).is_integer()):
        note += " A draw counts as half a win." if len(game.sides) == 2 else " A draw is a shared win."
    return f"{reason}.{note}{_losses_avoided(search, root, chosen)}"


# What is proven


def obvious_reason(root: Node, chosen: Node) -> str:
    """For a move that needed no search: it wins at once, or it is the only one."""
    position, side = root.position, side_at(root)
    if chosen.position.winner == position.to_move:
        return f"{_subject(chosen)} wins at once: {position.game.ending(chosen.position)}."
    if len(position.moves) == 1:
        return f"{_subject(chosen)} is {side}'s only legal move."
    return ""


def _certain_reason(search: FinishedSearch, root: Node, chosen: Node) -> str:
    position, side = root.position, side_at(root)
    if obvious := obvious_reason(root, chosen):
        return obvious
    if len(position.game.sides) != 2:
        return ""
    opponent = position.game.sides[1 - position.to_move]
    if (plies := _plies_to(search, chosen, +1)) is not None:
        when = within(position, plies + 1, is_win=True)
        return f"{opening_words(chosen)} wins {when}, whatever {opponent} does."
    losses = _losses(search, root, chosen)
    all_lose = len(losses) == len(position.moves) - 1
    if (plies := _plies_to(search, chosen, -1)) is not None:
        if all_lose:
            when = within(position, max(plies, *losses))
            return f"Every move loses {when}, if {opponent} finds the best replies."
        return f"{_subject(chosen)} loses against best play, but the search found nothing better."
    if all_lose:
        when = within(position, max(losses))
        verb = "block" if commentary_on(position.game).blocks(position, chosen.position) else "play"
        return f"{side} has to {verb} {spoken(chosen.position)}: anything else loses {when}."
    return ""


def _plies_to(search: FinishedSearch, move: Node, sign: int) -> int | None:
    """The most plies after a root move until a win (+1) or a loss (-1), if the search proved that."""
    proof = move.stats.proof if isinstance(move.stats, Tally) else _score(move)
    if search.dice_are_fixed or proof is None or not proof.proven or proof.sign != sign:
        return None  # what follows from rolls that were fixed is no proof
    return max(0, proof.plies_to_end)


def _losses(search: FinishedSearch, root: Node, chosen: Node) -> list[int]:
    """The plies to the end after each other move that is proven to lose."""
    plies = {each.move: _plies_to(search, each, -1) for each in root.children if each.move != chosen.move}
    return [each for each in plies.values() if each is not None]


def _losses_avoided(search: FinishedSearch, root: Node, chosen: Node) -> str:
    if not (losses := _losses(search, root, chosen)):
        return ""
    others, verb = len(root.position.moves) - 1, "loses" if len(losses) == 1 else "lose"
    return f" At least {len(losses)} of the {others} other moves {verb} {within(root.position, max(losses))}."


def within(position: Position, plies: int, is_win: bool = False) -> str:
    """Such as "within two moves (3 plies)". The plies are from `position`, as in a card's "win in 3".

    `plies` counts from the winner's first move. Sides may not take turns in a plug-in, or with dice.
    """
    if position.game.is_plugin or position.game.has_dice:
        return f"within {count_of(plies, 'ply', 'plies')}" if plies else "at once"
    moves, from_position = (plies + 1) // 2, plies if is_win else plies + 1
    return f"within {_in_words(moves)} moves ({from_position} plies)" if moves > 1 else "next move"


# What is only estimated


def _estimated_reason(search: FinishedSearch, snapshot: Snapshot, chosen: Node, score: Score) -> str:
    root, name = snapshot.root, _subject(chosen)
    scored = [(each, own) for each in last_visits(root) if each is not chosen and (own := _score(each))]
    ties = [each for each, own in scored if own.is_exact and score.is_exact and own.value == score.value]
    worse = [(each, own) for each, own in scored if own.value < score.value and not (own.proven or ties)]
    rival, rival_score = max(worse, key=lambda each: (each[1].value, each[1].is_exact), default=(None, None))
    end = _scored_position(search, root, chosen, snapshot.line[1:])
    rival_end = rival and _scored_position(search, root, rival, _line_below(search, rival))
    numbers = f"Its score is {_number(score)}"
    if ties:
        numbers += f", the same as for {spoken(ties[0].position)}"
    elif rival and rival_score and rival_score.is_exact and rival_score.card == score.card:
        numbers += f", just ahead of {spoken(rival.position)}"
    elif rival and rival_score:
        numbers += f"; {spoken(rival.position)} scores {_number(rival_score)}"

    if score.evaluation.is_winning_chance and score.is_exact:
        chance = percent(score.evaluation.expected_result(score.value))
        outlook = f"gives {side_at(root)} an estimated {chance} chance of winning"
        return f"{opening_words(chosen)} {outlook}. {numbers}."
    if end and (lead := _material_gained(root, end, [root.position, rival_end or root.position])):
        return f"{name} leaves {side_at(root)} {lead}, as far as the search looked. {numbers}."
    if commentary_on(root.position.game).blocks(root.position, chosen.position):
        return f"{name} {_effects(chosen)}. {numbers}."  # no player needs another reason
    opening, other = opening_words(chosen), spoken(rival.position) if rival else ""
    if end and rival_end and (gains := _gains(search, root, end, rival_end)):
        return f"{opening} leads to {gains}, compared with {other}. {numbers}."
    if end and (gains := _gains(search, root, end, root.position)):
        return f"{opening} leads to {gains}, compared with now. {numbers}."
    if rival and (gains := _gains(search, root, chosen.position, rival.position)):
        return f"{opening} means {gains} at once, compared with {other}. {numbers}."
    return f"{opening} is as good as any move that the search found. {numbers}."


def _line_below(search: FinishedSearch, move: Node) -> tuple[int, ...]:
    """The best line after a root move, as far as it was recorded: to go further would be another search."""
    node, opened, line = move, {move.path[:0]}, []
    while node.best_visit is not None and node.best_move is not None:
        line.append(node.best_move)
        opened.add(node.path)
        snapshot = search.snapshot(OpenNodes(frozenset(opened))) if node.recorded else None
        if not (child := snapshot and snapshot.root.find((*node.path, node.best_visit))):
            break
        node = child
    return tuple(line)


def _scored_position(
    search: FinishedSearch, root: Node, move: Node, line: tuple[int, ...]
) -> Position | None:
    """The end of a root move's line, if its score is the evaluation there. A mean over dice is not."""
    position, score = move.position, _score(move)
    for each in line:
        position = position.after(each)
    if search.evaluation is None or score is None or position.is_over:
        return None
    value = _sign_of(root) * search.evaluation.function(position.state)
    return position if isclose(value, score.value, abs_tol=1e-9) else None


def _gains(search: FinishedSearch, root: Node, better: Position, worse: Position) -> str:
    """What favours the mover most in one position, compared with another: "more of the centre for Red"."""
    if search.evaluation is None:
        return ""
    game, side = better.game, root.position.to_move
    better_terms, worse_terms = (search.evaluation.terms(each.state) for each in (better, worse))
    if not {term.name for term in better_terms} & {term.name for term in worse_terms}:
        return ""  # they were judged in different ways, as when only one is in an endgame database
    changes: dict[str, list[float]] = {}  # in each term, for each side
    for terms, sign in ((better_terms, 1), (worse_terms, -1)):
        for term in terms:
            change = changes.setdefault(term.name.split(" (×")[0], [0, 0])  # without its weight
            change[FIRST] += sign * term.first
            change[SECOND] += sign * term.second
    gains = {name: change[side] - change[1 - side] for name, change in changes.items()}
    least = max(max(gains.values(), default=0) * LEAST_SHARE, 1e-9)
    names = sorted((name for name in gains if gains[name] >= least), key=lambda name: -gains[name])
    phrases: dict[int, list[str]] = {}
    for name in names[:MAX_TERMS]:
        higher, lower = commentary_on(game).words_for(name)
        if changes[name][side] >= -changes[name][1 - side]:
            phrases.setdefault(side, []).append(higher)
        else:  # the gain is mostly the opponent's loss
            phrases.setdefault(1 - side, []).append(lower)
    return " and ".join(f"{listed(words)} for {game.sides[owner]}" for owner, words in phrases.items())


def _material_gained(root: Node, end: Position, others: list[Position]) -> str:
    """Such as "a bishop up", if the mover has pieces to spare at `end` that it lacks in one of `others`."""
    game, sign = end.game, _sign_of(root)
    lead = {kind: sign * count for kind, count in game.material_lead(end).items()}
    counts = (each for other in others for each in game.material_lead(other).items())
    if not any(lead[kind] > max(0, sign * count) for kind, count in counts):
        return ""
    more, fewer = _pieces(lead), _pieces({kind: -count for kind, count in lead.items()})
    return f"with {more} for {fewer}" if fewer else f"{more} up"


def _pieces(counts: Mapping[tuple[str, str], int]) -> str:
    names = [
        f"a {one}" if count == 1 else f"{_in_words(count)} {several}"
        for (one, several), count in counts.items()
        if count > 0
    ]
    return listed(names) if names else ""


# Helpers


def _chosen(root: Node) -> Node | None:
    return None if root.best_visit is None else root.find((root.best_visit,))


def _score(move: Node) -> Score | None:
    return move.stats.score if isinstance(move.stats, ScoreStatistics) and move.is_finished else None


def _sign_of(root: Node) -> int:
    """What turns the first player's viewpoint into the mover's."""
    return 1 if root.position.to_move == FIRST else -1


def _subject(move: Node) -> str:
    """A move's name at the start of a sentence. Notation keeps its case: bxa6 is not Bxa6."""
    name = spoken(move.position)
    return name if name == move.name else name[0].upper() + name[1:]


def _effects(move: Node) -> str:
    assert move.position.previous is not None
    effects = commentary_on(move.position.game).effects(move.position.previous, move.position)
    return listed(effects) if effects else ""


def opening_words(move: Node) -> str:
    """The subject of a sentence on what the search found, after one on what the move does, if anything."""
    return f"{_subject(move)} {effects}. It" if (effects := _effects(move)) else _subject(move)


def _number(score: Score) -> str:
    return PLAIN_BOUND_WORDS[score.bound] + score.text().lstrip("≤≥ ")


def _in_words(number: int) -> str:
    return NUMBER_WORDS[number] if number < len(NUMBER_WORDS) else str(number)
