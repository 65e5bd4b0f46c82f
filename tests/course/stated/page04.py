from collections import Counter
from fractions import Fraction

from course.figures import chance, children, position
from support import oracle


def x_wins_to_o_wins():
    return round(chance(oracle.START, "X") / chance(oracle.START, "X", winner="O"))


def results_of_a_thousand_games():
    x_wins, o_wins = (chance(oracle.START, "X", winner=mark) for mark in "XO")
    return [round(1000 * share) for share in (x_wins, o_wins, 1 - x_wins - o_wins)]


def most_common_length():
    ended, going_on = Counter(), {oracle.START: Fraction(1)}
    for length, mark in enumerate("XOXOXOXOX", 1):
        reached = Counter()
        for parent, share in going_on.items():
            for child in children(parent, mark):
                reached[child] += share / parent.count(" ")
        going_on = {child: share for child, share in reached.items() if not oracle.result(child)}
        ended[length] = reached.total() - sum(going_on.values())
    return max(ended, key=ended.get)


FIGURES = {
    "Here there are {}.": lambda: position("04", "XO./.X./..O").count(" "),
    "X wins about {} as often as O": x_wins_to_o_wins,
    "X wins about {}, O wins about {}, and about {} are draws": results_of_a_thousand_games,
    "The most common length is {} moves": most_common_length,
}
CHOSEN = ["a thousand games"]
