"""Lesson 9: a cache, the eight versions of a board, and alpha-beta."""

import inspect
import itertools
import operator
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from tttlib import Board
from tttlib.judging import (
    Case,
    Evidence,
    Examiner,
    Like,
    Mistake,
    Only,
    Problem,
    Trial,
    as_number,
    exercise,
)

from . import oracle
from .judges import WRONG_NUMBER
from .lesson06_minimax import (
    MINIMAX,
    at_the_deepest_wrong_position,
    at_two_depths,
    minimax,
    scoring,
)
from .oracle import EXCHANGE, RIVAL, board_of, every_position, text

OPEN = (-100, 100)
# Narrow windows come first, so that a bound stored as a score spoils the exact answer after them.
NARROW = [(-100, -2), (2, 100), (-1, 1)]
SMALL_TREE = 2  # up to this many empty squares, depth 0 and the default window are tried too
# With X to move: where the work that it saves is measured.
SAMPLE = "O   X   O"
# A board, its mirror image, and its quarter turn. No position follows from it and another.
BOARD, VERSIONS = "X O  X O ", ("O XX   O ", "  XO   XO")
# With X to move, in any order of moves: a window, and how many calls try more than one move.
# In the first every game is a draw, so a window closes only with `alpha == beta`.
CUTS = [("XOX   OXO", -100, 100, 2), ("OXO   XO ", 50, 100, 1)]
BEYOND = "returned {value} here, but the true score is `{expected}`, so it has to be {limit}."


def _branchings(examiner: Examiner, case: Case) -> int:
    """Calls that try several moves. Helpers and the place of the base case do not change that."""
    return sum(1 for call in examiner.recursive_calls(case) if call.children > 1)


def _with_a_choice(position: str, mark: str) -> set[str]:
    """The positions from here on that have several moves."""
    if oracle.result(position) or position.count(" ") < 2:
        return set()
    children = oracle.moves(position, mark).values()
    return {position}.union(*(_with_a_choice(child, RIVAL[mark]) for child in children))


def _no_saving(case: Case, flaw: str, advice: str) -> Mistake:
    return Mistake("no_saving", advice, Trial(case, problem=Problem(f"is right, but {flaw}")))


def _searches_again(case: Case) -> Mistake:
    advice = "Each call has to look in the cache first, and to store what it works out."
    return _no_saving(case, "searches a position again that it has searched before.", advice)


def _has_no_cache(examiner: Examiner) -> Mistake | None:
    case = examiner.case(board_of(SAMPLE), 0, False)
    repeats = _branchings(examiner, case) > len(_with_a_choice(SAMPLE, "X"))
    return _searches_again(case) if repeats else None


def _in_its_window(examiner: Examiner, case: Case) -> Trial:
    """Outside the window, only the side of it counts."""
    trial = examiner.call(case)
    alpha, beta = case.args[3:] or OPEN
    if trial.flaw is WRONG_NUMBER and not alpha < case.value < beta:
        number, is_low = as_number(trial.value), case.value <= alpha
        limit = f"`alpha` ({alpha}) or less" if is_low else f"`beta` ({beta}) or more"
        is_beyond = number is not None and (number <= alpha if is_low else number >= beta)
        trial.problem = None if is_beyond else Problem(BEYOND, limit=limit)
    return trial


def _cuts_too_little(examiner: Examiner) -> Mistake | None:
    for position, alpha, beta, most in CUTS:
        for_x = examiner.case(board_of(position), 0, False, alpha, beta)
        for_o = examiner.case(board_of(position.translate(EXCHANGE)), 0, True, -beta, -alpha)
        for case in (for_x, for_o):
            if _branchings(examiner, case) > most:
                advice = "Work out `alpha` and `beta` by hand here. When is `alpha >= beta`?"
                return _no_saving(case, "tries moves here that alpha-beta skips.", advice)
    in_lesson = "ordered_moves" in getattr(inspect.unwrap(examiner.function), "__globals__", ())
    if in_lesson and "order" not in examiner.names_used():
        problem = Problem("is right, but does not take its moves from `ordered_moves`.")
        advice = "The lesson changes their order through that helper."
        return Mistake(None, advice, Trial(case, problem=problem))
    return None


def _by_window(seen: Evidence) -> Mistake | None:
    if seen.all_failures(lambda t: not t.args[3:]):
        advice = "It is right when given `alpha` and `beta`, but its defaults must work too."
        return Mistake("wrong_default", advice, seen.failures[0])
    if (wide := seen.where(lambda t: t.args[3:] == OPEN)).failures:
        return wide.first_of(MINIMAX.advice)
    return Mistake(None, "It was right whenever the window was wide open.", seen.failures[0])


