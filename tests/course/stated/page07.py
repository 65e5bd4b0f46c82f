from functools import partial

from support import solved


def survived_at_half_skill():
    lesson = solved(7)
    return lesson["games_survived"](partial(lesson["dial_move"], skill=0.5))


FIGURES = {
    "It is {}. Rows 0 and 1": lambda: solved(7)["index_of"](2, 1, 5),
    "It is {}. `partial`": lambda: partial(solved(7)["subtract"], 10)(3),
    'It says "Clicks: {}"': lambda: int(solved(7)["click_two_counters"]().split()[-1]),
    "Ours survives {},": survived_at_half_skill,
}
CHOSEN = ["Each setting plays 400 games", "100 times each", "survive all 400 games"]
