"""Lesson 8: forks, safe moves and exact odds."""

import itertools
from collections.abc import Iterator
from functools import cache

from tttlib.checker.exercise import Evidence, Mistake
from tttlib.checker.trial import Case
from tttlib.exercises import oracle
from tttlib.exercises.lesson06_minimax import TURN_NOT_SWITCHED
from tttlib.exercises.vocabulary import (
    EVERY_POSITION,
    OPEN_POSITIONS,
    NumberExercise,
    Side,
    SquaresExercise,
    as_number,
    as_squares,
)
from tttlib.game.rules import Move


class FindForks(SquaresExercise):
    """List the moves that make two threats or more, without winning at once."""

    signature = "find_forks(board, player)"
    scope = OPEN_POSITIONS

    def cases(self) -> Iterator[Case]:
        for position, mark in itertools.product(oracle.open_boards(), "XO"):
            yield Case(position, Side(mark), forks(position, mark))

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: as_squares(t.value) == forks(t.position, t.args.player, 1)):
            return Mistake(
                "one_threat", "It lists every move that makes a threat. A fork makes two."
            )
        if seen.all_failures(lambda t: oracle.winning_moves(t.position, t.args.player)):
            return Mistake(
                "win_is_no_fork", "A move that wins at once ends the game, and is no fork."
            )
        return None


class SafeMoves(SquaresExercise):
    """List the moves after which the player does not lose."""

    signature = "safe_moves(board, player)"
    scope = OPEN_POSITIONS

    def cases(self) -> Iterator[Case]:
        for position, mark in itertools.product(oracle.open_boards(), "XO"):
            yield Case(position, Side(mark), safe(position, mark))

    def diagnose(self, seen: Evidence) -> Mistake | None:
        def safe_if_moving_again(position: str, mark: str) -> list[Move]:
            children, sign = oracle.moves(position, mark).items(), 1 if mark == "O" else -1
            return [move for move, child in children if sign * oracle.score(child, mark) >= 0]

        if seen.always(
            lambda t: as_squares(t.value) == safe_if_moving_again(t.position, t.args.player)
        ):
            return TURN_NOT_SWITCHED
        if len({trial.args for trial in seen.failures}) == 1:
            return Mistake("ignores_player", "It is right for one side only. X wants a low score.")
        if seen.all_failures(lambda t: 0 in oracle.move_scores(t.position, t.args.player).values()):
            if all(not t.value for t in seen.trials if t.position == oracle.START):
                return Mistake(
                    "draw_not_safe", "A move that draws, with a score of 0, is safe too."
                )
        return None


class WinChance(NumberExercise):
    """Give the chance that X wins when both sides play at random."""

    signature = "win_chance(board, player)"
    scope = EVERY_POSITION
    searches = True

    def cases(self) -> Iterator[Case]:
        for position, mark in oracle.late_first():
            yield Case(position, Side(mark), chance(position, mark, careful=False))

    def diagnose(self, seen: Evidence) -> Mistake | None:
        return _diagnose_chance(seen)


class BestChance(WinChance):
    """Give the chance that an expert X wins against a random O."""

    signature = "best_chance(board, player)"

    def cases(self) -> Iterator[Case]:
        for position, mark in oracle.late_first():
            yield Case(position, Side(mark), chance(position, mark, careful=True))

    def diagnose(self, seen: Evidence) -> Mistake | None:
        first = seen.failures[0]
        if mistake := _diagnose_chance(seen):
            return mistake
        if first.args == ("X",) and not safe(first.position, "X"):
            return Mistake(
                "no_safe_move", "X has no safe move here, so it picks among all its moves.", first
            )
        rule = "the highest chance among its safe moves" if first.args == ("X",) else "the average"
        advice = f"At {first.args.player}'s turn it is {rule}, with `best_chance` for each child."
        return None if first.fault else Mistake(None, advice)


def _diagnose_chance(seen: Evidence) -> Mistake | None:
    if oracle.result(seen.failures[0].position):
        return Mistake("base_case", "In a finished game the chance is 1 if X has won, else 0.")
    if any((as_number(trial.value) or 0) > 1 for trial in seen.failures):
        return Mistake("sum_not_average", "A chance is at most 1. Divide by the number of moves.")
    return None


def forks(position: str, mark: str, threats: int = 2) -> list[Move]:
    return [
        move
        for move, child in oracle.moves(position, mark).items()
        if not oracle.result(child) and len(oracle.winning_moves(child, mark)) >= threats
    ]


def safe(position: str, mark: str) -> list[Move]:
    sign = 1 if mark == "O" else -1
    return [move for move, score in oracle.move_scores(position, mark).items() if sign * score >= 0]


@cache
def chance(position: str, mark: str, careful: bool) -> float:
    """X's chance to win against a random O, if X is random too or (`careful`) at its best."""
    if ending := oracle.result(position):
        return float(ending == "X")
    children = oracle.moves(position, mark).items()
    chances = {move: chance(child, oracle.RIVAL[mark], careful) for move, child in children}
    if careful and mark == "X":
        return max(chances[move] for move in safe(position, mark) or chances)
    return sum(chances.values()) / len(chances)


EXERCISES = [FindForks(), SafeMoves(), WinChance(), BestChance()]
