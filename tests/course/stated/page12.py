import random
from fractions import Fraction
from functools import cache

from course.figures import drawn
from support import oracle, solved

import tttlib as ttt

TRAP = "OX./.X./..."
TABLE = [(20, 12), (2, 1), (8, 2)]  # playouts and points


@cache
def lesson():
    return solved(12)


def bounds():
    return [round(lesson()["ucb"](points, visits, 30) * 100) for visits, points in TABLE]


def as_hundredths(numbers):
    return [Fraction(number, 100) for number in numbers]


def favourite_in_the_trap():
    return lesson()["endless_player"](drawn("12", TRAP))


def the_threat():
    return ttt.find_winning_move(drawn("12", TRAP), "X")


def overlooked_wins():
    board = lesson()["with_move"](drawn("12", TRAP), favourite_in_the_trap(), "O")
    moves = ttt.empty_cells(board)
    wins = [move for move in moves if ttt.game_result(lesson()["with_move"](board, move, "X"))]
    return len(moves) - len(wins), len(moves)


def even_share():
    """Whatever the seed, the block gets well over half."""
    for seed in range(10):
        random.seed(seed)
        root = lesson()["grown_tree"](drawn("12", TRAP), 3000)
        assert root["children"][the_threat()]["visits"] > 0.6 * 3000
    return 3000 // len(root["children"])


FIGURES = {
    "each of the {} positions": lambda: len(oracle.player_positions()),
    "It blunders in {} positions": lambda: len(ttt.find_blunders(lesson()["endless_player"])),
    "X threatens to win at `({}, {})`": the_threat,
    "It prefers `({}, {})`": favourite_in_the_trap,
    "{} times in {}, and O's threat": overlooked_wins,
    "which has had {} here": lambda: sum(visits for visits, _ in TABLE),
    "The UCBs are {} for A, {} for B and {} for C": lambda: as_hundredths(bounds()),
    "An even share would be {}": even_share,
}
CHOSEN = ["and then 200", "In 2016 AlphaGo"]
