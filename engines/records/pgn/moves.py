"""Plays through the main line of a game in PGN or PDN. Any word that is not understood is reported."""

import re

from engines.errors import AmbiguousError, IllegalError, InputError, UnreadableError, quoted
from engines.model.file_format import GameFileFormat
from engines.model.game import Position
from engines.records.pgn.prose import DOTTED_NUMBER, has_words
from engines.records.pgn.text import GameText
from engines.records.pgn.tokens import Kind, Token
from engines.records.saved_game import MAX_SAVED_PLIES
from engines.rules import FIRST

NOVELTY_SIGN = "N"


def is_move(file_format: GameFileFormat, position: Position, word: str) -> bool:
    try:
        file_format.read_move(position.played_on(), word)
    except InputError as error:
        return isinstance(error, AmbiguousError)
    return True


class Replay:
    def __init__(self, file_format: GameFileFormat, start: Position, text: GameText, place: str) -> None:
        self.position = start
        self.notices: list[str] = []
        self.moves: set[int] = set()  # which of the tokens were played
        self.null_move: int | None = None  # the token at which the game had to stop
        self._format, self._start, self._text, self._place = file_format, start, text, place
        self._numbers = start.game.move_numbers(start)
        self._plies = 0

    def run(self, tokens: list[Token]) -> None:
        """Raises InputError with the place and the cause."""
        kinds = (Kind.WORD, Kind.NUMBER, Kind.BLANK_LINE)
        words = {index: each for index, each in enumerate(tokens) if not each.depth and each.kind in kinds}
        if (
            sum(each.kind is Kind.WORD and not each.text.isdigit() for each in words.values())
            > MAX_SAVED_PLIES
        ):
            raise InputError(f"{self._place}: it is longer than the limit of {MAX_SAVED_PLIES:,} plies")
        try:
            self._play(words)
            if self._text.fault:
                raise UnreadableError(self._text.fault)
            if self.null_move is None:
                self._check_length()
        except InputError as error:
            self._check_numbers(self._plies + 1)  # moves that are missing are the likelier cause
            raise self._error(type(error), str(error), self._plies) from None
        self._check_numbers(self._plies)

    def _play(self, words: dict[int, Token]) -> None:
        is_after_move = False
        later = [*("" if each.number else each.text for each in words.values()), ""][1:]
        for (index, token), following in zip(words.items(), later, strict=False):
            word = token.text
            if token.number:
                self._numbers.add(token.number, self._plies)
                is_after_move = False
            elif word == str(self._number_at(self._plies)):  # a move number without its dot
                is_after_move = False
            elif token.kind is Kind.BLANK_LINE:
                if is_after_move and is_move(self._format, self._start, following):
                    self._note(
                        f"a blank line comes before {quoted(following)}, which is read as going on "
                        "with this game; if it starts another, put a result before it"
                    )
            elif word in self._format.null_moves:
                self._note(f"{quoted(word)} is a null move, which the rules forbid, so the rest is a comment")
                self.null_move = index
                return
            elif word == NOVELTY_SIGN and is_after_move:
                if following and is_move(self._format, self.position, word + following):
                    either = f"{word}{following}, or the mark of a novelty and then {following}"
                    raise AmbiguousError(f"{quoted(f'{word} {following}')} could be {either}")
            else:
                self._play_move(word)
                self.moves.add(index)
                is_after_move = True

    def _play_move(self, word: str) -> None:
        position = self.position.played_on()
        if position.is_over:
            position.after_typed(word)  # which says how the game ended
        if re.fullmatch("[0-9]{1,3}", word) and int(word) > self._number_at(self._plies):
            raise UnreadableError(f"{quoted(word)} is not a move; if it is a move's number, the numbers skip")
        self.position = position.after(self._format.read_move(position, word))
        self._plies += 1

    def _check_length(self) -> None:
        text, plies = self._text, self._plies
        promised = text.tags.get("PlyCount", "")
        if re.fullmatch("[0-9]{1,6}", promised) and plies < int(promised):
            if not text.ending:
                raise IllegalError(f"the text breaks off after {plies} of its {promised} plies")
            self._note(f"the game ends after {plies} plies, but its PlyCount tag says {promised}")
        if text.moves_in_comment:
            index, comment = text.moves_in_comment
            # A later number tells whether moves were lost.
            if not DOTTED_NUMBER.search(" ".join(text.main_line[index:])):
                if not text.ending and not has_words(comment):
                    raise UnreadableError("the game goes on inside a comment")
                self._note(self._semicolon_warning())
        if text.tags and not text.ending and not self.position.played_on().is_over:
            self._note("no result follows the moves, so the game may have been cut short")

    def _check_numbers(self, plies: int) -> None:
        numbers, start = self._numbers, self._start
        if fault := numbers.fault():
            if numbers.number_each_ply(plies):
                self._note("each side's move has a number of its own, or else moves are missing", fault.ply)
            elif fault.is_skip:
                raise self._error(UnreadableError, fault.cause, fault.ply) from None
            else:
                self._note(fault.cause, fault.ply)
        elif (first := numbers.first(int(start.to_move != FIRST))) > self._number_at(0):
            self._note(f"the move numbers begin at {first}, so earlier moves may be missing", 0)

    def _semicolon_warning(self) -> str:
        assert self._text.moves_in_comment
        comment = quoted(self._text.moves_in_comment[1])
        return f"a ; starts a comment, so {comment} is not played; to play it, take out the semicolons"

    def _error(self, kind: type[InputError], cause: str, ply: int) -> InputError:
        warning = f" ({self._semicolon_warning()})" if self._text.moves_in_comment else ""
        return kind(f"{self._where(ply)}: {cause}{warning}")

    def _note(self, notice: str, ply: int | None = None) -> None:
        self.notices.append(f"{self._where(self._plies if ply is None else ply)}: {notice}")

    def _number_at(self, ply: int) -> int:
        return self._format.game.first_move_number(self._start) + (self._start.to_move + ply) // 2

    def _where(self, ply: int) -> str:
        side = self._format.game.sides[(self._start.to_move + ply) % 2]
        return f"{self._place}, move {self._number_at(ply)} for {side}"
