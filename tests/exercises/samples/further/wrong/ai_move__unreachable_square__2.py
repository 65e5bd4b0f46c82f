"""Shuffles only the rows, so it always takes the leftmost free square of a row."""

import random


def ai_move(b):
    ys, xs = [0, 1, 2], [0, 1, 2]
    random.shuffle(ys)
    for y in ys:
        for x in xs:
            if b[y][x] == " ":
                return y, x
