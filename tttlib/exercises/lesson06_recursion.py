"""Lesson 6, part 1: counting by recursion."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from tttlib.checker.exercise import Evidence, Mistake
from tttlib.checker.trial import Case
from tttlib.drawing.boards import Drawing
from tttlib.exercises import oracle
from tttlib.exercises.lesson06_minimax import TURN_NOT_SWITCHED, _step_returns_nothing
from tttlib.exercises.vocabulary import EVERY_POSITION, NumberExercise, Side, as_number, board_of


class Squares(NamedTuple):
    squares: int


class CountOrders(NumberExercise):
    """Count the orders in which some squares can be filled."""

    signature = "count_orders(squares)"
    scope = "every number of squares from 1 to 9"

    def cases(self) -> Iterator[Case]:
        return (Case("", Squares(n), math.factorial(n)) for n in range(1, 10))

    def diagnose(self, seen: Evidence) -> Mistake | None:
        first = seen.failures[0]
        if first.args == (1,):
            return (
                None if first.fault else Mistake("base_case", "One square has exactly one order.")
            )
        if first.value is None and not first.fault:
            return Mistake(
                "no_return", "The base case is right. The step needs a `return` too.", first
            )
        (n,) = first.args
        hint = f"It is right that {n - 1} gives {math.factorial(n - 1)}. What do you have to do with that?"
        return None if first.fault else Mistake(None, hint, first)


class CountGames(NumberExercise):
    """Count the games that can follow, with this player to move."""

    signature = "count_games(board, player)"
    scope = EVERY_POSITION
    searches = True

    def cases(self) -> Iterator[Case]:
        for position, mark in oracle.late_first():
            yield Case(position, Side(mark), oracle.games(position, mark))

    def diagnose(self, seen: Evidence) -> Mistake | None:
        def count(position: str, mark: str, turns: dict[str, str]) -> int:
            children = [] if oracle.result(position) else oracle.moves(position, mark).values()
            return sum(count(child, turns[mark], turns) for child in children) or 1

        if seen.always(lambda t: as_number(t.value) == math.factorial(t.position.count(" "))):
            return Mistake("plays_on", "It plays on after somebody has won. A win ends a game too.")
        if oracle.result(seen.failures[0].position):
            return Mistake(
                "base_case", "A finished game, won or drawn, counts as exactly one game."
            )
        if mistake := _step_returns_nothing(seen):
            return mistake
        if seen.always(lambda t: as_number(t.value) == 1):
            return Mistake(
                "early_return",
                "Only one move is ever counted. Add up the counts of all the moves, and return the "
                "total after the loop.",
            )
        same = {"X": "X", "O": "O"}
        if all(t.value == count(t.position, t.args.player, same) for t in seen.failures[:300]):
            return TURN_NOT_SWITCHED
        return None

    def illustrate(self, seen: Evidence, mistake: Mistake) -> Mistake:
        first = seen.failures[0]
        if oracle.result(first.position):
            return mistake
        children = oracle.moves(first.position, first.args.player).values()
        rival = oracle.RIVAL[first.args.player]
        captions = [f"games: {oracle.games(child, rival)}" for child in children]
        return mistake._replace(
            advice=f"That is the sum for its children, shown below. {mistake.advice}",
            drawing=Drawing([board_of(child) for child in children], captions),
        )


EXERCISES = [CountOrders(), CountGames()]
