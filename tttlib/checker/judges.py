"""The judges and the sets of cases that most exercises need."""

import random
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from tttlib.checker.exercise import Judge
from tttlib.checker.trial import Problem, Trial
from tttlib.checker.values import is_same
from tttlib.drawing.markup import brief
from tttlib.game.choice import game_of
from tttlib.game.game import Game, Position, key_of
from tttlib.game.positions import every_turn
from tttlib.game.rules import as_number
from tttlib.learner_code.inspection import Function

MOST_POSITIONS, SAMPLED_GAMES = 6000, 100


def _has_the_same_items(answer: Any, right: Any) -> bool:
    if not isinstance(answer, list | tuple) or len(answer) != len(right):
        return False
    unmatched = list(right)
    for item in answer:
        place = next((at for at, each in enumerate(unmatched) if is_same(item, each)), None)
        if place is None:
            return False
        del unmatched[place]
    return True


def _is_among(answer: Any, good: list[Any]) -> bool:
    if not isinstance(good, list):
        raise TypeError("with `AnyOf`, a program returns a list of all the good answers")
    return any(is_same(answer, each) for each in good or [None])


def _not_among(trial: Trial) -> Problem:
    good = " or ".join(map(brief, trial.expected[:9] or [None]))
    return Problem("returned {value} here, but a right answer is {good}.", good=good)


def _picking_one(program: Function) -> Function:
    return lambda *args: random.choice([*program(*args)] or [None])


AnyOrder = Judge(_has_the_same_items)
AnyOf = Judge(_is_among, _not_among, as_answer=_picking_one)


def Within(tolerance: float) -> Judge:
    """A judge of numbers, which may be off by this much."""

    def is_near(answer: Any, right: float) -> bool:
        number = as_number(answer)
        return number is not None and (number == right or abs(number - right) <= tolerance)

    return Judge(is_near)


def positions_of(game: Game, finished: bool = True) -> Callable[[], list[tuple[Position]]]:
    """Cases of one position each: all that a game can reach, or else those of 100 random games.

    A player is shown its own marks as O, unless the game has `to_move`. So `finished=False`
    gives the positions in which a player can be asked to move, as it is handed them.
    """
    game = game_of(game)

    def cases() -> list[tuple[Position]]:
        start = game.by_rule("start")
        turns = list(islice(every_turn(game, start, game.whose_turn(start)), MOST_POSITIONS + 1))
        scope = "all {:,} {}positions of {}"
        if len(turns) > MOST_POSITIONS:
            turns, scope = list(_sampled_turns(game)), "{:,} {}positions from random games of {}"
        boards = [board for board, _ in turns]
        if not finished:
            boards = [game.as_seen_by(*turn) for turn in turns if not game.situation(*turn).result]
        distinct = {key_of(board): (board,) for board in boards}
        cases.__doc__ = scope.format(len(distinct), "" if finished else "unfinished ", game.title)
        return list(distinct.values())

    return cases


def _sampled_turns(game: Game) -> Iterator[tuple[Position, str]]:
    chance = random.Random(0)
    for _ in range(SAMPLED_GAMES):
        board = game.by_rule("start")
        mark = game.whose_turn(board)
        for _ in range(game.longest_game):
            yield board, mark
            if not (moves := game.situation(board, mark).moves):
                break
            board, mark = game.take_move(board, chance.choice(moves), mark)


every_position = positions_of(Game())
