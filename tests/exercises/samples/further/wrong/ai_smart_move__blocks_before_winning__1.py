"""Looks at X's threats before its own win."""

import random
from copy import deepcopy


def three(state, mark):
    s = "".join("".join(row) for row in state)
    return mark * 3 in [s[:3], s[3:6], s[6:], s[::3], s[1::3], s[2::3], s[::4], s[2:7:2]]


def ai_smart_move(state):
    free = [(y, x) for y in range(3) for x in range(3) if state[y][x] == " "]
    for mark in ["X", "O"]:
        for y, x in free:
            test = deepcopy(state)
            test[y][x] = mark
            if three(test, mark):
                return y, x
    return random.choice(free)
