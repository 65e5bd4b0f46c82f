"""Writes the square root of 2 as 1.41, as many tutorials do."""

import math


def ucb(points, visits, parent_visits):
    if visits == 0:
        return math.inf
    return points / visits + 1.41 * math.sqrt(math.log(parent_visits) / visits)  # the slip
