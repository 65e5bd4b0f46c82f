from course.figures import (
    children,
    corner_score_and_depth,
    position,
    scores,
)
from support import games_from, oracle

BLOCK, TWO_SPEEDS = "XOX/OO./.X.", "OX./XOO/.X."


def games_under_the_small_tree():
    counts = [games_from(child, "O") for child in children(position("06", BLOCK), "X")]
    return counts[0], *counts, sum(counts)


def scores_without_depth(text, mark):
    return [(score > 0) - (score < 0) for score in scores("06", text, mark)]


def quick_and_slow_win():
    return sorted(set(scores("06", TWO_SPEEDS, "O")), reverse=True)


FIGURES = {
    "Here that is {} at the root": lambda: len(children(position("06", BLOCK), "X")),
    "has {} games under it, so the root has {} + {} + {} = {}": games_under_the_small_tree,
    "There are {} games": lambda: games_from(oracle.START, "X"),
    "X takes the lowest of {}, {} and {}": lambda: scores_without_depth(BLOCK, "X"),
    "the quick win scores {} and the slow ones {}": quick_and_slow_win,
    "A loss at depth 2 scores {} and a loss at depth 4 scores {}": lambda: [
        oracle.score("XXXOO    ", "O", depth) for depth in (2, 4)
    ],
    "It returns {}. O can block": lambda: oracle.score(position("06", "X.O/.O./X.X"), "O"),
    "The corners score {}, a loss at depth {}": lambda: corner_score_and_depth("06"),
    "The empty board scores {}": lambda: oracle.score(oracle.START, "X"),
}
CHOSEN = ["for example at -100"]
