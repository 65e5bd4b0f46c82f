from functools import cache

from course.figures import (
    drawn,
)
from support import oracle, solved

import tttlib as ttt


@cache
def calls(search):
    return ttt.count_calls(solved(9)[search], ttt.new_board(), 0, False)


def calls_centre_first(search, step=1):
    lesson = solved(9)
    return lesson["calls_in_order"](lesson[search], lesson["good_order"][::step])


def cost_of_a_bad_order():
    worst, best = calls_centre_first("alphabeta", step=-1), calls_centre_first("alphabeta")
    return worst, best, round(worst / best)


def second_answer():
    board = drawn("09", "XO./XOX/...")
    return solved(9)["ask_twice"](board), ttt.minimax(board, 0, True)


FIGURES = {
    "the game has only {} positions": lambda: len(oracle.histories()),
    "That is more than {}, because": lambda: len(oracle.histories()),
    "Ours needs {} calls with the cache": lambda: calls("cached_minimax"),
    "Ours needs {} calls. The answer": lambda: calls("alphabeta"),
    "Ours needs {} calls with the edges first, and {} with the centre first. "
    "The score is the same, but a bad order takes about {} times": cost_of_a_bad_order,
    "the second answer is {}, and the true score is {}": second_answer,
    "Ours needs {} calls with everything": lambda: calls_centre_first("cached_alphabeta"),
    "Ours needs {} calls, where `cached_alphabeta` needs {}": lambda: (
        calls_centre_first("noted_alphabeta"),
        calls_centre_first("cached_alphabeta"),
    ),
}
CHOSEN = ["at least this score | -100 |", "at most this score | 100 |"]
