from fractions import Fraction

import numpy as np
from support import exercise_file, solved

import tttlib as ttt

SMALL = {name: np.array(each) for name, each in exercise_file("lesson15_network").SMALL.items()}


def lesson():
    names = solved(15)
    names["small"] = SMALL
    return names


FIGURES = {
    "a list of {} numbers": lambda: len(lesson()["board_inputs"](ttt.new_board())),
    "It is {}, because its sum": lambda: lesson()["upper_unit"]([1, 1, 0]),
    "It is {}. A larger weight": lambda: Fraction(str(lesson()["slope_of_the_upper_weight"](1))),
}
