"""Faults that leave a wrong board."""

from engines.teaching.diagnosis.explaining.explainer import Explainer
from engines.teaching.diagnosis.result import Fault


class BoardExplainer(Explainer):
    def irregular_board(self, node: int, _other: int) -> Fault | None:
        """The board is wrong: a move was not undone, the wrong side moved, or the file's rules differ."""
        trace, parent = self.trace, self.trace.parent[node]
        board, run = trace.boards.get(node, "?"), self.lines.run_at(parent)
        siblings = trace.children(parent)
        if node != siblings[0]:
            before = siblings[siblings.index(node) - 1]
            if self._has_extra_piece(node):
                left = self.attempt.move_name(parent, trace.move[before])
                message = (
                    f"{self.words.at(parent)} {left} was tried and never taken back, so the next move was "
                    f"searched on the board {board}. Undo the move after the call, or search a copy."
                )
                return self._fault("move not undone", message, parent, self.lines.of_move(run, parent, node))
        if not parent:
            return None  # we may have asked it to play the wrong side
        move, side = self.attempt.move_name(parent, trace.move[node]), self.attempt.side_name(parent)
        if self._same_side_again(node):
            message = (
                f"{self.words.at(parent)} it is {side}'s turn, but the side that had just moved moved again: "
                f"{move} gave the board {board}. The call must hand the turn to the other side."
            )
            if self.paths.is_callers_fault(parent):
                return self._at_call(
                    "{0} calling {0}".format(self.words.role_name(trace.parent[parent])), message, parent
                )
            return self._fault("wrong piece", message, parent, self.lines.of_move(run, parent, node))
        message = (
            f"{self.words.at(parent)} {move} by {side} gave the board {board}, which the rules do not allow."
        )
        return self._fault("wrong rules", message, parent, self.lines.of_move(run, parent, node))

    def _pieces(self, node: int, side: int) -> tuple[int, int]:
        """How many pieces a side has on a node's wrong board, and how many it had on the parent's."""
        game, parent = self.program.game, self.trace.position(self.attempt.position, self.trace.parent[node])
        letter = game.sides[side % 2][0]
        return self.trace.boards.get(node, "").count(letter), "".join(game.board(parent)).count(letter)

    def _has_extra_piece(self, node: int) -> bool:
        return sum(now - before for now, before in (self._pieces(node, 0), self._pieces(node, 1))) > 1

    def _same_side_again(self, node: int) -> bool:
        now, before = self._pieces(node, self.attempt.side + self.attempt.depth[node])
        return now > before
