"""The rules of a game, in which a learner's `make_move` and `check_winner` can replace ours."""

import contextlib
from collections.abc import Callable
from typing import Any, NamedTuple

from tttlib.drawing.markup import brief
from tttlib.game import rules
from tttlib.game.notation import board_code
from tttlib.game.rules import OTHER, Board, Move, copy_board
from tttlib.learner_code.faults import NOT_WRITTEN, Fault
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import name_of

Rule = Callable[..., Any]
RULE_SECONDS = 3


class Note(NamedTuple):
    text: str
    code: str = ""


class BrokenRule(ValueError):
    """A learner's rule gave no answer that a game could go on with."""


class Rules:
    """For one game, with a person watching: whatever goes wrong is added to `notes`."""

    def __init__(
        self, make_move: Rule | None = None, check_winner: Rule | None = None, k: int | None = None
    ) -> None:
        for name, rule in [("make_move", make_move), ("check_winner", check_winner)]:
            if rule is not None and not callable(rule):
                raise ValueError(f"{name} must be a function, without brackets, not {brief(rule)}.")
        self.make_move, self.check_winner, self.k = make_move, check_winner, k
        self.notes: list[Note] = []

    @property
    def are_own(self) -> bool:
        return self.make_move is not None or self.check_winner is not None

    def after(self, board: Board, square: Move, player: str) -> Board | None:
        """A copy of the board after this move, or None if the move is refused."""
        child = copy_board(board)
        if self.make_move is None:
            if rules.make_move(child, *square, player):
                return child
            self._remark(Note("That square is taken."))
            return None
        value, fault = self._run(self.make_move, child, *square, player)
        if fault:
            return None
        said = f"`{name_of(self.make_move)}` returned {brief(value)}"
        if damage := _damage(board, child):
            self._broken(Note(f"{said}, and {damage}"))
            return None
        if child == board:
            self._remark(Note(f"{said}, and did not change the board."))
            return None
        if not _is_true(value):
            self._remark(Note(f"{said}, although it changed the board."))
        return child

    def result(self, board: Board, mover: str) -> str | None:
        """As `game_result`, just after a move by `mover`."""
        if self.check_winner is None:
            return rules.game_result(board, self.k)
        for player in (mover, OTHER[mover]):
            value, fault = self._run(self.check_winner, copy_board(board), player)
            if fault:
                break
            if value is not None and (getattr(value, "ndim", False) or value):
                return player
            if value is None and rules.check_winner(board, player, self.k):
                said = f"`{name_of(self.check_winner)}` returned `None` for {player}"
                self._remark(Note(f"{said}, so the game goes on."))
        return "draw" if rules.is_full(board) else None

    def report(self, function: object, call: str, printed: str, fault: Fault | None) -> None:
        """Note what a call printed, and how it failed."""
        name = name_of(function)
        if printed:
            self._remark(Note(f"`{name}` printed:", printed))
        if fault == NOT_WRITTEN:
            self._broken(Note(f"`{name}` is not written yet. Write it, then run this again."))
        elif fault:
            text = f"`{name}` {fault.what}. {fault.where} {fault.advice} Try it yourself:"
            self._broken(Note(" ".join(text.split()), name + call))

    def _run(self, rule: Rule, board: Board, *args: Any) -> tuple[Any, Fault | None]:
        call = f"({', '.join([board_code(board), *map(repr, args)])})"
        with self._guard() as guard:
            value, printed, fault = guard.call(rule, [board, *args], RULE_SECONDS)
        self.report(rule, call, printed, fault)
        return value, fault

    def _guard(self) -> contextlib.AbstractContextManager[Guard]:
        return Guard()

    def _remark(self, note: Note) -> None:
        self.notes.append(note)

    def _broken(self, note: Note) -> None:
        self.notes.append(note)


class SearchRules(Rules):
    """For a tool that tries every move: a broken rule raises BrokenRule, and nothing is noted."""

    def __init__(self, guard: Guard, make_move: Rule | None, check_winner: Rule | None) -> None:
        super().__init__(make_move, check_winner)
        self._open_guard = guard

    def moves(self, board: Board, player: str) -> dict[Move, Board]:
        """Every legal move, with the board that it leads to."""
        # As on the clickable board, their rule may allow a square that is taken.
        squares = [(row, col) for row, marks in enumerate(board) for col in range(len(marks))]
        children = {square: self.after(board, square, player) for square in squares}
        return {square: child for square, child in children.items() if child}

    def _guard(self) -> contextlib.AbstractContextManager[Guard]:
        return contextlib.nullcontext(self._open_guard)

    def _remark(self, note: Note) -> None:
        pass

    def _broken(self, note: Note) -> None:
        raise BrokenRule(f"{note.text} `{note.code}`" if note.code else note.text)


def changed_square(before: Board, after: Board) -> Move | None:
    """The square in which two boards differ, if there is exactly one."""
    changed = [
        (row, col)
        for row, marks in enumerate(after)
        for col, mark in enumerate(marks)
        if mark != before[row][col]
    ]
    return changed[0] if len(changed) == 1 else None


def _damage(before: Board, after: Board) -> str | None:
    try:
        rules.require_board(after)
    except ValueError as error:
        return f"spoiled the board. {error}"
    if (len(after), len(after[0])) != (len(before), len(before[0])):
        return "changed the size of the board."
    return None


def _is_true(value: Any) -> bool:
    """Python's True, or NumPy's."""
    return value is True or (getattr(value, "shape", None) == () and value.item() is True)