def _explain(seen: Evidence, mistake: Mistake) -> Mistake:
    if not mistake.earlier:
        wide = seen.where(lambda t: t.args[3:] == OPEN)
        return at_the_deepest_wrong_position(wide, mistake) if wide.failures else mistake
    (first, *more), args = mistake.earlier, seen.failures[0].args
    if more or first.args[:3] != args[:3] or first.args == args:
        return mistake
    advice = (
        "On its own this call is right. It goes wrong after the same call with another "
        "window, whose answer may be only a bound. Empty the cache before you try them."
    )
    return mistake._replace(name="unsound_pruning", advice=advice)


ALPHABETA = replace(
    MINIMAX,
    advice=[_by_window],
    attempt=_in_its_window,
    afterwards=_cuts_too_little,
    explain=_explain,
)


def _in_two_windows() -> Iterator[tuple[Any, ...]]:
    """all 5,478 positions, for both sides, with a wide and a narrow window"""
    for (board, mark), narrow in zip(oracle.every_turn(), itertools.cycle(NARROW)):
        is_open, empty = not oracle.result(text(board)), text(board).count(" ")
        if not is_open or empty <= SMALL_TREE:
            yield board, 0, mark == "O", *OPEN
            if is_open:
                yield board, 0, mark == "O"
        # At the depth at which a search from the empty board meets it: a shortcut shares both.
        yield from ((board, 9 - empty, mark == "O", *window) for window in (narrow, OPEN))


@scoring(ALPHABETA, cases=_in_two_windows)
def alphabeta(board: Board, depth: int, is_maximizing: bool, alpha: int = 0, beta: int = 0) -> int:
    """The exact score is a right answer in any window."""
    return minimax(board, depth, is_maximizing)


CACHED_MINIMAX = replace(MINIMAX, afterwards=_has_no_cache)
scoring(CACHED_MINIMAX, cases=at_two_depths, name="cached_minimax")(minimax)


def _mirror(board: Board) -> Board:
    return [row[::-1] for row in board]


def _turns(board: Board) -> list[Board]:
    return list(itertools.accumulate(range(3), lambda each, _: rotate(each), initial=board))


@exercise(
    operator.eq,
    cases=every_position,
    wrong=[
        Like("wrong_direction", "It turns the board the other way round.", lambda b: _turns(b)[3]),
        Only(
            "mirrors",
            "It gives a mirror image of the board, and not a turn.",
            lambda t: t.value in _turns(_mirror(t.args.board)),
        ),
    ],
)
def rotate(board: Board) -> Board:
    return [list(column) for column in zip(*board[::-1], strict=True)]


def _versions(board: Board) -> list[str]:
    return list(map(text, _turns(board) + _turns(_mirror(board))))


@exercise(
    cases=every_position,
    wrong=[
        Like(
            "missing_symmetry",
            "It gives the smallest of the four turns, without their mirror images.",
            lambda board: min(_versions(board)[:4]),
        ),
        Only(
            "missing_symmetry",
            "That is one of the eight versions, but not the smallest.",
            lambda t: t.value in _versions(t.args.board),
            is_vague=True,
        ),
    ],
)
def canonical(board: Board) -> str:
    return min(_versions(board))


def _gains_nothing(examiner: Examiner, case: Case, after: Sequence[Case]) -> bool:
    calls = examiner.recursive_calls
    return 0 < len(calls(case)) <= len(calls(case, after))


def _shares_too_little(examiner: Examiner) -> Mistake | None:
    def x_to_move(position: str) -> Case:
        return examiner.case(board_of(position), 0, False, *OPEN)

    if mistake := _cuts_too_little(examiner):
        return mistake
    children = map(board_of, oracle.moves(SAMPLE, "X").values())
    earlier = [examiner.case(child, 1, True, *OPEN) for child in children]
    if _gains_nothing(examiner, x_to_move(SAMPLE), after=earlier):
        return _searches_again(x_to_move(SAMPLE))
    for case in map(x_to_move, VERSIONS):
        if _gains_nothing(examiner, case, after=[x_to_move(BOARD)]):
            flaw = "searches this position in full just after another version of it."
            return _no_saving(case, flaw, "All eight versions have to share one key.")
    return None


CACHED_ALPHABETA = replace(ALPHABETA, afterwards=_shares_too_little)
scoring(CACHED_ALPHABETA, cases=_in_two_windows, name="cached_alphabeta")(alphabeta)
