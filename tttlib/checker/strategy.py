"""Lesson 8: forks, safe moves and exact odds."""

from collections.abc import Callable
from functools import cache

from tttlib.checker import truth
from tttlib.checker.exercise import (
    EVERY_POSITION,
    OPEN_POSITIONS,
    Case,
    Evidence,
    Exercise,
    Mistake,
    as_number,
    as_squares,
    judge_number,
)
from tttlib.checker.moves import judge_squares
from tttlib.checker.scores import TURN_NOT_SWITCHED, late_first
from tttlib.checker.truth import Square


def forks(position: str, mark: str, threats: int = 2) -> list[Square]:
    return [
        move
        for move, child in truth.moves(position, mark).items()
        if not truth.result(child) and len(truth.winning_moves(child, mark)) >= threats
    ]


def safe(position: str, mark: str) -> list[Square]:
    sign = 1 if mark == "O" else -1
    return [move for move, score in truth.move_scores(position, mark).items() if sign * score >= 0]


@cache
def chance(position: str, mark: str, careful: bool) -> float:
    """X's chance to win against a random O, if X is random too or (`careful`) at its best."""
    if ending := truth.result(position):
        return float(ending == "X")
    children = truth.moves(position, mark).items()
    chances = {move: chance(child, truth.RIVAL[mark], careful) for move, child in children}
    if careful and mark == "X":
        return max(chances[move] for move in safe(position, mark) or chances)
    return sum(chances.values()) / len(chances)


def _square_cases(answer: Callable[[str, str], list[Square]]) -> list[Case]:
    return [Case(p, (mark,), answer(p, mark)) for p in truth.open_boards() for mark in "XO"]


def _diagnose_forks(seen: Evidence) -> Mistake | None:
    if seen.always(lambda t: as_squares(t.value) == forks(t.case.position, t.case.args[0], 1)):
        return Mistake("one_threat", "It lists every move that makes a threat. A fork makes two.")
    if seen.all_failures(lambda t: truth.winning_moves(t.case.position, t.case.args[0])):
        return Mistake("win_is_no_fork", "A move that wins at once ends the game, and is no fork.")
    return None


def _diagnose_safe(seen: Evidence) -> Mistake | None:
    def safe_if_moving_again(position: str, mark: str) -> list[Square]:
        children, sign = truth.moves(position, mark).items(), 1 if mark == "O" else -1
        return [move for move, child in children if sign * truth.score(child, mark) >= 0]

    if seen.always(
        lambda t: as_squares(t.value) == safe_if_moving_again(t.case.position, t.case.args[0])
    ):
        return TURN_NOT_SWITCHED
    if len({trial.case.args for trial in seen.failures}) == 1:
        return Mistake("ignores_player", "It is right for one side only. X wants a low score.")
    if seen.all_failures(
        lambda t: 0 in truth.move_scores(t.case.position, t.case.args[0]).values()
    ):
        if all(not t.value for t in seen.trials if t.case.position == truth.START):
            return Mistake("draw_not_safe", "A move that draws, with a score of 0, is safe too.")
    return None


def _diagnose_chance(seen: Evidence) -> Mistake | None:
    if truth.result(seen.failures[0].case.position):
        return Mistake("base_case", "In a finished game the chance is 1 if X has won, else 0.")
    if any((as_number(trial.value) or 0) > 1 for trial in seen.failures):
        return Mistake("sum_not_average", "A chance is at most 1. Divide by the number of moves.")
    return None


def _diagnose_best_chance(seen: Evidence) -> Mistake | None:
    first = seen.failures[0]
    if mistake := _diagnose_chance(seen):
        return mistake
    if first.case.args == ("X",) and not safe(first.case.position, "X"):
        return Mistake(
            "no_safe_move", "X has no safe move here, so it picks among all its moves.", first
        )
    rule = "the highest chance among its safe moves" if first.case.args == ("X",) else "the average"
    advice = f"At {first.case.args[0]}'s turn it is {rule}, with `best_chance` for each child."
    return None if first.fault else Mistake(None, advice)


EXERCISES = [
    Exercise(
        "find_forks",
        "board, player",
        OPEN_POSITIONS,
        lambda: _square_cases(forks),
        judge_squares,
        _diagnose_forks,
    ),
    Exercise(
        "safe_moves",
        "board, player",
        OPEN_POSITIONS,
        lambda: _square_cases(safe),
        judge_squares,
        _diagnose_safe,
    ),
    Exercise(
        "win_chance",
        "board, player",
        EVERY_POSITION,
        lambda: [Case(p, (mark,), chance(p, mark, False)) for p, mark in late_first()],
        judge_number,
        _diagnose_chance,
        searches=True,
    ),
    Exercise(
        "best_chance",
        "board, player",
        EVERY_POSITION,
        lambda: [Case(p, (mark,), chance(p, mark, True)) for p, mark in late_first()],
        judge_number,
        _diagnose_best_chance,
        searches=True,
    ),
]
