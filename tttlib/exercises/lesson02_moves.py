"""Lesson 2: which moves are legal, and making one."""

from collections.abc import Iterator
from typing import NamedTuple

from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.vocabulary import (
    ALWAYS_TRUE,
    EVERY_POSITION,
    SWAPPED,
    Square,
    as_truth,
    none_for_false,
    one_sided,
)
from tttlib.game.rules import Move

OFF_THE_BOARD = [(-1, 0), (0, -1), (3, 0), (0, 3)]


class Placing(NamedTuple):
    row: int
    col: int
    player: str


class RuleFlaw(Flaw):
    MISJUDGED = "returned {value} here, but that square is {state}, so the answer is `{expected}`."
    OVERWROTE = "changed the board here, but that square is taken, so nothing may change."
    NOT_PLACED = (
        "left the board as it was here, but should put {args.player} on ({args.row}, {args.col})."
    )
    MISPLACED = (
        "should put {args.player} on ({args.row}, {args.col}) here, and change nothing else."
    )


class IsValidMove(Exercise):
    """Say whether a square is empty."""

    signature = "is_valid_move(board, row, col)"
    scope = f"every square of {EVERY_POSITION}"
    enough_failures = 2000

    def cases(self) -> Iterator[Case]:
        squares = [Square(*square) for square in oracle.SQUARES]
        for position in oracle.boards():
            for square, held in zip(squares, position, strict=True):
                yield Case(position, square, held == " ")

    def judge(self, trial: Trial) -> Problem | None:
        if trial.value is trial.case.expected or as_truth(trial.value) is trial.expected:
            return None
        return Problem(RuleFlaw.MISJUDGED, state="empty" if trial.expected else "taken")

    def squares_to_mark(self, case: Case) -> list[Move]:
        return [(case.args.row, case.args.col)]

    def remarks(self, seen: Evidence) -> list[str]:
        for row, col in OFF_THE_BOARD:
            args = seen.trials[0].args._replace(row=row, col=col)
            trial = seen.examiner.call(Case(oracle.START, args, False))
            if trial.problem:
                does = trial.fault.what if trial.fault else "does not reject it"
                remark = (
                    f"Given {row, col}, which is off the board, it {does}. That passes, but "
                    "returning `False` is safer. Python reads index -1 as the last one."
                )
                return [remark, *none_for_false(seen)]
        return none_for_false(seen)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if mistake := one_sided(seen):
            return mistake
        if seen.always(lambda t: bool(t.value) is (_held(t, t.args.col, t.args.row) == " ")):
            return SWAPPED
        for mark in "XO":
            if all(
                bool(t.value) is (_held(t, t.args.row, t.args.col) != mark) for t in seen.trials
            ):
                advice = f"It rejects squares that hold {mark}, but not those of the other player."
                return Mistake("one_mark_only", advice)
        return _rejects_an_edge(seen)


class MakeMove(IsValidMove):
    """Place the mark and return True, or change nothing and return False."""

    signature = "make_move(board, row, col, player)"

    def cases(self) -> Iterator[Case]:
        placings = {mark: [Placing(*square, mark) for square in oracle.SQUARES] for mark in "XO"}
        for position, mark in oracle.turns():
            for placing, held in zip(placings[mark], position, strict=True):
                yield Case(position, placing, held == " ")

    def judge(self, trial: Trial) -> Problem | None:
        return Problem(RuleFlaw.NOT_PLACED) if trial.expected else super().judge(trial)

    def judge_changed_board(self, trial: Trial) -> Problem | None:
        if not trial.expected:
            return Problem(RuleFlaw.OVERWROTE)
        if not _lands(trial, *trial.args):
            return Problem(RuleFlaw.MISPLACED)
        return super().judge(trial)

    def code_to_try(self, name: str, case: Case) -> str:
        return self.code_to_see_the_board(name, case)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        changes = [trial for trial in seen.failures if trial.changed_board is not None]
        if seen.always(lambda t: t.changed_board is None):
            return Mistake("mark_not_placed", "The board that it is given never changes.")
        if changes and seen.all_failures(lambda t: not t.expected):
            advice = "It is right on empty squares, but writes over marks that are already there."
            return Mistake("overwrites_square", advice)
        if changes and all(_lands(t, t.args.col, t.args.row, t.args.player) for t in changes):
            return SWAPPED._replace(advice="The mark lands with its row and column exchanged.")
        if changes and all(
            _lands(t, t.args.row, t.args.col, oracle.RIVAL[t.args.player]) for t in changes
        ):
            return Mistake("ignores_player", "The square is right, but the mark is not `player`.")
        if seen.all_failures(lambda t: t.expected and t.value is None and _lands(t, *t.args)):
            return Mistake("no_return", "The mark is placed, but then it has to return `True`.")
        if seen.always(lambda t: t.value is True):
            return ALWAYS_TRUE._replace(advice="It says `True` even when the square is taken.")
        return _rejects_an_edge(seen)


def _rejects_an_edge(seen: Evidence) -> Mistake | None:
    rejected = [t for t in seen.failures if t.expected and not t.value and not t.changed_board]
    for edge in (0, 2):
        if rejected == seen.failures and all(edge in (t.args.row, t.args.col) for t in rejected):
            advice = (
                f"Every square that it wrongly rejects has a row or column of {edge}. "
                "Rows and columns run from 0 to 2, both included."
            )
            return Mistake("off_by_one", advice, is_vague=True)
    return None


def _held(trial: Trial, row: int, col: int) -> str:
    return trial.position[3 * row + col]


def _lands(trial: Trial, row: int, col: int, mark: str) -> bool:
    board = trial.case.board()
    board[row][col] = mark
    return bool(trial.changed_board == board)


EXERCISES = [IsValidMove(), MakeMove()]
