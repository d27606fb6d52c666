"""Adds a game's variations, comments and marks to the tree of its main line.

Variations often hold typing errors, null moves or plain words, which must not make the game unreadable.
So where a variation cannot be played any further, the rest of it is kept as a comment, with a notice.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from engines.errors import IllegalError, InputError, quoted
from engines.model.comments import COMMENT_BREAK
from engines.model.file_format import GameFileFormat
from engines.model.game_tree import GameNode, GameTree, Turn
from engines.model.marks import NOVELTY
from engines.model.score_sheet import move_number
from engines.records.pgn.moves import NOVELTY_SIGN, Replay, is_move
from engines.records.pgn.tokens import Kind, Token, Tokens
from engines.records.saved_game import MAX_SAVED_PLIES, MAX_TREE_PLIES


@dataclass
class _OpenLine:
    """The main line, or a variation whose closing bracket is still to come."""

    node: GameNode  # its last move or, until it has one, the move that it is an alternative to
    has_moves: bool = False
    opening: int = 0  # the index of its opening bracket, until it has a move
    comments: list[str] = field(default_factory=list)  # these two wait for its first move
    nags: set[int] = field(default_factory=set)


class VariationReader:
    def __init__(self, file_format: GameFileFormat, tokens: Tokens, replay: Replay, tree: GameTree) -> None:
        self.notices: list[str] = []
        self._format, self._tokens, self._replay, self._root = file_format, tokens.all, replay, tree.root
        self._source = tokens.source
        self._lines = [_OpenLine(tree.root)]
        self._comments: dict[GameNode, list[str]] = defaultdict(list)
        self._plies = len(tree.turns)

    def run(self) -> None:
        index = 0
        while index < len(self._tokens):
            try:
                self._read(index)
                index += 1
            except InputError as error:
                index = self._keep_as_comment(index, str(error))
        self._comments[self._root] += (f"${nag}" for nag in sorted(self._lines[0].nags))  # it has no move
        for node, comments in self._comments.items():
            node.comment = COMMENT_BREAK.join(comments)

    def _read(self, index: int) -> None:
        token, line = self._tokens[index], self._lines[-1]
        if token.kind is Kind.OPEN:
            self._lines.append(_OpenLine(line.node, opening=index))
        elif token.kind is Kind.CLOSE:
            self._close()
        elif token.kind is Kind.COMMENT:
            is_waiting = token.depth and not line.has_moves
            (line.comments if is_waiting else self._comments[line.node]).append(token.text)
        elif token.kind is Kind.NAG:
            self._add_nag(token.nag)
        elif token.kind is Kind.WORD and token.depth:
            self._read_word_of_variation(index)
        elif index in self._replay.moves:
            self._go_on_to(line.node.variations[0])
        elif index == self._replay.null_move:
            raise IllegalError("")  # the replay has given the notice
        elif token.text == NOVELTY_SIGN:
            self._add_nag(NOVELTY)

    def _read_word_of_variation(self, index: int) -> None:
        word, line = self._tokens[index].text, self._lines[-1]
        node, following = line.node, self._tokens[index + 1]  # there is at least a closing bracket
        next_word = following.text if following.kind is Kind.WORD else ""
        if _is_bare_number(self._tokens[index]) and next_word:
            return
        may_be_novelty = word == NOVELTY_SIGN and line.has_moves and not self._tokens[index - 1].number
        if may_be_novelty and not (next_word and is_move(self._format, node.position, word + next_word)):
            self._add_nag(NOVELTY)
            return
        if word in self._format.null_moves:
            raise IllegalError(f"{quoted(word)} is a null move, which the rules forbid")
        if not isinstance(node, Turn):
            raise IllegalError("it comes before the first move")
        if self._plies >= MAX_TREE_PLIES or node.depth >= MAX_SAVED_PLIES:
            raise IllegalError("the game has reached the limit on its moves")
        self._go_on_to(self._play(node if line.has_moves else node.parent, word))
        self._plies += 1

    def _play(self, node: GameNode, word: str) -> Turn:
        position = node.position.played_on()
        if position.is_over:
            position.after_typed(word)  # which says how the game ended
        after = position.after(self._format.read_move(position, word))
        if isinstance(node, Turn):  # the line may go on from a draw that nobody claimed
            node.after = node.position = position
        return node.add_variation(after)

    def _go_on_to(self, turn: Turn) -> None:
        line = self._lines[-1]
        turn.starting_comment, turn.nags = COMMENT_BREAK.join(line.comments), line.nags
        self._lines[-1] = _OpenLine(turn, has_moves=True)

    def _add_nag(self, nag: int) -> None:
        line = self._lines[-1]
        (line.node.nags if line.has_moves and isinstance(line.node, Turn) else line.nags).add(nag)

    def _close(self) -> None:
        """What a variation without moves holds, as in PDN's (!), belongs to the move before it."""
        line = self._lines.pop()
        self._comments[line.node] += line.comments
        for nag in line.nags:
            self._add_nag(nag)

    def _keep_as_comment(self, start: int, cause: str) -> int:
        """Make a comment of the rest of the open line, and say where that line ends."""
        tokens, line, end = self._tokens, self._lines[-1], start
        depth = tokens[start].depth
        while end < len(tokens) and (tokens[end].kind, tokens[end].depth) != (Kind.CLOSE, depth):
            end += 1
        stop = tokens[end].start if end < len(tokens) else len(self._source)
        if depth and not line.has_moves:
            line.comments, line.nags = (
                [f"({self._words_between(tokens[line.opening].start + 1, stop)})"],
                set(),
            )
        else:
            while start and (tokens[start - 1].kind is Kind.NUMBER or _is_bare_number(tokens[start - 1])):
                start -= 1
            self._comments[line.node].append(self._words_between(tokens[start].start, stop))
        if cause:
            node = line.node
            place = f" at {move_number(self._root, node)} {node.name}" if isinstance(node, Turn) else ""
            self.notices.append(f"a variation{place} is kept as a comment from there on, because {cause}")
        return end

    def _words_between(self, start: int, stop: int) -> str:
        return " ".join(self._source[start:stop].split())


def _is_bare_number(token: Token) -> bool:
    """A move's number, without its dot."""
    return token.kind is Kind.WORD and token.text.isdecimal() and len(token.text) < 4
