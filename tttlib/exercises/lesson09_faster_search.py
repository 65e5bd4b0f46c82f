"""Lesson 9: a cache, the eight versions of a board, and alpha-beta."""

import inspect
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tttlib.checker.exercise import Evidence, Examiner, Like, Only, exercise
from tttlib.checker.trial import Case, Mistake, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson06_minimax import Minimax, at_two_depths, minimax
from tttlib.exercises.oracle import board_of, every_position, text
from tttlib.game.rules import Board, as_number
from tttlib.learner_code.inspection import accepts
from tttlib.learner_code.state import private_copy
from tttlib.learner_code.tracing import Call, recursive_calls

OPEN = (-100, 100)
# Narrow windows come first, so that a bound stored as a score spoils the exact answer after them.
NARROW = [(-100, -2), (2, 100), (-1, 1)]
SMALL_TREE = 2  # up to this many empty squares, depth 0 and the default window are tried too
# With X to move: where the work that it saves is measured. No position follows from both mirrors.
SAMPLE, MIRRORS = "O   X   O", ("X O  X O ", "O XX   O ")
BEYOND = "returned {value} here, but the true score is `{expected}`, so it has to be {limit}."


class CachedMinimax(Minimax):
    window: Sequence[int] = ()

    def judge_method(self, examiner: Examiner) -> Mistake | None:
        """It fails if it repeats searches, is spared none, and gains nothing from other calls."""
        calls = self.calls(examiner, SAMPLE)
        searched = Counter((call.code, call.arguments) for call in calls if call.children)
        if max(searched.values(), default=1) == 1:
            return None
        if any((call.code, call.arguments) in searched for call in calls if not call.children):
            return None
        children = [(child, 1, True) for child in oracle.moves(SAMPLE, "X").values()]
        if len(self.calls(examiner, SAMPLE, after=children)) < len(calls):
            return None
        flaw = "is right, but searches a position again that it has searched before."
        return self.no_saving(flaw, "Every call has to use the cache, the inner ones too.")

    def calls(self, examiner: Examiner, position: str, after: Sequence[Any] = ()) -> list[Call]:
        """The recursive calls that a fresh copy makes with X to move, after some earlier ones."""
        fresh = replace(examiner, function=private_copy(examiner.function))
        for earlier, *args in after:
            fresh.guard.call(
                fresh.function, [board_of(earlier), *args, *self.window], fresh.seconds
            )
        args = [board_of(position), 0, False, *self.window]
        return recursive_calls(fresh.guard, fresh.function, args, fresh.seconds)

    def no_saving(self, flaw: str, advice: str, position: str = SAMPLE) -> Mistake:
        trial = Trial(Case(position, (0, False, *self.window)), problem=Problem(flaw))
        return Mistake("no_saving", advice, trial)


class NoWindow(NamedTuple):
    depth: int
    is_maximizing: bool


def _window_of(args: Any) -> tuple[int, int]:
    return args[2:] or OPEN


class Alphabeta(CachedMinimax):
    """Outside the window, only the side of it counts."""

    window = OPEN

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        if isinstance(case.args, NoWindow) and not accepts(inspect.unwrap(examiner.function), 3):
            return Trial(case, case.expected)
        return examiner.call(case)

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
        calls = [call for call in self.calls(examiner, SAMPLE) if call.children]
        widths = {(call.level, call.children) for call in calls}
        if not calls or len(widths) > len({call.level for call in calls}):
            return None
        flaw = "is right, but tries every move in every position that it searches."
        return self.no_saving(flaw, "Each call should pass its window on, and stop if it closes.")

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.all_failures(lambda t: isinstance(t.args, NoWindow)):
            advice = "It is right when it is given `alpha` and `beta`, but not with its defaults."
            return Mistake("wrong_default", advice, seen.failures[0])
        if (wide := seen.where(lambda t: t.args[2:] == OPEN)).failures:
            return super().diagnose(wide)
        return Mistake(None, "It is right whenever the window is wide open.", seen.failures[0])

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


class CachedAlphabeta(Alphabeta):
    def judge_method(self, examiner: Examiner) -> Mistake | None:
        if mistake := super().judge_method(examiner) or CachedMinimax.judge_method(self, examiner):
            return mistake
        one, other = MIRRORS
        alone = len(self.calls(examiner, other))
        if not alone or len(self.calls(examiner, other, after=[(one, 0, False)])) < alone:
            return None
        flaw = "is right, but searches this position in full just after its mirror image."
        return self.no_saving(flaw, "All eight versions of a board have to share one key.", other)


exercise(CachedAlphabeta, cases=_in_two_windows, name="cached_alphabeta")(alphabeta)
