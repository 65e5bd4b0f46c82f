import math
import statistics
from functools import cache

from course.figures import (
    drawn,
    position,
)
from support import all_lines, oracle, solved

import tttlib as ttt

HORIZON = "..O.X/.X.X./.O.../...O./XOX.."


def moves_out_of_reach(speed_up):
    """The first gain in depth that costs more than this, from the deepest search in the table."""
    return next(gain for gain in range(1, 13) if math.perm(25 - 12, gain) > speed_up)


def worth_of_one_line(mark):
    evaluate = solved(10)["evaluate"]
    return [evaluate([list((mark * count).ljust(4))], 4) for count in (1, 2, 3, 4)]


def evaluation_by_hand():
    board = position("10", "X../.O./...")
    held = [{board[square] for square in line} - {" "} for line in oracle.LINES]
    total = solved(10)["evaluate"](ttt.parse_board("X../.O./..."), 3)
    return held.count({"O"}), held.count({"X"}), total


@cache
def horizon_scores(depth):
    return solved(10)["move_scores"](drawn("10", HORIZON), depth, 4)


def horizon_favourite():
    return max(horizon_scores(2), key=horizon_scores(2).get)


def horizon_loss():
    assert horizon_scores(4)[horizon_favourite()] == min(horizon_scores(4).values())
    return statistics.mode(horizon_scores(4).values())


def horizon_refutation():
    board = drawn("10", HORIZON)
    ttt.make_move(board, *horizon_favourite(), "O")
    assert board == drawn("10", "..O.X/.X.X./.OO../...O./XOX..")
    (move,) = solved(10)["winning_moves_for_x"](board)
    return move


def first_depth_that_sees_a_loss():
    return next(depth for depth in range(1, 5) if min(horizon_scores(depth).values()) <= -1000)


def horizon_rescues():
    rows = [row for (row, _), score in horizon_scores(4).items() if score > horizon_loss()]
    return len(rows), *set(rows)


def lines_of_four(rows):
    return len(all_lines(rows, 5, 4))


def wins_and_losses_of_the_sharper_evaluation():
    players = {name: solved(10)[f"{name}_player"] for name in ("old", "new")}
    wins, _, losses = ttt.tournament(players, games=100, rows=5, cols=5, k=4).totals["new"]
    return wins, losses


FIGURES = {
    "It has {} lines": lambda: lines_of_four(5),
    "the number of lines from {} to {}": lambda: (lines_of_four(5), lines_of_four(6)),
    "It needs about {} years": lambda: solved(10)["years_needed"](12),
    "which is still {} at the twelfth move": lambda: math.perm(25, 12) // math.perm(25, 11),
    "The evaluation is {}": lambda: solved(10)["evaluate"](drawn("10", "XX./.O./..."), 3),
    "O has to look {} moves ahead": first_depth_that_sees_a_loss,
    "It wins {} of these games, and loses {}": wins_and_losses_of_the_sharper_evaluation,
    "the first player has {} moves, the second {}": lambda: (5 * 5, 5 * 5 - 1),
    "a hundred times as fast would not even see {} moves": lambda: moves_out_of_reach(100),
    "only O: 1, 2, 3, 4 marks | {}, {}, {}, {}": lambda: worth_of_one_line("O"),
    "only X: 1, 2, 3, 4 marks | {}, {}, {}, {}": lambda: worth_of_one_line("X"),
    "O alone is on {} lines": lambda: evaluation_by_hand()[0],
    "X alone is on {}": lambda: evaluation_by_hand()[1],
    "So the score is {} - {} = {}": evaluation_by_hand,
    "more than any guess, so it scores {}": lambda: solved(10)["limited_search"](
        ttt.parse_board("OOO/XX./..."), 0, False, 3
    ),
    "It likes `({}, {})` best": horizon_favourite,
    "almost every square scores {}": horizon_loss,
    "X would play `({}, {})`": horizon_refutation,
    "Only the {} squares in row {} stop that": horizon_rescues,
}
CHOSEN = ["a million positions a second"]
