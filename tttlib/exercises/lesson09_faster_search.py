"""Lesson 9: a cache, symmetry and alpha-beta."""

from collections.abc import Iterator
from typing import NamedTuple

from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson06_minimax import Minimax
from tttlib.exercises.vocabulary import EVERY_POSITION, as_number, board_of
from tttlib.learner_code.inspection import helpers, recursive_helpers
from tttlib.learner_code.recording import calls_to

OPEN = (-100, 100)
# Narrow windows come first, so that a bound stored as a score spoils the exact answer after them.
NARROW = [(-100, -9), (9, 100), (-1, 1)]
QUARTER_TURN, MIRROR = (6, 3, 0, 7, 4, 1, 8, 5, 2), (2, 1, 0, 5, 4, 3, 8, 7, 6)
SAMPLE, PLAIN_CALLS = "X   O    ", 7332


class Window(NamedTuple):
    depth: int
    is_maximizing: bool
    alpha: int
    beta: int


class SpeedFlaw(Flaw):
    ALL_THE_WORK = "is right, but does as much work here as plain minimax."
    WRONG_BOUND = "returned {value} here, but the true score is `{expected}`, so the answer has to be {limit}."


class CachedMinimax(Minimax):
    """Score like minimax, with fewer calls."""

    signature = "cached_minimax(board, depth, is_maximizing)"

    def judge_method(self, examiner: Examiner) -> Mistake | None:
        case, function = self.case(SAMPLE, 0, "X"), examiner.function
        args = [recursive_helpers(function), function, [case.board(), *case.args]]
        calls = examiner.guard.call(calls_to, args, examiner.seconds).value
        if not calls or calls < PLAIN_CALLS - 1:
            return None
        return Mistake(
            "no_saving",
            "It never takes its shortcut. Does the call inside the loop go to this same function? "
            "Does it look in the cache, or pass `alpha` and `beta` to the next call?",
            Trial(case, problem=Problem(SpeedFlaw.ALL_THE_WORK)),
        )

    def remarks(self, seen: Evidence) -> list[str]:
        if seen.examiner.function in helpers(seen.examiner.function):
            return []
        return ["It never calls itself. Does the call inside the loop have the right name?"]


class Rotate(Exercise):
    """Return a new board, turned a quarter turn clockwise."""

    signature = "rotate(board)"
    scope = EVERY_POSITION

    def cases(self) -> Iterator[Case]:
        return (Case(position, (), board_of(turns_of(position)[1])) for position in oracle.boards())

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: t.value == Case(turns_of(t.position)[3]).board()):
            return Mistake("wrong_direction", "It turns the board the other way round.")
        if seen.always(lambda t: t.value == [list(t.position[col::3]) for col in range(3)]):
            advice = "Exchanging rows and columns gives a mirror image. Read each column bottom up."
            return Mistake("mirrors", advice)
        return None


class Canonical(Exercise):
    """Return the smallest text of the board's eight versions."""

    signature = "canonical(board)"
    scope = EVERY_POSITION

    def cases(self) -> Iterator[Case]:
        return (Case(position, (), smallest_image(position)) for position in oracle.boards())

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: t.value == min(turns_of(t.position))):
            return Mistake(
                "missing_symmetry", "It tries the four turns, but not their mirror images."
            )
        if seen.all_failures(
            lambda t: isinstance(t.value, str) and smallest_image(t.value.ljust(9)) == t.expected
        ):
            return Mistake(
                "missing_symmetry", "That is one of the eight, but not the smallest of all."
            )
        return None


class Alphabeta(CachedMinimax):
    """Score like minimax, with fewer calls. Outside the window, only the side of it counts."""

    signature = "alphabeta(board, depth, is_maximizing, alpha, beta)"
    scope = f"{EVERY_POSITION}, with wide and narrow windows"

    def cases(self) -> Iterator[Case]:
        for case in super().cases():
            if case.args.depth == 0:
                for alpha, beta in NARROW:
                    yield case._replace(args=case.args._replace(alpha=alpha, beta=beta))
            yield case

    def case(self, position: str, depth: int, mark: str) -> Case:
        return Case(
            position, Window(depth, mark == "O", *OPEN), oracle.score(position, mark, depth)
        )

    def judge(self, trial: Trial) -> Problem | None:
        number, score, window = as_number(trial.value), trial.expected, trial.args
        if window.alpha < score < window.beta:
            return super().judge(trial)
        if score <= window.alpha:
            is_right = number is not None and number <= window.alpha
            limit = f"`alpha` ({window.alpha}) or less"
        else:
            is_right = number is not None and number >= window.beta
            limit = f"`beta` ({window.beta}) or more"
        return None if is_right else Problem(SpeedFlaw.WRONG_BOUND, limit=limit)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        wide = [trial for trial in seen.trials if (trial.args.alpha, trial.args.beta) == OPEN]
        exact = Evidence(seen.examiner, wide)
        return super().diagnose(exact) if exact.failures else None

    def diagnose_state(self, earlier: list[Case], case: Case) -> Mistake | None:
        if earlier and all(each.args[2:] != case.args[2:] for each in earlier):
            if all(each.args[0] == case.args[0] == 0 for each in earlier):
                return Mistake(
                    "unsound_pruning",
                    "On its own this call is right. But an earlier call with another window was cut "
                    "short, and its result was stored as if it were exact. It is only a bound. Empty "
                    "the cache before you try the calls below.",
                )
        return None


class CachedAlphabeta(Alphabeta):
    """The same, with a cache."""

    signature = "cached_alphabeta(board, depth, is_maximizing, alpha, beta)"


def _moved(position: str, sources: tuple[int, ...]) -> str:
    return "".join(position[source] for source in sources)


def turns_of(position: str) -> list[str]:
    turned = [position]
    for _ in range(3):
        turned.append(_moved(turned[-1], QUARTER_TURN))
    return turned


def smallest_image(position: str) -> str:
    return min(turns_of(position) + turns_of(_moved(position, MIRROR)))


EXERCISES = [CachedMinimax(), Rotate(), Canonical(), Alphabeta(), CachedAlphabeta()]
