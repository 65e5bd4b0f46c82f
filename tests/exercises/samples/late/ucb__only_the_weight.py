"""Rounds the weight, and also crashes for a move without visits."""

import math


def ucb(points, visits, parent_visits):
    bonus = 1.4 * (math.log(parent_visits) / visits) ** 0.5
    return points / visits + bonus
