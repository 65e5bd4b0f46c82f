"""Lesson 2: which moves are legal, and making one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tttlib.checker.exercise import Evidence, Exercise, Like, Only, exercise
from tttlib.checker.trial import Case, Mistake, Problem, Trial, shared_board
from tttlib.exercises import oracle
from tttlib.exercises.kinds import ANSWER_BECAUSE, SWAPPED, Truth, as_truth
from tttlib.exercises.oracle import RIVAL, SQUARES, START, text
from tttlib.game.rules import Board
from tttlib.learner_code.inspection import Function


class OnASquare(Truth):
    enough_failures = 2000

    def remarks(self, seen: Evidence) -> list[str]:
        for row, col in [(-1, 0), (0, -1), (3, 0), (0, 3)]:
            case = Case(START, seen.trials[0].args._replace(row=row, col=col))
            trial = seen.examiner.call(case._replace(expected=self.answer_of(self.right, case)))
            if trial.problem:
                does = trial.fault.what if trial.fault else "does not reject it"
                remark = (
                    f"Given {row, col}, which is off the board, it {does}. That passes, but "
                    "returning `False` is safer. Python reads index -1 as the last one."
                )
                return [remark, *super().remarks(seen)]
        return super().remarks(seen)


def _every_square() -> Iterator[tuple[str, int, int]]:
    """every square of all 5,478 positions, and of each again with X and O exchanged"""
    return ((position, *square) for position in oracle.boards() for square in SQUARES)


def _is_empty(trial: Trial) -> bool:
    return (trial.args.row, trial.args.col) in oracle.free(trial.position)


def _state(trial: Trial) -> str:
    return f"that square is {'empty' if _is_empty(trial) else 'taken'}"


def _rejects_an_edge(edge: int) -> Only:
    return Only(
        "off_by_one",
        f"Each square that it wrongly rejects has a row or column of {edge}. They run from 0 to 2.",
        lambda t: edge in t.args[:2] and _is_empty(t) and not (t.value or t.changed_board),
        is_vague=True,
    )


ONE_MARK = "It rejects squares that hold {}, but not those of the other player."


@exercise(
    OnASquare,
    cases=_every_square,
    truth=_state,
    borrows=["make_move"],
    wrong=[
        Like("swapped_row_col", SWAPPED, lambda board, row, col: board[col][row] == " "),
        Like("one_mark_only", ONE_MARK.format("X"), lambda board, row, col: board[row][col] != "X"),
        Like("one_mark_only", ONE_MARK.format("O"), lambda board, row, col: board[row][col] != "O"),
        *map(_rejects_an_edge, (0, 2)),
    ],
)
def is_valid_move(board: Board, row: int, col: int) -> bool:
    return 0 <= row < 3 and 0 <= col < 3 and board[row][col] == " "


class Effect(NamedTuple):
    returned: bool
    position: str


class MakeMove(OnASquare):
    works_on, keeps_the_board = "board", False
    diagnose = Exercise.diagnose  # the answer alone says little

    def answer_of(self, program: Function, case: Case) -> Effect:
        board = case.board()
        returned = program(board, *case.args)
        is_as_before = board == shared_board(case.position, 3)  # most are, and text costs time
        return Effect(returned, case.position if is_as_before else text(board))

    def is_right(self, trial: Trial, expected: Any) -> bool:
        return as_truth(trial.value) is expected.returned and _leaves(trial, expected.position)

    def problem(self, trial: Trial) -> Problem:
        if _leaves(trial, trial.expected.position):
            return Problem(ANSWER_BECAUSE, truth=_state(trial), right=trial.expected.returned)
        if not trial.expected.returned:
            return Problem("changed the board here, but that square is taken.")
        put = "should put {args.player} on ({args.row}, {args.col})"
        if trial.changed_board is None:
            return Problem(f"left the board as it was here, but {put}.")
        return Problem(f"{put} here, and change nothing else.")


def _every_placing() -> Iterator[tuple[str, int, int, str]]:
    """every square of all 5,478 positions, and of each again with X and O exchanged"""
    return ((position, *square, mark) for position, mark in oracle.turns() for square in SQUARES)


def _leaves(trial: Trial, position: str) -> bool:
    if trial.changed_board is None:
        return position == trial.case.position
    return bool(trial.changed_board == shared_board(position, 3))


def _lands(trial: Trial, row: int, col: int, mark: str) -> bool:
    board = trial.case.board()
    board[row][col] = mark
    return bool(trial.changed_board == board)


def _where_it_lands(seen: Evidence) -> Mistake | None:
    changes = [trial for trial in seen.failures if trial.changed_board is not None]
    if seen.always(lambda t: t.changed_board is None):
        return Mistake("mark_not_placed", "The board that it is given never changes.")
    if not changes:
        return None
    lands_there = any(_lands(t, *t.args) for t in changes)
    if lands_there and seen.all_failures(lambda t: not t.expected.returned):
        return Mistake("overwrites_square", "It writes over marks that are already there.")
    lands_mirrored = all(_lands(t, t.args.col, t.args.row, t.args.player) for t in changes)
    if lands_mirrored and any(t.args.row != t.args.col for t in changes):
        return Mistake("swapped_row_col", "The mark lands with its row and column exchanged.")
    if all(_lands(t, t.args.row, t.args.col, RIVAL[t.args.player]) for t in changes):
        return Mistake("ignores_player", "The square is right, but the mark is not `player`.")
    return None


@exercise(
    MakeMove,
    cases=_every_placing,
    wrong=[
        _where_it_lands,
        Like(
            "always_true",
            "It says `True` even when the square is taken.",
            lambda *args: make_move(*args) or True,
            is_vague=True,
        ),
        Only(
            "no_return",
            "The mark is placed, but then it has to return `True`.",
            lambda t: t.value is None and _leaves(t, t.expected.position),
        ),
        *map(_rejects_an_edge, (0, 2)),
    ],
)
def make_move(board: Board, row: int, col: int, player: str) -> bool:
    if is_free := is_valid_move(board, row, col):
        board[row][col] = player
    return is_free
