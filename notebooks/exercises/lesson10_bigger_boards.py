"""Lesson 10: k in a row on any rectangle. There are too many positions, so these are samples."""

import itertools
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial, wraps
from math import perm
from typing import Any, NamedTuple

from tttlib import Board, Move
from tttlib.judging import Judge, Like, Mistake, Objection, Only, Problem, Trial, as_move, exercise

from . import oracle
from .judges import NUMBER, Function, as_squares, one_move, yes_or_no
from .oracle import RIVAL, board_of, position_in, text

WIN = 1000
SHAPES = [(3, 3, 3), (3, 4, 3), (4, 3, 3), (4, 4, 3), (4, 4, 4), (3, 5, 4), (5, 5, 4), (6, 5, 4)]
SAMPLED = f"positions from random games on {len(SHAPES)} kinds of board"
DIRECTIONS = {(0, 1): "across", (1, 0): "down", (1, 1): "down to the right"}
DIRECTIONS[1, -1] = "down to the left"
BOTTOM, RIGHT = "touch the bottom row", "touch the right column"
RUNS = [f"run {direction}" for direction in DIRECTIONS.values()]
BLIND_SPOTS = [
    *zip([*RUNS, BOTTOM, RIGHT]),
    *itertools.product(RUNS, [BOTTOM, RIGHT]),
    (BOTTOM, RIGHT),
]


def _wrong_lines(trial: Trial) -> Problem:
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
    return Problem(f"leaves out `{line}`, which runs {_direction(line)}.")


def _direction(line: list[Move]) -> str:
    return DIRECTIONS[line[1][0] - line[0][0], line[1][1] - line[0][1]]


def _lines_in(value: Any) -> list[Any] | None:
    lines: Any = list(map(as_squares, value)) if isinstance(value, list | tuple) else [None]
    return None if None in lines else sorted(lines)


