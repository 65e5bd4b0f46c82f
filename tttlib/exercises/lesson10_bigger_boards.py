"""Lesson 10: k in a row on any rectangle. There are too many positions, so these are samples."""

import itertools
import random
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from math import inf
from typing import Any, NamedTuple

from tttlib.checker.exercise import Evidence, Exercise, Like, Only, exercise
from tttlib.checker.trial import Case, Mistake, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.kinds import SEARCH_CAUSES, Number, OneMove, Truth, as_squares
from tttlib.exercises.oracle import RIVAL, board_of, text
from tttlib.game.rules import Board, Move
from tttlib.learner_code.inspection import Function

WIN = 1000
SHAPES = [(3, 3, 3), (3, 4, 3), (4, 3, 3), (4, 4, 3), (4, 4, 4), (3, 5, 4), (5, 5, 4), (6, 5, 4)]
SAMPLED = f"positions from random games on {len(SHAPES)} kinds of board"
DIRECTIONS = {(0, 1): "across", (1, 0): "down", (1, 1): "down to the right"}
DIRECTIONS[1, -1] = "down to the left"


class AllLines(Exercise):
    scope = "every board from 3x3 to 7x7, with 3 to 5 in a row"

    def is_right(self, trial: Trial, expected: list[list[Move]]) -> bool:
        return sorted(_lines_in(trial.value) or []) == sorted(expected) and trial.value is not None

    def problem(self, trial: Trial) -> Problem:
        if (found := _lines_in(trial.value)) is None:
            return Problem("returned {value}, but it has to list lists of `(row, col)`.")
        for line in found:
            if line not in trial.expected:
                rows, cols, _ = trial.args
                is_off = any(row not in range(rows) or col not in range(cols) for row, col in line)
                off = Mistake("off_the_board", "Every square of a line has to be on the board.")
                return Problem(f"lists `{line}`, which is no line here.", off if is_off else None)
            if found.count(line) > 1:
                return Problem(f"lists `{line}` more than once.")
        line = next(line for line in trial.expected if line not in found)
        direction = DIRECTIONS[line[1][0] - line[0][0], line[1][1] - line[0][1]]
        return Problem(f"leaves out `{line}`, which runs {direction}.")


def _lines_in(value: Any) -> list[Any] | None:
    lines = list(map(as_squares, value)) if isinstance(value, list | tuple) else [None]
    return None if None in lines else lines


def _sizes() -> Iterator[tuple[int, ...]]:
    every = itertools.product(range(3, 8), range(3, 8), range(3, 6))
    return (size for size in every if size[2] <= max(size[:2]))


@exercise(
    AllLines,
    cases=_sizes,
    wrong=[
        Like(
            "swapped_row_col",
            "It lists the lines for `rows` and `cols` exchanged.",
            lambda rows, cols, k: all_lines(cols, rows, k),
        ),
        Only(None, "It is right on every square board.", lambda t: t.args.rows != t.args.cols),
    ],
)
@cache
def all_lines(rows: int, cols: int, k: int) -> list[list[Move]]:
    squares = list(itertools.product(range(rows), range(cols)))
    starts = itertools.product(squares, DIRECTIONS)
    runs = [[(r + i * down, c + i * across) for i in range(k)] for (r, c), (down, across) in starts]
    return [run for run in runs if run[-1] in squares]


