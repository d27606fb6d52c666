"""What is written on and beside the cards of a tree, for the window and for exports alike."""

from enum import Enum, auto

from engines.games.tree.nodes import write_number
from engines.inspection.snapshot import FixedDice, Node, Status
from engines.inspection.words import odds, role_of
from engines.rules import CHANCE
from gameui.layout.frame import TreeFrame
from gameui.layout.tree import Slot

GHOST_WORDS = {Status.PRUNED: "pruned", Status.SKIPPED: "skipped", Status.WAITING: "not yet"}


class Tone(Enum):
    """The kind of a line on a card, which decides its size and colour."""

    RESULT = auto()
    SO_FAR = auto()  # a result that may still change
    BOUND = auto()  # not a value, since the node was not fully checked
    MEAN = auto()  # a result for the side that made the move
    DETAIL = auto()
    GHOST = auto()
    CHOICE = auto()


def name_of(node: Node, dice_are_fixed: bool) -> str:
    if not node.path:
        return "root"
    if (probability := node.probability) is None:
        return node.name
    return f"roll {node.name} · {'fixed' if dice_are_fixed else odds(probability)}"


def result_of(node: Node, raw: bool) -> list[tuple[str, Tone]]:
    """The one or two lines under a card's board. `raw`: in the evaluation's own units."""
    if node.is_ghost:
        return [(GHOST_WORDS[node.status], Tone.GHOST)]
    if node.tally and node.path and node.probability is None:
        return [(node.tally.headline, Tone.MEAN), (node.tally.text(), Tone.DETAIL)]
    if node.tally:
        unit = node.tally.unit.removesuffix("s" * (node.tally.visits == 1))
        return [(f"{node.tally.visits:,}", Tone.RESULT), (unit, Tone.DETAIL)]
    if node.score and node.is_not_fully_checked:
        return [(node.score.text(raw), Tone.BOUND)]
    if node.score:
        return [(node.score.text(raw), Tone.RESULT if node.status is Status.SEARCHED else Tone.SO_FAR)]
    if node.status is Status.SEARCHING:
        return [("…", Tone.SO_FAR)]
    return [("by rule" if node.rule else "chosen", Tone.CHOICE)]


def under_more(slot: Slot) -> list[str]:
    """The lines under "+27 more", which say how many of those moves were not fully checked."""
    assert slot.parent is not None
    shown = {each.node for each in slot.parent.children}
    count = sum(child.is_not_fully_checked for child in slot.node.children if child not in shown)
    return ["not fully" if count == slot.hidden else f"{count} not fully", "checked"] if count else []


def under_symbol(node: Node) -> list[tuple[str, Tone]]:
    """The lines under a textbook node. A leaf's value is in its box, and an unsearched node has none."""
    is_leaf = node.position.is_over
    if node.tally:
        mean = [line for line in result_of(node, raw=False) if line[1] is Tone.MEAN and not is_leaf]
        return [*mean, (f"{node.tally.visits:,}×", Tone.DETAIL)]
    if is_leaf or node.is_ghost or not (node.score or node.status is Status.SEARCHING):
        return []
    return result_of(node, raw=False)


def branch_label(node: Node) -> str:
    """On a textbook's edge: a probability, the number of a first move, or nothing."""
    if (probability := node.probability) is not None:
        return min(write_number(probability), f"{probability:.3f}", key=len)
    return node.name if len(node.path) == 1 else ""


def is_cut(slot: Slot) -> bool:
    """Whether a textbook would strike through the edge down to this slot."""
    return slot.node.status is Status.PRUNED and slot.parent is not None and not slot.parent.node.is_ghost


def fixed_dice_lines(dice: FixedDice) -> tuple[str, str]:
    return f"Determinization {dice.number:,}: seed {dice.seed}", f"Rolls fixed as {', '.join(dice.rolls)} …"


def row_label(picture: TreeFrame, row: list[Slot]) -> tuple[int | None, str, str]:
    """The player that a row is about, if there is just one, and two lines that say so."""
    root, sides = picture.snapshot.root, picture.search.position.game.sides
    row = [slot for slot in row if not slot.hidden] or row
    is_about_moves_made = bool(root.tally or root.rule)
    if is_about_moves_made:
        choosers = [slot.parent.node for slot in row if slot.parent]
    else:
        choosers = [slot.node for slot in row if not slot.node.position.is_over]
    players = {node.position.to_move for node in choosers}
    if root.position.game.has_payoffs and not is_about_moves_made:
        role = role_of(picture.search, choosers[0]) if len(players) == 1 else ""
        takes = {"MAX": "highest", "MIN": "lowest", "chance": "mean"}.get(
            role, "mixed" if players else "leaves"
        )
        return players.pop() if role else None, role, takes
    if len(players) > 1:
        return None, "", "either side" if len(sides) == 2 else "mixed"
    if not players:
        return None, "", "" if is_about_moves_made else "game over"
    (player,) = players
    if is_about_moves_made:
        return (player, "Dice", "roll") if player == CHANCE else (player, f"{sides[player]}'s", "move")
    role = role_of(picture.search, choosers[0])
    return player, role, "picks a roll" if player == CHANCE else f"{sides[player]} picks"
