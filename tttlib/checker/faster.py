"""Lesson 9: a cache, symmetry and alpha-beta."""

from collections.abc import Iterator
from dataclasses import replace

from tttlib.checker import truth
from tttlib.checker.exercise import (
    EVERY_POSITION,
    Case,
    Evidence,
    Exercise,
    Mistake,
    Trial,
    as_number,
    judge_number,
)
from tttlib.checker.scores import MINIMAX, diagnose_scores, score_cases

OPEN = (-100, 100)
# Narrow windows come first, so that a bound stored as a score spoils the exact answer after them.
NARROW = [(-100, -9), (9, 100), (-1, 1)]
QUARTER_TURN, MIRROR = (6, 3, 0, 7, 4, 1, 8, 5, 2), (2, 1, 0, 5, 4, 3, 8, 7, 6)
SAMPLE, PLAIN_CALLS = "X   O    ", 7332


def _moved(position: str, sources: tuple[int, ...]) -> str:
    return "".join(position[source] for source in sources)


def turns_of(position: str) -> list[str]:
    turned = [position]
    for _ in range(3):
        turned.append(_moved(turned[-1], QUARTER_TURN))
    return turned


def smallest_image(position: str) -> str:
    return min(turns_of(position) + turns_of(_moved(position, MIRROR)))


def _judge_equal(trial: Trial) -> str | None:
    if type(trial.value) is type(trial.case.expected) and trial.value == trial.case.expected:
        return None
    return trial.but(f"the right answer is `{trial.case.expected!r}`")


def _diagnose_rotate(seen: Evidence) -> Mistake | None:
    if seen.always(lambda t: t.value == Case(turns_of(t.case.position)[3]).board()):
        return Mistake("wrong_direction", "It turns the board the other way round.")
    if seen.always(lambda t: t.value == [list(t.case.position[col::3]) for col in range(3)]):
        advice = "Exchanging rows and columns gives a mirror image. Read each column bottom up."
        return Mistake("mirrors", advice)
    return None


def _diagnose_canonical(seen: Evidence) -> Mistake | None:
    if seen.always(lambda t: t.value == min(turns_of(t.case.position))):
        return Mistake("missing_symmetry", "It tries the four turns, but not their mirror images.")
    if seen.all_failures(
        lambda t: isinstance(t.value, str) and smallest_image(t.value.ljust(9)) == t.case.expected
    ):
        return Mistake("missing_symmetry", "That is one of the eight, but not the smallest of all.")
    return None


def _window_cases() -> Iterator[Case]:
    for case in score_cases():
        if case.args[0] == 0:
            yield from (case._replace(args=(*case.args, *window)) for window in NARROW)
        yield case._replace(args=(*case.args, *OPEN))


def _judge_window(trial: Trial) -> str | None:
    number, score, (alpha, beta) = as_number(trial.value), trial.case.expected, trial.case.args[2:]
    if alpha < score < beta:
        return judge_number(trial)
    if number is not None and (number <= alpha if score <= alpha else number >= beta):
        return None
    limit = f"`alpha` ({alpha}) or less" if score <= alpha else f"`beta` ({beta}) or more"
    return trial.but(f"the true score is `{score}`, so the answer has to be {limit}")


def _diagnose_window(seen: Evidence) -> Mistake | None:
    exact = Evidence(seen.function, seen.call, [t for t in seen.trials if t.case.args[2:] == OPEN])
    return diagnose_scores(exact) if exact.failures else None


def _diagnose_stored_bound(earlier: list[Case], case: Case) -> Mistake | None:
    if earlier and all(each.args[2:] != case.args[2:] for each in earlier):
        if all(each.args[0] == case.args[0] == 0 for each in earlier):
            return Mistake(
                "unsound_pruning",
                "On its own this call is right. But an earlier call with another window was cut "
                "short, and its result was stored as if it were exact. It is only a bound. Empty "
                "the cache before you try the calls below.",
            )
    return None


ALPHABETA = replace(
    MINIMAX,
    name="alphabeta",
    parameters="board, depth, is_maximizing, alpha, beta",
    scope=f"{EVERY_POSITION}, with wide and narrow windows",
    cases=_window_cases,
    judge=_judge_window,
    diagnose=_diagnose_window,
    diagnose_state=_diagnose_stored_bound,
    must_beat=Case(SAMPLE, (0, False, *OPEN), PLAIN_CALLS),
)
EXERCISES = [
    replace(MINIMAX, name="cached_minimax", must_beat=Case(SAMPLE, (0, False), PLAIN_CALLS)),
    Exercise(
        "rotate",
        "board",
        EVERY_POSITION,
        lambda: [Case(p, (), Case(turns_of(p)[1]).board()) for p in truth.boards()],
        _judge_equal,
        _diagnose_rotate,
    ),
    Exercise(
        "canonical",
        "board",
        EVERY_POSITION,
        lambda: [Case(position, (), smallest_image(position)) for position in truth.boards()],
        _judge_equal,
        _diagnose_canonical,
    ),
    ALPHABETA,
    replace(ALPHABETA, name="cached_alphabeta"),
]
