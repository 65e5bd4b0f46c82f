"""Tries marks on a shallow copy, which shares its rows with the board."""

import copy


def three(state, mark):
    s = "".join("".join(row) for row in state)
    return mark * 3 in [s[:3], s[3:6], s[6:], s[::3], s[1::3], s[2::3], s[::4], s[2:7:2]]


def find_winning_move(state, mark):
    for n in range(9):
        y, x = divmod(n, 3)
        if state[y][x] == " ":
            trial = copy.copy(state)
            trial[y][x] = mark
            if three(trial, mark):
                return y, x
