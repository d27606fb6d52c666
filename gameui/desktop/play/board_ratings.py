"""What a search or a review makes of the moves, as the big board shows it."""

from collections.abc import Sequence
from dataclasses import replace

from engines.algorithms.base import Search
from engines.inspection.best_lines import BestLine
from engines.inspection.snapshot import Node
from engines.inspection.words import share_text
from engines.teaching.review.judging import Judgement
from gameui.controller.session import Session
from gameui.layout.card_words import PRIOR_MEANING
from gameui.layout.frame import TreeFrame
from gameui.render.boards import view_for
from gameui.render.boards.view import Rating, Scene


def ratings_of(search: Search, root: Node, raw: bool) -> tuple[Rating, ...]:
    """The root moves that have a result or a prior, best first."""
    ratings = [
        Rating(child.move, text, strength, child.path[-1] == root.best_visit, not child.stats.is_mere_bound)
        for child, (text, strength) in search.ratings(root, raw).items()
    ]
    if search.statistics.has_priors:
        ratings = _with_priors(ratings, root)
    return tuple(sorted(ratings, key=_order, reverse=True))


def _with_priors(ratings: Sequence[Rating], root: Node) -> list[Rating]:
    """A move's prior and its share of the trials get one scale, so that their bars can be compared."""
    trials = max(1, sum(child.stats.samples for child in root.children))
    pairs = {child.move: (child.stats.prior or 0, child.stats.samples / trials) for child in root.children}
    highest = max(map(max, pairs.values()), default=0) or 1
    rated = {rating.move: rating for rating in ratings}
    return [
        replace(
            rated.get(move, Rating(move, share_text(0), 0, best=False)),
            strength=share / highest,
            prior=prior,
            prior_height=prior / highest,
        )
        for move, (prior, share) in pairs.items()
    ]


def ratings_of_lines(lines: Sequence[BestLine], raw: bool) -> tuple[Rating, ...]:
    """On the analysis board, the board shows the moves that are listed beside it."""
    return tuple(
        Rating(
            line.moves[0],
            line.stats.headline(raw),
            line.stats.strength(place == 0),
            place == 0,
            is_listed=True,
        )
        for place, line in enumerate(lines)
    )


def _order(rating: Rating) -> tuple[bool, float]:
    return rating.best, -1 if rating.strength is None else rating.strength


def caption_of(search: Search, are_past: bool) -> str:
    """What the ratings on the board are."""
    side = search.position.game.sides[search.position.to_move]
    if measure := search.rating_measure:
        return f"{side}'s {measure} for each move" + (", last turn" if are_past else "")
    return f"How {side} rated its last move" if are_past else f"How {side} rates each move"


def ratings_in(judgement: Judgement | None) -> tuple[Rating, ...]:
    """The better move and the played one, if a review marked it."""
    if not (judgement and judgement.mark and judgement.best and judgement.played):
        return ()
    best, played = judgement.best, judgement.played
    return (
        Rating(best.move, best.short_text, (best.worth + 1) / 2, best=True),
        Rating(played.move, f"{played.short_text} {judgement.mark}", (played.worth + 1) / 2, best=False),
    )


class BoardRatings:
    """Follows the search that is on show, and adds its ratings to the scenes that they belong to."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._rated: tuple[TreeFrame, tuple[Rating, ...]] | None = None
        self._rated_for, self._rated_raw = 0.0, False

    def update(self, seconds: float) -> bool:
        """Update the ratings on the board. Returns whether newer ones are waiting to be shown."""
        explorer, view = self._session.explorer, view_for(self._session.game)
        frame, self._rated_for = explorer.frame, self._rated_for + seconds
        if frame is None:
            self._rated = None
        elif self._rated is None or self._rated[0] is not frame or self._rated_raw != explorer.raw_values:
            same_search = self._rated is not None and self._rated[0].search is frame.search
            if same_search and not frame.final and self._rated_for < view.seconds_between_ratings:
                return True
            ratings = ratings_of_lines(frame.lines, explorer.raw_values)
            ratings = ratings or ratings_of(frame.search, frame.snapshot.root, explorer.raw_values)
            # A new depth starts with no ratings; those of the depth before stand until it has some.
            if not ratings and same_search and self._rated and frame.snapshot.depths:
                ratings = self._rated[1]
            self._rated, self._rated_for, self._rated_raw = (frame, ratings), 0, explorer.raw_values
        return False

    def added_to(self, scene: Scene, is_preview: bool = False) -> Scene:
        session = self._session
        if self._rated is None or not (
            session.explorer.visible or session.is_analysing or scene.hint is not None
        ):
            return scene
        if self._rated[0].search.is_example:
            return scene
        searched, ratings = self._rated[0].search.position, self._rated[1]
        if searched is scene.position:
            return replace(scene, ratings=ratings)
        last_turn = session.game_tree.cursor.turn or session.game_tree.last_turn
        if (
            not is_preview
            and not session.mode.awaits_person  # who would read them as advice
            and last_turn
            and searched is last_turn.before
            and view_for(session.game).keeps_ratings
        ):
            return replace(scene, ratings=ratings, ratings_are_past=True)
        return scene

    def caption_for(self, scene: Scene) -> tuple[str, str]:
        """What a scene's ratings are, and a key to their priors, or to those that were not fully checked."""
        game = scene.position.game
        if scene.ratings[0].is_listed:
            return f"{game.sides[scene.position.to_move]}'s best moves, with their scores", ""
        if self._rated is None:
            return "", ""
        needs_key = not all(each.fully_checked or each.best for each in scene.ratings)
        caption = caption_of(self._rated[0].search, scene.ratings_are_past)
        if scene.ratings[0].prior is not None:
            return caption, f"Purple is the prior: {PRIOR_MEANING}"
        return caption, view_for(game).unchecked_key if needs_key else ""
