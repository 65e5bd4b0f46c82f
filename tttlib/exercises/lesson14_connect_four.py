"""Lesson 14: Connect Four. A player's strength is left to the ladder; only the certain is asked."""

import random
import time
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from tttlib.checker.exercise import Evidence, Examiner, Like, exercise
from tttlib.checker.trial import Case, Mistake, Problem, Trial
from tttlib.exercises.kinds import Number, OneMove, Squares
from tttlib.exercises.lesson10_bigger_boards import all_lines, children_of, result_of
from tttlib.exercises.oracle import RIVAL, board_of
from tttlib.game.rules import Board, Move
from tttlib.learner_code.inspection import Function

FOURS = all_lines(6, 7, 4)
WORTH = [0, 1, 5, 25, 125]
SECONDS, SLACK = 0.02, 0.15  # the slack lets a slow computer finish a search two moves deep
TRIES = 3  # a busy computer can hold up any one call
LATE = Problem(
    "was still thinking long after its time was up.",
    Mistake(None, "It has to answer within the `seconds` that it is given."),
)


def _after(board: Board, mark: str) -> dict[Move, Board]:
    children = children_of(board, mark)
    return {move: children[move] for move in legal_drops(board)}


def _wins(board: Board, mark: str) -> list[Move]:
    return [move for move, child in _after(board, mark).items() if result_of(child, 4) == mark]


@cache
def _positions() -> list[tuple[Board]]:
    """positions from twelve random games"""
    chance, boards = random.Random(0), []
    for mark in "XO" * 6:
        board = board_of(" " * 42, cols=7)
        while not result_of(board, 4):
            boards.append(board)
            board, mark = chance.choice(list(_after(board, mark).values())), RIVAL[mark]
    return [(board,) for board in sorted(boards, key=lambda each: -str(each).count(" "))]


def _empty_in(board: Board, rows: Any) -> list[Move]:
    return [(row, col) for row in rows for col in range(7) if board[row][col] == " "]


@exercise(
    Squares,
    cases=_positions,
    wrong=[
        Like(
            None,
            "It lists every empty square, but a piece falls.",
            lambda b: _empty_in(b, range(6)),
        ),
        Like(None, "Its pieces stay at the top. Row 5 is the bottom.", lambda b: _empty_in(b, [0])),
        Like(None, "Its pieces never land on another piece.", lambda b: _empty_in(b, [5])),
    ],
)
def legal_drops(board: Board) -> list[Move]:
    return [(r, c) for r, c in _empty_in(board, range(6)) if r == 5 or board[r + 1][c] != " "]


def _rating(board: Board, counts: Callable[[int, int], bool]) -> int:
    lines = [[board[row][col] for row, col in line] for line in FOURS]
    pairs = [(marks.count("O"), marks.count("X")) for marks in lines]
    return sum(WORTH[o] - WORTH[x] for o, x in pairs if counts(o, x))


@exercise(
    Number,
    cases=_positions,
    wrong=[
        Like("sign_flipped", "It rates the board for X.", lambda board: -rate_board(board)),
        Like("one_mark_only", "X's lines are left out.", lambda b: _rating(b, lambda _, x: not x)),
        Like(None, "It counts lines that hold both marks.", lambda b: _rating(b, lambda *_: True)),
    ],
)
def rate_board(board: Board) -> int:
    return _rating(board, lambda o, x: not (o and x))


class LeagueMove(OneMove):
    enough_failures = 1
    is_timed = True

    def observe(self, function: Function, board: Board, seconds: float) -> Any:
        for _ in range(TRIES):
            start = time.monotonic()
            move = function(board, seconds)
            if time.monotonic() - start < seconds + SLACK:
                return move
        return LATE

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        trial = examiner.call(case)
        return Trial(case, LATE, problem=LATE) if trial.was_stopped else trial

    def remarks(self, seen: Evidence) -> list[str]:
        case, start = self.all_cases[0], time.monotonic()
        seen.examiner.call(case._replace(args=case.args._replace(seconds=SLACK)))
        if time.monotonic() - start < SLACK / 2:
            return [f"Given {SLACK} seconds on the empty board, it used less than half of them."]
        return []

    def answer_of(self, program: Function, case: Case) -> Any:
        return program(*case.arguments())


def _urgent_and_quiet() -> Iterator[tuple[Board, float]]:
    """40 positions: its moves are legal and in time, and it takes wins and blocks threats"""
    kinds: dict[tuple[bool, int], list[Board]] = {}
    for (board,) in _positions():
        kind = bool(_wins(board, "O")), len(_wins(board, "X"))
        if len(alike := kinds.setdefault(kind, [])) < 10 and kind[1] < 2:
            alike.append(board)
            yield board, SECONDS


def _why(trial: Trial) -> str:
    board = trial.case.board()
    if trial.move not in legal_drops(board):
        return "no piece can land there. It has to play"
    return (
        "O can win at once, with" if _wins(board, "O") else "X threatens to win, and the block is"
    )


@exercise(
    LeagueMove, cases=_urgent_and_quiet, reason=_why, borrows=["level_move", "strongest_move"]
)
def league_move(board: Board, seconds: float) -> list[Move]:
    """After a block that loses all the same, any move will do."""
    blocks = [m for m in _wins(board, "X") if not _wins(_after(board, "O")[m], "X")]
    return _wins(board, "O") or blocks or legal_drops(board)
