"""Lesson 2: which moves are legal, and making one."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from tttlib import Board
from tttlib.judging import (
    Case,
    Evidence,
    Examiner,
    Like,
    Mistake,
    Only,
    Pattern,
    Problem,
    Trial,
    exercise,
)

from . import oracle
from .judges import SWAPPED, yes_or_no
from .oracle import RIVAL, SQUARES, START, board_of, position_in


def _off_the_board(examiner: Examiner, *player: str) -> str | None:
    for row, col in [(-1, 0), (0, -1), (3, 0), (0, 3)]:
        trial = examiner.call(examiner.case(board_of(START), row, col, *player))
        if trial.problem:
            does = trial.fault.what if trial.fault else "does not reject it"
            return (
                f"Given {row, col}, which is off the board, it {does}. That passes, but "
                "returning `False` is safer. Python reads index -1 as the last one."
            )
    return None


def _every_square() -> Iterator[tuple[Board, int, int]]:
    """every square of all 5,478 positions"""
    return ((board, *square) for board in map(board_of, oracle.histories()) for square in SQUARES)


def _is_empty(trial: Trial) -> bool:
    return (trial.args.row, trial.args.col) in oracle.free(position_in(trial))


def _state(trial: Trial) -> str:
    return f"that square is {'empty' if _is_empty(trial) else 'taken'}"


def _rejects_an_edge(edge: int) -> Only:
    return Only(
        "off_by_one",
        f"Each square that it wrongly rejects has a row or column of {edge}. They run from 0 to 2.",
        lambda t: edge in t.args[1:3] and _is_empty(t) and not (t.value or t.left),
        is_vague=True,
    )


ON_A_SQUARE = replace(yes_or_no(_state), afterwards=_off_the_board, enough_failures=2000)
ONE_MARK = "It rejects squares that hold {}, but not those of the other player."


@exercise(
    ON_A_SQUARE,
    cases=_every_square,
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


def _one_placing(examiner: Examiner, case: Case) -> Trial:
    """A wrong board tells more than a wrong answer."""
    trial = examiner.call(case)
    if trial.problem and not trial.fault and trial.left != case.left:
        put = "should put {args.player} on ({args.row}, {args.col})"
        if not case.left:
            trial.problem = Problem("changed the board here, but that square is taken.")
        elif not trial.left:
            trial.problem = Problem(f"left the board as it was here, but {put}.")
        else:
            trial.problem = Problem(f"{put} here, and change nothing else.")
    return trial


def _every_placing() -> Iterator[tuple[Board, int, int, str]]:
    """every square of all 5,478 positions"""
    # Nine squares are an odd number, so each gets both marks in turn.
    for case, mark in zip(_every_square(), itertools.cycle("XO")):
        yield *case, mark


def _lands(trial: Trial, row: int, col: int, mark: str) -> bool:
    board = board_of(position_in(trial))
    board[row][col] = mark
    return bool(trial.left.board == board)


def _where_it_lands(seen: Evidence) -> Mistake | None:
    changes = [trial for trial in seen.failures if trial.left]
    if seen.always(lambda t: not t.left):
        return Mistake("mark_not_placed", "The board that it is given never changes.")
    if not changes:
        return None
    lands_there = any(_lands(t, *t.args[1:]) for t in changes)
    if lands_there and seen.all_failures(lambda t: not t.expected):
        return Mistake("overwrites_square", "It writes over marks that are already there.")
    lands_mirrored = all(_lands(t, t.args.col, t.args.row, t.args.player) for t in changes)
    if lands_mirrored and any(t.args.row != t.args.col for t in changes):
        return Mistake("swapped_row_col", "The mark lands with its row and column exchanged.")
    if all(_lands(t, t.args.row, t.args.col, RIVAL[t.args.player]) for t in changes):
        return Mistake("ignores_player", "The square is right, but the mark is not `player`.")
    return None


@exercise(
    replace(
        ON_A_SQUARE,
        advice=[],  # the answer alone says little
        attempt=_one_placing,
        afterwards=lambda examiner: _off_the_board(examiner, "X"),
    ),
    cases=_every_placing,
    wrong=[
        Pattern(_where_it_lands),
        Like(
            "always_true",
            "It says `True` even when the square is taken.",
            lambda *args: make_move(*args) or True,
            is_vague=True,
        ),
        Only(
            "no_return",
            "The mark is placed, but then it has to return `True`.",
            lambda t: t.value is None and t.left == t.case.left,
        ),
        *map(_rejects_an_edge, (0, 2)),
    ],
)
def make_move(board: Board, row: int, col: int, player: str) -> bool:
    if is_free := is_valid_move(board, row, col):
        board[row][col] = player
    return is_free