@lru_cache(maxsize=2**14)
def _marks_in(position: str, cols: int, k: int) -> list[str]:
    every = all_lines(len(position) // cols, cols, k)
    return ["".join([position[cols * row + col] for row, col in line]) for line in every]


def result_of(board: Board, k: int) -> str | None:
    winner = next((mark for mark in "XO" if has_line(board, mark, k)), None)
    return winner or (None if " " in text(board) else "draw")


def _placed(position: str, mark: str) -> dict[int, str]:
    free = [i for i, held in enumerate(position) if held == " "]
    return {i: position[:i] + mark + position[i + 1 :] for i in free}


def children_of(board: Board, mark: str) -> dict[Move, Board]:
    cols = len(board[0])
    return {divmod(i, cols): board_of(at, cols) for i, at in _placed(text(board), mark).items()}


@cache
def _played(games: int) -> list[tuple[Board, int, str]]:
    """(board, k, side to move) from some random games on each shape. Small first."""
    chance, found = random.Random(0), []
    for (rows, cols, k), game in itertools.product(SHAPES, range(games)):
        board, mark = board_of(" " * rows * cols, cols), "XO"[game % 2]
        while not result_of(board, k):
            position = chance.choice(list(_placed(text(board), mark).values()))
            board, mark = board_of(position, cols), RIVAL[mark]
            found.append((board, k, mark))
    return sorted(found, key=lambda each: (len(text(each[0])), -text(each[0]).count(" ")))


def _lines_and_games() -> Iterator[tuple[Board, str, int]]:
    for rows, cols, k in SHAPES:
        for line in all_lines(rows, cols, k):
            board = [["X" if (r, c) in line else " " for c in range(cols)] for r in range(rows)]
            yield from ((board, mark, k) for mark in "XO")
    yield from ((board, mark, k) for board, k, _ in _played(20) for mark in "XO")


@exercise(
    Truth,
    cases=_lines_and_games,
    scope=f"every single line, and on {SAMPLED}",
    truth=lambda t: f"{t.args.player} {'has' if t.expected else 'has no'} {t.args.k} in a row",
    borrows=["check_winner", "game_result"],
)
def has_line(board: Board, player: str, k: int) -> bool:
    return player * k in _marks_in(text(board), len(board[0]), k)


@exercise(
    Number,
    cases=lambda: ((board, k) for board, k, _ in _played(20)),
    scope=SAMPLED,
    wrong=[Like("sign_flipped", "O's lines count up, and X's down.", lambda *a: -evaluate(*a))],
)
def evaluate(board: Board, k: int) -> int:
    return _worth(_marks_in(text(board), len(board[0]), k))


def _worth(lines: list[str]) -> int:
    theirs = sum(line.count("X") ** 2 for line in lines if "O" not in line)
    return sum(line.count("O") ** 2 for line in lines if "X" not in line) - theirs


def _small_searches() -> Iterator[tuple[Board, int, bool, int]]:
    for moves_left in range(4):
        for board, k, mark in _played(20 if moves_left == 0 else 4):
            if text(board).count(" ") ** moves_left < 150:
                yield board, moves_left, mark == "O", k


@exercise(
    Number,
    cases=_small_searches,
    scope=f"{SAMPLED}, up to 3 moves deep",
    enough_failures=1,
    causes=SEARCH_CAUSES,
    wrong=[
        Only(
            "base_case",
            "This game is won. That scores `1000 + moves_left` for O, and minus that for X.",
            lambda t: result_of(t.case.board(), t.args.k) in ("X", "O"),
        ),
        Only(
            "base_case",
            "With no moves left, or no empty square, the score is the evaluation.",
            lambda t: t.args.moves_left == 0 or " " not in t.position,
        ),
    ],
)
def limited_search(board: Board, moves_left: int, is_maximizing: bool, k: int) -> int:
    return _search(text(board), len(board[0]), k, moves_left, "O" if is_maximizing else "X")


@lru_cache(maxsize=2**16)
def _search(position: str, cols: int, k: int, moves_left: int, mark: str) -> int:
    lines = _marks_in(position, cols, k)
    if "O" * k in lines or "X" * k in lines:
        return (WIN + moves_left) * (1 if "O" * k in lines else -1)
    if moves_left == 0 or " " not in position:
        return _worth(lines)
    children = _placed(position, mark).values()
    scores = [_search(child, cols, k, moves_left - 1, RIVAL[mark]) for child in children]
    return max(scores) if mark == "O" else min(scores)


def _best_at(board: Board, k: int, *depths: int) -> list[Move]:
    best, children = set(), children_of(board, "O").items()
    for depth in depths:
        scores = {move: limited_search(child, depth - 1, False, k) for move, child in children}
        best.update(oracle.highest(scores))
    return sorted(best)


class Clock(NamedTuple):
    """A `time_is_up` that counts the questions, so that no check depends on speed."""

    times_false: float
    code: str
    demand: str

    def __repr__(self) -> str:
        return self.code


NO_TIME = Clock(0, "lambda: True", "with no time it has to give the best move at depth 1,")
TIME_FOR_ONE_MORE = Clock(
    1,
    "iter([False] + [True] * 999).__next__",
    "`time_is_up` says no only once, so it has to stop early, with",
)
ALL_THE_TIME = Clock(
    inf, "lambda: False", "with all that time it has to find the best result, with"
)


class DeepeningMove(OneMove):
    scope = f"{SAMPLED} with no time, and on tricky ones with little or plenty"
    enough_failures = 1
    steps = 60_000

    def observe(self, function: Function, board: Board, k: int, clock: Clock) -> Any:
        asked = itertools.count()
        return function(board, k, lambda: next(asked) >= clock.times_false)

    def squares_to_mark(self, case: Case) -> list[Move]:
        return []


def _with_little_and_much_time() -> Iterator[tuple[Board, int, Clock]]:
    for board, k, mark in _played(4):
        if mark == "O" and not result_of(board, k):
            yield board, k, NO_TIME
    boards = [board_of(at) for (at,) in oracle.o_to_move_late_first() if at.count(" ") < 7]
    timings = [([1], ALL_THE_TIME), ([2], ALL_THE_TIME), ([3], ALL_THE_TIME)]
    for depths, clock in [*timings, ([1, 2, 3], TIME_FOR_ONE_MORE)]:
        # In these, a search of such a depth throws a result away. So it shows how deep it went.
        # With fewer empty squares, or nothing to throw away, no search can go wrong.
        choices = (
            b for b in boards if len(_best_results(b)) < text(b).count(" ") > max(depths) + 1
        )
        tricky = (b for b in choices if set(_best_at(b, 3, *depths)).isdisjoint(_best_results(b)))
        yield from ((board, 3, clock) for board in itertools.islice(tricky, 3))


def _best_results(board: Board) -> list[Move]:
    scores = oracle.move_scores(text(board))
    return oracle.highest({move: (score > 0) - (score < 0) for move, score in scores.items()})


def _stays_shallow(seen: Evidence) -> Mistake | None:
    (first,) = seen.failures
    has_time = first.args.time_is_up == ALL_THE_TIME
    if has_time and first.move in _best_at(first.case.board(), 3, 1, 2, 3):
        advice = "That is the move of a shallow search, although the time is never up."
        return Mistake("cut_off", advice, is_vague=True)
    return None


@exercise(
    DeepeningMove,
    cases=_with_little_and_much_time,
    reason=lambda trial: trial.args.time_is_up.demand,
    wrong=[_stays_shallow],
)
def deepening_move(board: Board, k: int, time_is_up: Callable[[], bool]) -> list[Move]:
    if time_is_up():
        return _best_at(board, k, 1)
    return _best_at(board, k, 1, 2, 3) if time_is_up() else _best_results(board)
