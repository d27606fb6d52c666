"""What is written on and beside the cards of a tree, for the window and for exports alike."""

from engines.games.tree.nodes import TreeNode
from engines.games.tree.rules import node_of
from engines.games.tree.writing import write_number, write_static
from engines.inspection.snapshot import Node, Status
from engines.inspection.statistics import Tally, Tone
from engines.inspection.words import amount, odds, role_of, share_text, visit_name
from engines.rules import CHANCE, FIRST
from gameui.layout.frame import TreeFrame
from gameui.layout.tree import Slot

PRIOR_MEANING = "the network's first guess"
UNSEARCHED_WORDS = {Status.PRUNED: "pruned", Status.SKIPPED: "skipped", Status.WAITING: "not yet"}


def name_of(node: Node, dice_are_fixed: bool) -> str:
    if not node.path:
        return "root"
    if (probability := node.probability) is None:
        return visit_name(node)
    return f"roll {node.name} · {'fixed' if dice_are_fixed else odds(probability)}"


def result_of(node: Node, raw: bool) -> list[tuple[str, Tone]]:
    """The lines under a card's board. A prior, if there is one, is last. `raw`: in the evaluation's units."""
    return _own_result(node, raw) + ([(prior, Tone.PRIOR)] if (prior := prior_of(node)) else [])


def prior_of(node: Node) -> str:
    """A move has its prior even before it is tried."""
    return "" if node.stats.prior is None else f"prior {share_text(node.stats.prior)}"


def _own_result(node: Node, raw: bool) -> list[tuple[str, Tone]]:
    if node.is_unsearched:
        return [(UNSEARCHED_WORDS[node.status], Tone.UNSEARCHED)]
    if node.stats.has_result:
        return node.stats.card_lines(
            raw, node.is_finished, is_move=bool(node.path) and node.probability is None
        )
    if node.status is Status.SEARCHING:
        return [("…", Tone.SO_FAR)]
    return [("chosen" if node.path else "by rule", Tone.CHOICE)]


def under_more(slot: Slot) -> list[str]:
    """The lines under "+27 more", which say how many of those moves were not fully checked."""
    assert slot.parent is not None
    shown = {each.node for each in slot.parent.children}
    count = sum(child.is_not_fully_checked for child in slot.node.children if child not in shown)
    return ["not fully" if count == slot.hidden else f"{count} not fully", "checked"] if count else []


def under_symbol(node: Node) -> list[tuple[str, Tone]]:
    """The lines under a textbook node. A leaf's value is in its box, and an unsearched node has none."""
    is_leaf = node.position.is_over
    caption = [(text, Tone.BOUND)] if is_leaf and (text := leaf_caption(node_of(node.position.state))) else []
    if node.stats.samples:
        mean = [line for line in result_of(node, raw=False) if line[1] is Tone.MEAN and not is_leaf]
        return [*caption, *mean, (_visits_of(node), Tone.DETAIL)]
    if is_leaf or node.is_unsearched or not (node.stats.has_result or node.status is Status.SEARCHING):
        return caption
    return result_of(node, raw=False)


def _visits_of(node: Node) -> str:
    """In a tree that was given counts, with the wins too: as they are written, for the side that moved."""
    stats, lineage = node.stats, node.position.lineage()
    if not (isinstance(stats, Tally) and node_of(lineage[0].state).visits):
        return f"{stats.samples:,}×"
    movers = [each.to_move for each in lineage[-len(node.path) - 1 : -1]]
    # The search keeps the root's wins for the side to move, and an outcome's for the second player.
    is_turned = not movers or (movers[-1] == CHANCE and [m for m in movers if m != CHANCE][-1] == FIRST)
    return f"{amount(stats.visits - stats.wins if is_turned else stats.wins)}/{stats.visits}"


def leaf_caption(leaf: TreeNode) -> str:
    """Under a textbook leaf's box: its name, and whether it is the unknown."""
    if leaf.is_unknown:
        return f"{leaf.name}: x" if leaf.name else "x"
    return leaf.name


def static_label(node: TreeNode) -> str:
    """Beside a textbook node that has a static value. In small type a ~ would be taken for a minus."""
    return "≈ " + write_static(node).replace("-", "−") if node.has_static else ""


def branch_label(node: Node) -> str:
    """On a textbook's edge: a probability, the number of a first move that has no name, or nothing."""
    if (probability := node.probability) is not None:
        return min(write_number(probability), f"{probability:.3f}", key=len)
    return node.name if len(node.path) == 1 and not node_of(node.position.state).name else ""


def edge_share(node: Node, parent: Node) -> float | None:
    """The share of its parent's trials or games that went through a node, if both count them."""
    return node.stats.samples / parent.stats.samples if node.stats.samples and parent.stats.samples else None


def is_cut(slot: Slot) -> bool:
    """Whether a textbook would strike through the edge down to this slot."""
    return (
        slot.node.status is Status.PRUNED and slot.parent is not None and not slot.parent.node.is_unsearched
    )


def row_label(frame: TreeFrame, row: list[Slot]) -> tuple[int | None, str, str]:
    """The player that a row is about, if there is just one, and two lines that say so."""
    root, sides = frame.snapshot.root, frame.search.position.sides
    row = [slot for slot in row if not slot.hidden] or row
    is_about_moves_made = (
        root.stats.is_for_mover or frame.search.statistics.has_priors or frame.search.rule is not None
    )
    if is_about_moves_made:
        choosers = [slot.parent.node for slot in row if slot.parent]
    else:
        choosers = [slot.node for slot in row if not slot.node.position.is_over]
    players = {node.position.to_move for node in choosers}
    if (
        root.position.separate_payoffs
        and not is_about_moves_made
        and len(players - {CHANCE}) == len(players) == 1
    ):
        (player,) = players
        return player, sides[player], "its highest"
    if root.position.game.has_payoffs and not is_about_moves_made:
        role = role_of(frame.search, choosers[0]) if len(players) == 1 else ""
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
    role = role_of(frame.search, choosers[0])
    if role == "chance" and player != CHANCE:
        return player, role, f"{sides[player]} at random"
    return player, role, "picks a roll" if player == CHANCE else f"{sides[player]} picks"
