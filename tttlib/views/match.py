"""The state of a game on the clickable board, with no widgets in it."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from tttlib.arena import referee
from tttlib.drawing.markup import brief
from tttlib.game import rules
from tttlib.game.notation import board_code
from tttlib.game.rules import OTHER, Board, Move, Player, copy_board
from tttlib.learner_code.faults import NOT_WRITTEN, Fault
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import name_of

RULE_SECONDS = 3


class Turn(NamedTuple):
    board: Board
    player: str  # the side to move
    last: Move | None = None
    result: str | None = None


class Note(NamedTuple):
    text: str
    code: str = ""


class Match:
    """Games against one opponent (None for a second person), and their running score."""

    def __init__(
        self,
        start: Turn,
        k: int | None,
        opponent: Player | None,
        you: str,
        make_move: Callable[..., Any] | None = None,
        check_winner: Callable[..., Any] | None = None,
    ) -> None:
        self.k, self.opponent, self.you = k, opponent, you
        self._make_move, self._check_winner = make_move, check_winner
        self.turns = [start]
        self.notes: list[Note] = []
        self._earlier_results: Counter[str | None] = Counter()

    @property
    def now(self) -> Turn:
        return self.turns[-1]

    @property
    def score(self) -> Counter[str | None]:
        return self._earlier_results + Counter([self.now.result])

    @property
    def opponent_is_next(self) -> bool:
        return self.opponent is not None and self.now.player != self.you and not self.now.result

    def restart(self) -> None:
        self._earlier_results = self.score
        del self.turns[1:]

    def undo(self) -> None:
        """Go back to before the last move that a person chose."""
        for index in reversed(range(len(self.turns) - 1)):
            if self.opponent is None or self.turns[index].player == self.you:
                del self.turns[index + 1 :]
                return

    def move(self, square: Move) -> None:
        before, player = self.now.board, self.now.player
        board = copy_board(before)
        if self._make_move is None:
            if not rules.make_move(board, *square, player):
                self.notes.append(Note("That square is taken."))
                return
        elif not self._move_by_their_rule(self._make_move, board, square):
            return
        # Their rule may have marked another square than the one that was clicked.
        changed = [
            (row, col)
            for row, marks in enumerate(board)
            for col, mark in enumerate(marks)
            if mark != before[row][col]
        ]
        last = changed[0] if len(changed) == 1 else None
        self.turns.append(Turn(board, OTHER[player], last, self._result(board, player)))

    def let_move(self, player: Player) -> None:
        with Guard() as guard:
            reply = referee.ask(guard, player, self.now.board, self.now.player)
        call = f"({board_code(rules.seen_by(self.now.board, self.now.player))})"
        self._report(player, call, reply.printed, reply.fault)
        if reply.move:
            self.move(reply.move)

    def _move_by_their_rule(self, rule: Callable[..., Any], board: Board, square: Move) -> bool:
        value, fault = self._run(rule, board, *square, self.now.player)
        if fault:
            return False
        said = f"`{name_of(rule)}` returned {brief(value)}"
        changed = repr(board) != repr(self.now.board)
        try:
            rules.require_board(board)
        except ValueError as error:
            self.notes.append(Note(f"{said}, and spoiled the board. {error}"))
            return False
        if (len(board), len(board[0])) != (len(self.now.board), len(self.now.board[0])):
            self.notes.append(Note(f"{said}, and changed the size of the board."))
            return False
        if not changed:
            self.notes.append(Note(f"{said}, and did not change the board."))
        elif not _is_true(value):
            self.notes.append(Note(f"{said}, although it changed the board."))
        return changed

    def _result(self, board: Board, mover: str) -> str | None:
        if self._check_winner is None:
            return rules.game_result(board, self.k)
        for player in (mover, OTHER[mover]):
            value, fault = self._run(self._check_winner, copy_board(board), player)
            if fault:
                break
            if value is not None and (getattr(value, "ndim", False) or value):
                return player
            if value is None and rules.check_winner(board, player, self.k):
                said = f"`{name_of(self._check_winner)}` returned `None` for {player}"
                self.notes.append(Note(f"{said}, so the game goes on."))
        return "draw" if rules.is_full(board) else None

    def _run(self, rule: Callable[..., Any], board: Board, *args: Any) -> tuple[Any, Fault | None]:
        call = f"({', '.join([board_code(board), *map(repr, args)])})"
        with Guard() as guard:
            value, printed, fault = guard.call(rule, [board, *args], RULE_SECONDS)
        self._report(rule, call, printed, fault)
        return value, fault

    def _report(self, function: object, call: str, printed: str, fault: Fault | None) -> None:
        name = name_of(function)
        if printed:
            self.notes.append(Note(f"`{name}` printed:", printed))
        if fault == NOT_WRITTEN:
            self.notes.append(Note(f"`{name}` is not written yet. Write it, then run this again."))
        elif fault:
            text = f"`{name}` {fault.what}. {fault.where} {fault.advice} Try it yourself:"
            self.notes.append(Note(" ".join(text.split()), name + call))


def _is_true(value: Any) -> bool:
    """Python's True, or NumPy's."""
    return value is True or (getattr(value, "shape", None) == () and value.item() is True)
