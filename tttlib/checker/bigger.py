"""Lesson 10: k in a row on any rectangle. There are too many positions, so these are samples."""

import itertools
import random
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tttlib.checker import truth
from tttlib.checker.exercise import (
    Case,
    Evidence,
    Exercise,
    Mistake,
    Trial,
    as_squares,
    as_truth,
    judge_number,
)
from tttlib.checker.moves import judge_move
from tttlib.checker.truth import Square

WIN = 1000
SHAPES = [(3, 3, 3), (3, 4, 3), (4, 3, 3), (4, 4, 3), (4, 4, 4), (3, 5, 4), (5, 5, 4), (6, 5, 4)]
DIRECTIONS = {
    (0, 1): "across",
    (1, 0): "down",
    (1, 1): "down to the right",
    (1, -1): "down to the left",
}


@cache
def runs(rows: int, cols: int, k: int) -> list[list[Square]]:
    squares = [(row, col) for row in range(rows) for col in range(cols)]
    tries = [
        [(r + i * dr, c + i * dc) for i in range(k)] for r, c in squares for dr, dc in DIRECTIONS
    ]
    return [run for run in tries if run[-1] in squares]


def _marks_on_lines(position: str, cols: int, k: int) -> list[str]:
    every = runs(len(position) // cols, cols, k)
    return ["".join([position[cols * row + col] for row, col in run]) for run in every]


def _evaluation(marks: list[str]) -> int:
    theirs = sum(line.count("X") ** 2 for line in marks if "O" not in line)
    return sum(line.count("O") ** 2 for line in marks if "X" not in line) - theirs


def _children(position: str, mark: str) -> dict[int, str]:
    free = [i for i, held in enumerate(position) if held == " "]
    return {i: position[:i] + mark + position[i + 1 :] for i in free}


def _search(position: str, cols: int, k: int, moves_left: int, mark: str) -> int:
    marks = _marks_on_lines(position, cols, k)
    if "O" * k in marks or "X" * k in marks:
        return (WIN + moves_left) * (1 if "O" * k in marks else -1)
    if moves_left == 0 or " " not in position:
        return _evaluation(marks)
    children = _children(position, mark).values()
    scores = [_search(child, cols, k, moves_left - 1, truth.RIVAL[mark]) for child in children]
    return max(scores) if mark == "O" else min(scores)


@cache
def _played(games: int) -> list[tuple[str, int, int, str]]:
    """(position, cols, k, side to move) from some random games on each shape. Small first."""
    chance, found = random.Random(0), []
    for rows, cols, k in SHAPES:
        for game in range(games):
            position, mark = " " * rows * cols, "XO"[game % 2]
            while not _is_over(position, cols, k):
                position = chance.choice(list(_children(position, mark).values()))
                mark = truth.RIVAL[mark]
                found.append((position, cols, k, mark))
    return sorted(found, key=lambda each: (len(each[0]), -each[0].count(" ")))


def _is_over(position: str, cols: int, k: int) -> bool:
    return " " not in position or not {"X" * k, "O" * k}.isdisjoint(
        _marks_on_lines(position, cols, k)
    )


def _judge_lines(trial: Trial) -> str | None:
    found: list[list[Square] | None] = (
        [as_squares(line) for line in trial.value]
        if isinstance(trial.value, list | tuple)
        else [None]
    )
    if None in found:
        return trial.but("it has to be a list of lines, each a list of `(row, col)` squares")
    for line in found:
        if line not in trial.case.expected:
            return f"lists `{line}`, which is not a line of this board."
        if found.count(line) > 1:
            return f"lists `{line}` more than once."
    for line in trial.case.expected:
        if line not in found:
            way = DIRECTIONS[line[1][0] - line[0][0], line[1][1] - line[0][1]]
            return f"leaves out `{line}`, which runs {way}."
    return None


def _diagnose_lines(seen: Evidence) -> Mistake | None:
    if seen.all_failures(lambda t: t.case.args[0] != t.case.args[1]):
        return Mistake(
            "swapped_row_col", "It is right on square boards. Are `rows` and `cols` mixed up?"
        )
    if "is not a line" in seen.failures[0].problem:
        return Mistake("off_the_board", "A line must end on the board, on the left side too.")
    return None


def _line_cases() -> Iterator[Case]:
    for rows, cols, k in SHAPES:
        for run in runs(rows, cols, k):
            position = "".join("X" if divmod(i, cols) in run else " " for i in range(rows * cols))
            yield from (Case(position, (mark, k), mark == "X", cols, k) for mark in "XO")
    for position, cols, k, _ in _played(20):
        for mark in "XO":
            yield Case(position, (mark, k), mark * k in _marks_on_lines(position, cols, k), cols, k)


def _judge_line(trial: Trial) -> str | None:
    mark, k = trial.case.args
    if as_truth(trial.value) is trial.case.expected:
        return None
    return trial.but(f"{mark} {'has' if trial.case.expected else 'does not have'} {k} in a row")


def _evaluation_cases() -> Iterator[Case]:
    for position, cols, k, _ in _played(20):
        yield Case(position, (k,), _evaluation(_marks_on_lines(position, cols, k)), cols, k)


def _diagnose_evaluation(seen: Evidence) -> Mistake | None:
    if seen.always(lambda t: t.value == -t.case.expected):
        return Mistake("sign_flipped", "O's lines count up, and X's count down.")
    if seen.failures[0].case.position.replace(" ", "") in ("XO", "OX"):
        return Mistake(None, "A line with both marks counts 0. To square `n`, write `n * n`.")
    return None


def _search_cases() -> Iterator[Case]:
    for moves_left in range(4):
        for position, cols, k, mark in _played(20 if moves_left == 0 else 4):
            if position.count(" ") ** moves_left < 150:
                score = _search(position, cols, k, moves_left, mark)
                yield Case(position, (moves_left, mark == "O", k), score, cols, k)


def _diagnose_search(seen: Evidence) -> Mistake | None:
    first = seen.failures[0].case
    if abs(first.expected) >= WIN and _is_over(first.position, first.cols, first.args[2]):
        return Mistake(
            "base_case",
            "Test for a win first. It scores `1000 + moves_left` for O, and minus that for X.",
        )
    if first.args[0] == 0 or " " not in first.position:
        return Mistake(
            "base_case", "With no moves left, or no empty square, return the evaluation."
        )
    return None


class Clock(NamedTuple):
    """A `time_is_up` that always gives the same answer, so that no check depends on speed."""

    is_up: bool

    def __call__(self) -> bool:
        return self.is_up

    def __repr__(self) -> str:
        return f"lambda: {self.is_up}"


def _best_at(position: str, cols: int, k: int, depth: int) -> list[Square]:
    children = _children(position, "O").items()
    scores = {i: _search(child, cols, k, depth - 1, "X") for i, child in children}
    return [divmod(i, cols) for i in scores if scores[i] == max(scores.values())]


def _deepening_cases() -> Iterator[Case]:
    for position, cols, k, mark in _played(4):
        if mark == "O" and not _is_over(position, cols, k):
            yield Case(position, (k, Clock(True)), _best_at(position, cols, k, 1), cols, k)
    for depth in (1, 2, 3):
        yield from itertools.islice(_too_deep_for(depth), 3)


def _too_deep_for(depth: int) -> Iterator[Case]:
    """Positions in which a search of this depth throws away a win or a draw."""
    for position in truth.player_boards():
        results = {m: (s > 0) - (s < 0) for m, s in truth.move_scores(position).items()}
        best = [move for move in results if results[move] == max(results.values())]
        if len(best) < len(results) < 7 and not set(best) & set(_best_at(position, 3, 3, depth)):
            yield Case(position, (3, Clock(False)), best, 3, 3)


def _diagnose_deepening(seen: Evidence) -> Mistake | None:
    if seen.failures[0].case.args[1].is_up:
        return None
    advice = "It stops too soon. Keep each new move, and call `time_is_up()` with its brackets."
    return Mistake("cut_off", advice) if seen.failures[0].move else None


def _judge_deepening(trial: Trial) -> str | None:
    if trial.case.args[1].is_up:
        return judge_move(trial, "with no time to spare it has to give the best move at depth 1,")
    return judge_move(trial, "with all the time it wants it has to find the best result, with")


def _lines_cases() -> Iterator[Case]:
    sizes = [(rows, cols, k) for rows in range(3, 8) for cols in range(3, 8) for k in range(3, 6)]
    return (Case("", size, runs(*size)) for size in sizes if size[2] <= max(size[:2]))


SAMPLED = f"positions from random games on {len(SHAPES)} kinds of board"
EXERCISES = [
    Exercise(
        "all_lines",
        "rows, cols, k",
        "every board from 3x3 to 7x7, with 3 to 5 in a row",
        _lines_cases,
        _judge_lines,
        _diagnose_lines,
    ),
    Exercise(
        "has_line",
        "board, player, k",
        f"every single line, and on {SAMPLED}",
        _line_cases,
        _judge_line,
    ),
    Exercise(
        "evaluate", "board, k", SAMPLED, _evaluation_cases, judge_number, _diagnose_evaluation
    ),
    Exercise(
        "limited_search",
        "board, moves_left, is_maximizing, k",
        f"{SAMPLED}, up to 3 moves deep",
        _search_cases,
        judge_number,
        _diagnose_search,
        enough_failures=1,
    ),
    Exercise(
        "deepening_move",
        "board, k, time_is_up",
        f"{SAMPLED} with no time, and on tricky ones with plenty",
        _deepening_cases,
        _judge_deepening,
        _diagnose_deepening,
        enough_failures=1,
    ),
]
