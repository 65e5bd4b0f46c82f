"""Lesson 9: a cache, the eight versions of a board, and alpha-beta."""

import inspect
import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tttlib.checker.exercise import Evidence, Examiner, Like, Only, exercise
from tttlib.checker.trial import Case, Mistake, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson06_minimax import Minimax, at_two_depths, minimax
from tttlib.exercises.oracle import EXCHANGE, RIVAL, every_position, text
from tttlib.game.rules import Board, as_number
from tttlib.learner_code.inspection import names_used
from tttlib.learner_code.state import private_copy, with_helpers
from tttlib.learner_code.tracing import Call, recursive_calls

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


def _calls(examiner: Examiner, case: Case, after: Sequence[Case] = ()) -> list[Call]:
    """The recursive calls that a fresh copy makes for a case, after some earlier ones."""
    fresh = private_copy(examiner.function)
    for earlier in after:
        examiner.guard.call(fresh, earlier.arguments(), examiner.seconds)
    return recursive_calls(examiner.guard, fresh, case.arguments(), examiner.seconds)


def _branchings(examiner: Examiner, case: Case) -> int:
    """Calls that try several moves. Helpers and the place of the base case do not change that."""
    return sum(1 for call in _calls(examiner, case) if call.children > 1)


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


class CachedMinimax(Minimax):
    def judge_method(self, examiner: Examiner) -> Mistake | None:
        case = Case(SAMPLE, (0, False))
        repeats = _branchings(examiner, case) > len(_with_a_choice(SAMPLE, "X"))
        return _searches_again(case) if repeats else None


class NoWindow(NamedTuple):
    depth: int
    is_maximizing: bool


def _window_of(args: Any) -> tuple[int, int]:
    return args[2:] or OPEN


class Alphabeta(Minimax):
    """Outside the window, only the side of it counts."""

    def is_right(self, trial: Trial, expected: float) -> bool:
        (alpha, beta), number = _window_of(trial.args), as_number(trial.value)
        if number is None or alpha < expected < beta:
            return super().is_right(trial, expected)
        return number <= alpha if expected <= alpha else number >= beta

    def problem(self, trial: Trial) -> Problem:
        alpha, beta = _window_of(trial.args)
        if trial.expected <= alpha:
            return Problem(BEYOND, limit=f"`alpha` ({alpha}) or less")
        if trial.expected >= beta:
            return Problem(BEYOND, limit=f"`beta` ({beta}) or more")
        return super().problem(trial)

    def judge_method(self, examiner: Examiner) -> Mistake | None:
        for position, alpha, beta, most in CUTS:
            for_o = Case(position.translate(EXCHANGE), (0, True, -beta, -alpha))
            for case in (Case(position, (0, False, alpha, beta)), for_o):
                if _branchings(examiner, case) > most:
                    advice = "Work out `alpha` and `beta` by hand here. When is `alpha >= beta`?"
                    return _no_saving(case, "tries moves here that alpha-beta skips.", advice)
        in_lesson = "ordered_moves" in getattr(inspect.unwrap(examiner.function), "__globals__", ())
        if in_lesson and "order" not in names_used(with_helpers(examiner.function), "LOAD_GLOBAL"):
            problem = Problem("is right, but does not take its moves from `ordered_moves`.")
            advice = "The lesson changes their order through that helper."
            return Mistake(None, advice, Trial(case, problem=problem))
        return None

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.all_failures(lambda t: isinstance(t.args, NoWindow)):
            advice = "It is right when given `alpha` and `beta`, but its defaults must work too."
            return Mistake("wrong_default", advice, seen.failures[0])
        if (wide := seen.where(lambda t: t.args[2:] == OPEN)).failures:
            return super().diagnose(wide)
        return Mistake(None, "It was right whenever the window was wide open.", seen.failures[0])

    def illustrate(self, seen: Evidence, mistake: Mistake) -> Mistake:
        wide = seen.where(lambda t: t.args[2:] == OPEN)
        return super().illustrate(wide, mistake) if wide.failures else mistake

    def diagnose_state(self, earlier: list[Case], case: Case) -> Mistake | None:
        same_calls = [(each.position, each.args[:2]) for each in [*earlier, case]]
        if len(earlier) != 1 or same_calls[0] != same_calls[1] or earlier[0] == case:
            return None
        advice = (
            "On its own this call is right. It goes wrong after the same call with another "
            "window, whose answer may be only a bound. Empty the cache before you try them."
        )
        return Mistake("unsound_pruning", advice)


def _in_two_windows() -> Iterator[Sequence[Any]]:
    """all 5,478 positions, for both sides, with a wide and a narrow window"""
    for (position, mark), narrow in zip(oracle.every_turn(), itertools.cycle(NARROW)):
        is_open, depth = not oracle.result(position), 9 - position.count(" ")
        if not is_open or position.count(" ") <= SMALL_TREE:
            yield position, 0, mark == "O", *OPEN
            if is_open:
                yield Case(position, NoWindow(0, mark == "O"))
        # At the depth at which a search from the empty board meets it: a shortcut shares both.
        yield from ((position, depth, mark == "O", *window) for window in (narrow, OPEN))


@exercise(Alphabeta, cases=_in_two_windows)
def alphabeta(board: Board, depth: int, is_maximizing: bool, alpha: int = 0, beta: int = 0) -> int:
    """The exact score is a right answer in any window."""
    return minimax(board, depth, is_maximizing)


exercise(CachedMinimax, cases=at_two_depths, name="cached_minimax")(minimax)


def _mirror(board: Board) -> Board:
    return [row[::-1] for row in board]


def _turns(board: Board) -> list[Board]:
    return list(itertools.accumulate(range(3), lambda each, _: rotate(each), initial=board))


@exercise(
    cases=every_position,
    wrong=[
        Like("wrong_direction", "It turns the board the other way round.", lambda b: _turns(b)[3]),
        Only(
            "mirrors",
            "It gives a mirror image of the board, and not a turn.",
            lambda t: t.value in _turns(_mirror(t.case.board())),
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
            lambda t: t.value in _versions(t.case.board()),
            is_vague=True,
        ),
    ],
)
def canonical(board: Board) -> str:
    return min(_versions(board))


def _x_to_move(position: str) -> Case:
    return Case(position, (0, False, *OPEN))


def _gains_nothing(examiner: Examiner, case: Case, after: Sequence[Case]) -> bool:
    return 0 < len(_calls(examiner, case)) <= len(_calls(examiner, case, after))


class CachedAlphabeta(Alphabeta):
    def judge_method(self, examiner: Examiner) -> Mistake | None:
        if mistake := super().judge_method(examiner):
            return mistake
        children = [Case(child, (1, True, *OPEN)) for child in oracle.moves(SAMPLE, "X").values()]
        if _gains_nothing(examiner, _x_to_move(SAMPLE), after=children):
            return _searches_again(_x_to_move(SAMPLE))
        for case in map(_x_to_move, VERSIONS):
            if _gains_nothing(examiner, case, after=[_x_to_move(BOARD)]):
                flaw = "searches this position in full just after another version of it."
                return _no_saving(case, flaw, "All eight versions have to share one key.")
        return None


exercise(CachedAlphabeta, cases=_in_two_windows, name="cached_alphabeta")(alphabeta)
