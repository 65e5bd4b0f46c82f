import contextlib
import io
import random
from fractions import Fraction
from functools import cache

from course.figures import drawn
from support import oracle, smallest_image, solved

import tttlib as ttt

EXAMPLE = "XX./OO./XOO"


@cache
def lesson():
    return solved(13)


def matchboxes():
    """It moved first, and needed no box for the last square."""
    positions = [
        at for at in oracle.positions() if not oracle.result(at) and at.count(" ") in (3, 5, 7, 9)
    ]
    first_players = [each for each in positions if each.count("X") == each.count("O")]
    return len(set(map(smallest_image, first_players)))


def updated(values):
    board = drawn("13", EXAMPLE)
    lesson()["update_value"](board, values, 0.5)
    return Fraction(values[EXAMPLE])


def first_table_that_never_loses():
    random.seed(1)
    values = {}
    for games in range(3000, 27001, 3000):
        lesson()["train"](values, 3000, lesson()["usual_choice"], lesson()["usual_update"])
        if ttt.find_loss(lesson()["table_player"](values)) is None:
            return games, lesson()["blunders_of"](values)


@cache
def without_exploring():
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        blunders = lesson()["experiment"](lesson()["greedy_choice"], lesson()["usual_update"])
    return blunders, int(printed.getvalue().split()[0])


FIGURES = {
    "made of {} matchboxes": matchboxes,
    "from 0 to -0.5 is {}": lambda: updated({"OOO/XX./OXX": 0.5}),
    "The new value is {}": lambda: updated({EXAMPLE: -0.25, "OOO/XX./OXX": 0.75}),
    "each of the {} positions": lambda: len(oracle.player_positions()),
    "and blunders in {} of them": lambda: lesson()["blunders_of"]({}),
    "no loss after {} games, when {} positions": first_table_that_never_loses,
    "It still blunders in {} positions": lambda: without_exploring()[0],
    "Its table holds only {} positions": lambda: without_exploring()[1],
}
CHOSEN = [
    "In 1961 Donald Michie",
    "In 2017 DeepMind",
    "after every 3,000 games",
    "by 3,000 at a time",
    "a new table for 6,000 games",
]