@exercise(
    Judge(lambda answer, right: _lines_in(answer) == sorted(right), _wrong_lines),
    scope="every board from 3x3 to 7x7, with 3 to 5 in a row",
    cases=lambda: itertools.product(range(3, 8), range(3, 8), range(3, 6)),
    wrong=[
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
    for rows, cols, k in [*SHAPES, (5, 7, 5)]:
        for line, owner in itertools.product(all_lines(rows, cols, k), "XO"):
            for held in (line, line[1:]):
                marks = [owner if divmod(i, cols) in held else " " for i in range(rows * cols)]
                yield from ((board_of("".join(marks), cols), mark, k) for mark in "XO")
    yield from ((board, mark, k) for board, k, _ in _played(20) for mark in "XO")


def _misses(traits: tuple[str, ...], board: Board, player: str, k: int) -> bool:
    """`has_line`, blind to the lines that have all of these traits."""
    rows, cols = len(board), len(board[0])
    for line in all_lines(rows, cols, k):
        if all(board[row][col] == player for row, col in line):
            own = {f"run {_direction(line)}"}
            own.update(BOTTOM for row, _ in line if row == rows - 1)
            own.update(RIGHT for _, col in line if col == cols - 1)
            if not own.issuperset(traits):
                return True
    return False


def _wraps_round(board: Board, player: str, k: int) -> bool:
    starts = itertools.product(range(len(board) - k + 1), range(k - 1))
    wraps = any(all(board[r + i][c - i] == player for i in range(k)) for r, c in starts)
    return wraps or has_line(board, player, k)


@exercise(
    yes_or_no(lambda t: f"{t.args.player} {'has' if t.expected else 'has no'} {t.args.k} in a row"),
    cases=_lines_and_games,
    scope=f"every single line, and on {SAMPLED}",
    borrows=["check_winner", "game_result"],
    wrong=[
        Like("off_the_board", "Its lines go on over the left edge, to column -1.", _wraps_round),
        *(
            Like("missing_line", f"It misses lines that {' and '.join(of)}.", partial(_misses, of))
            for of in BLIND_SPOTS
        ),
    ],
)
def has_line(board: Board, player: str, k: int) -> bool:
    return player * k in _marks_in(text(board), len(board[0]), k)


def _worth(lines: list[str], power: int = 2) -> int:
    theirs = sum(line.count("X") ** power for line in lines if "O" not in line)
    return sum(line.count("O") ** power for line in lines if "X" not in line) - theirs


def _blocked_too(board: Board, k: int) -> int:
    lines = _marks_in(text(board), len(board[0]), k)
    return sum(line.count("O") ** 2 - line.count("X") ** 2 for line in lines)


@exercise(
    NUMBER,
    cases=lambda: ((board, k) for board, k, _ in _played(20)),
    scope=SAMPLED,
    wrong=[
        Like("sign_flipped", "Its scores are high when X does well.", lambda *a: -evaluate(*a)),
        Like(
            None,
            "It does not square the numbers of marks.",
            lambda b, k: _worth(_marks_in(text(b), len(b[0]), k), power=1),
        ),
        Like(None, "It also counts the lines that hold both X and O.", _blocked_too),
    ],
)
def evaluate(board: Board, k: int) -> int:
    return _worth(_marks_in(text(board), len(board[0]), k))


def _small_searches() -> Iterator[tuple[Board, int, bool, int]]:
    for moves_left in range(6):
        for board, k, mark in _played(20 if moves_left == 0 else 4):
            if perm(text(board).count(" "), moves_left) < 150:
                yield board, moves_left, mark == "O", k


@exercise(
    replace(NUMBER, seeks_the_best=True, enough_failures=1),
    cases=_small_searches,
    scope=f"{SAMPLED}, up to 5 moves deep",
    wrong=[
        Only(
            "base_case",
            "This game is won. That scores `1000 + moves_left` for O, and minus that for X.",
            lambda t: result_of(t.args.board, t.args.k) in ("X", "O"),
        ),
        Only(
            "base_case",
            "With no moves left, or no empty square, the score is the evaluation.",
            lambda t: t.args.moves_left == 0 or " " not in position_in(t),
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

    times_false: int

    def started(self) -> Callable[[], bool]:
        asked = itertools.count()
        return lambda: next(asked) >= self.times_false

    def __repr__(self) -> str:
        if not self.times_false:
            return "lambda: True"
        return f"iter([False] * {self.times_false} + [True] * 999).__next__"


def _deepening(function: Function, board: Board, k: int, clock: Clock) -> Any:
    """A move seldom shows how deep the search went, so this watches `move_at_depth`."""
    names, squares = getattr(function, "__globals__", {}), text(board).count(" ")
    if not (search := names.get("move_at_depth")):
        return Problem("has no `move_at_depth` to use. Run the cell that defines it.")
    ask, deepest, was_told_to_stop = clock.started(), 0, False

    def time_is_up() -> bool:
        nonlocal was_told_to_stop
        was_told_to_stop = ask()
        return was_told_to_stop

    @wraps(search)
    def watched(board: Board, depth: int, *args: Any, **options: Any) -> Any:
        nonlocal deepest
        if not 1 <= depth <= deepest + 1:
            raise Objection(f"searched to depth {depth} when depth {deepest + 1} was next.")
        if depth > squares:
            raise Objection(f"searched to depth {depth}, past the last empty square.")
        if depth > clock.times_false + 1:
            says = "says no only once" if clock.times_false else "never says no"
            raise Objection(f"searched to depth {depth}, although `time_is_up` {says}.")
        deepest = max(deepest, depth)
        return search(board, depth, *args, **options)

    names["move_at_depth"] = watched
    try:
        move = function(board, k, time_is_up)
    finally:
        names["move_at_depth"] = search
    if not deepest and squares > 1:
        return Problem("never called `move_at_depth`.")
    if 0 < deepest < squares and clock.times_false and not was_told_to_stop:
        early = Mistake("cut_off", "`time_is_up` had not told it to stop.")
        return Problem(f"stopped at depth {deepest}, with {squares} squares empty.", early)
    return move


def _with_little_and_much_time() -> Iterator[tuple[Board, int, Clock]]:
    turns = [(b, k) for b, k, mark in _played(20) if mark == "O" and not result_of(b, k)]
    yield from ((board, k, Clock(0)) for board, k in turns[::5])
    for board, k in sorted(turns, key=lambda turn: text(turn[0]).count(" ")):
        squares = text(board).count(" ")
        if squares <= 4 or (squares <= 6 and len(text(board)) == 9):
            yield from ((board, k, Clock(times_false)) for times_false in (99, 1))


def _is_shallow(trial: Trial) -> bool:
    return as_move(trial.value) in _best_at(trial.args.board, trial.args.k, 1)


@exercise(
    replace(
        one_move(lambda _: "the move to make with that much time is"),
        observe=_deepening,
        ask=lambda ours, board, k, clock: ours(board, k, clock.started()),
        enough_failures=1,
        steps=60_000,
    ),
    cases=_with_little_and_much_time,
    scope=f"{SAMPLED}, with no time, with little and with plenty",
    wrong=[Only("cut_off", "That is the move of depth 1.", _is_shallow)],
)
def deepening_move(board: Board, k: int, time_is_up: Callable[[], bool]) -> list[Move]:
    if time_is_up():
        return _best_at(board, k, 1)
    if time_is_up():  # a function may use up its one "no" before the first search
        return _best_at(board, k, 1, 2)
    return _best_at(board, k, text(board).count(" "))
