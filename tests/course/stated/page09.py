from functools import cache

from course.figures import (
    drawn,
    position,
    scores,
)
from support import smallest_image, solved

import tttlib as ttt
from tttlib.exercises import oracle

SMALL_TREE = "XOX/OO./.X."


@cache
def calls(search):
    return ttt.count_calls(solved(9)[search], ttt.new_board(), 0, False)


def calls_centre_first(search, step=1):
    lesson = solved(9)
    return lesson["calls_in_order"](lesson[search], lesson["good_order"][::step])


def cost_of_a_bad_order():
    worst, best = calls_centre_first("alphabeta", step=-1), calls_centre_first("alphabeta")
    return worst, best, round(worst / best)


def score_of_the_race():
    score = oracle.score(position("09", "XX./OO./..."), "O", 3)
    return score, 3, 10 - score, 10, 10 - score, score


def second_answer():
    board = drawn("09", "XO./XOX/...")
    return solved(9)["ask_twice"](board), ttt.minimax(board, 0, True)


@cache
def trace():
    """The table's steps: the window of a call as it starts, and after each child's score."""
    steps = []

    def search(here, mark, depth, alpha, beta):
        if depth == 2:
            return oracle.score(here, mark, depth)
        steps.append((alpha, beta))
        for child in oracle.moves(here, mark).values():
            score = search(child, oracle.RIVAL[mark], depth + 1, alpha, beta)
            alpha, beta = (max(alpha, score), beta) if mark == "O" else (alpha, min(beta, score))
            steps.append((score, alpha, beta))
            if alpha >= beta:
                break
        return alpha if mark == "O" else beta

    search(position("09", SMALL_TREE), "X", 0, -100, 100)
    assert steps[8:] == steps[5:8], "Right goes the same way as middle."
    return steps


FIGURES = {
    "the game has only {} positions": lambda: len(oracle.histories()),
    "That is more than {}, because": lambda: len(oracle.histories()),
    "has to find all {} positions": lambda: len(oracle.histories()),
    "It is {}. `True` means that O is to move, and O wins at once. The search started at depth {}, "
    "so that win comes at depth {}, and {} - {} = {}": score_of_the_race,
    "Ours needs {} calls with the cache": lambda: calls("cached_minimax"),
    "There are {} different moves": lambda: len(
        set(map(smallest_image, oracle.moves(position("09", "X../.../..."), "O").values()))
    ),
    "that is {} calls, in place of {}": lambda: (
        calls("symmetric_minimax"),
        calls("plain_minimax"),
    ),
    "The search starts, at X's turn. | {} | {} |": lambda: trace()[0],
    "It starts with the root's window. | {} | {} |": lambda: trace()[1],
    "first child scores {}, so `alpha` goes up. | **{}** | {} |": lambda: trace()[2],
    "second child scores {}, so `alpha` goes up again. | **{}** | {} |": lambda: trace()[3],
    "Left returns {}, so `beta` goes down. The root's own `alpha` has not changed. "
    "| {} | **{}** |": lambda: trace()[4],
    "as that is now. | {} | {} |": lambda: trace()[5],
    "first child scores {}. Now `alpha >= beta`, so **its other move is skipped**. "
    "| **{}** | {} |": lambda: trace()[6],
    "Middle returns {}. That is not lower than `beta`, so nothing changes. | {} | {} |": lambda: (
        trace()[7]
    ),
    "So the root scores {}": lambda: min(scores("09", SMALL_TREE, "X")),
    'the label "≥{}"': lambda: scores("09", SMALL_TREE, "X")[1],
    "it is *at least* {}": lambda: scores("09", SMALL_TREE, "X")[1],
    "Ours needs {} calls. If": lambda: calls("alphabeta"),
    "Ours needs {} calls with the edges first, and {} with the centre first. "
    "The score is the same, but a bad order takes about {} times": cost_of_a_bad_order,
    "the second answer is {}, and the true score is {}": second_answer,
    "Ours needs {} calls with everything": lambda: calls_centre_first("cached_alphabeta"),
    "Only {} positions are left": lambda: len(set(map(smallest_image, oracle.histories()))),
    "It needs {} calls, where `cached_alphabeta` needs {}": lambda: (
        calls_centre_first("noted_alphabeta"),
        calls_centre_first("cached_alphabeta"),
    ),
}
CHOSEN = ["at least this score | -100 |", "at most this score | 100 |"]
