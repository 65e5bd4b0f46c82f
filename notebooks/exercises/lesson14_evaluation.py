"""Lesson 14: an evaluation of one's own, marked on positions whose result is known.

A few games cannot tell two evaluations apart. Thousands of positions can.
"""

import pkgutil
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from tttlib import Board
from tttlib.judging import (
    Case,
    Drawing,
    Examiner,
    Judge,
    Mistake,
    Problem,
    Trial,
    as_number,
    exercise,
)

from .lesson14_connect_four import BLOCKS, FOURS, NO_WINNER, WINS, played, rate_board
from .oracle import EXCHANGE, board_of, text

WIN = 1_000_000
TO_BEAT = 75  # `rate_board` scores 74.1, and no other WORTH that we tried passes
SECONDS = 0.001  # on the clock that counts lines
TOO_SLOW = Problem("ran more than 10,000 lines here. A search needs a quick evaluation.")
NO_RATING = Problem(f"returned {{value}} here, but a rating is a number between -{WIN} and {WIN}.")


class Known(NamedTuple):
    board: Board
    player: str
    winner: str


@cache
def _known_positions() -> list[Known]:
    data = pkgutil.get_data(__name__, "lesson14_evaluation.txt") or b""
    rows = [line.split() for line in data.decode().splitlines() if not line.startswith("#")]
    known = []
    for number, (columns, result) in enumerate(rows):
        board = played(columns)
        if number % 2:
            known.append(Known(board, "O", "O" if result == "win" else "X"))
        else:
            known.append(Known(exchanged(board), "X", "X" if result == "win" else "O"))
    return known


def exchanged(board: Board) -> Board:
    return board_of(text(board).translate(EXCHANGE), cols=7)


def _cases() -> Iterator[tuple[Board, str]]:
    """The known positions are quiet. A search also meets threats, and the first and last moves."""
    yield from ((board, player) for board, player, _ in _known_positions())
    for game in ["", *WINS.split(), *BLOCKS.split(), NO_WINNER]:
        yield from [(played(game), "O"), (exchanged(played(game)), "X")]


def _is_a_rating(answer: Any, _: Any) -> bool:
    number = as_number(answer)
    return number is not None and abs(number) < WIN


def _quickly(examiner: Examiner, case: Case) -> Trial:
    trial, _ = examiner.timed(case, SECONDS)
    return Trial(case, TOO_SLOW, problem=TOO_SLOW) if trial.was_stopped else trial


def _pairs(trials: list[Trial]) -> Iterator[tuple[Trial, Trial]]:
    """A position that O wins and one that X wins, such as a search has to choose between."""
    alike: dict[tuple[int, str], dict[str, list[Trial]]] = defaultdict(lambda: {"O": [], "X": []})
    for (board, player, winner), trial in zip(_known_positions(), trials, strict=True):
        alike[text(board).count(" "), player][winner].append(trial)
    for group in alike.values():
        yield from ((won, lost) for won in group["O"] for lost in group["X"])


def _marked(examiner: Examiner) -> Mistake | str:
    trials = list(map(examiner.call, examiner.exercise.all_cases[: len(_known_positions())]))
    if failure := next((trial for trial in trials if trial.problem), None):
        return Mistake(None, "It gave a rating here at first, and then none.", failure)
    pairs = list(_pairs(trials))
    right = sum(won.value > lost.value for won, lost in pairs)
    equal = sum(won.value == lost.value for won, lost in pairs)
    score = round(100 * (right + equal / 2) / len(pairs), 1)
    standing = f"Its score is {score}, and the score to beat is {TO_BEAT}."
    if score > TO_BEAT:
        return standing
    won, lost = min(pairs, key=lambda pair: pair[0].value - pair[1].value)
    won.problem = Problem("returned {value} here, where O wins with best play.")
    advice = f"{standing} It gives `{lost.value}` to the position below, where X wins."
    if score < 50:
        advice += " Guessing scores 50. High has to be good for O."
    return Mistake(None, advice, won, drawing=Drawing([lost.args.board], ["X wins"]))


@exercise(
    Judge(
        accepts=_is_a_rating,
        complain=lambda _: NO_RATING,
        attempt=_quickly,
        afterwards=_marked,
        enough_failures=1,
        steps=0,
    ),
    cases=_cases,
    scope="enough pairs of a won and a lost position",
    borrows=["opponent", "LADDER", "solve"],
)
def my_rating(board: Board, player: str) -> float:
    """The table, and more for a threat that is low down."""
    total = rate_board(board)
    for line in FOURS:
        marks = "".join(board[row][col] for row, col in line)
        if marks.replace(" ", "") in ("OOO", "XXX"):
            row, _ = line[marks.index(" ")]
            total += 5 * row if "O" in marks else -5 * row
    return total
