"""Rolls again only on an X, so it can land on its own O."""

from random import randint


def ai_move(b):
    y, x = randint(0, 2), randint(0, 2)
    while b[y][x] == ("X" or "O"):
        y, x = randint(0, 2), randint(0, 2)
    return [y, x]
