import re
from fractions import Fraction

from course.figures import drawn
from support import exercise_file, solved

import tttlib as ttt
from tttlib.arena.record import Record
from tttlib.arena.standings import standings
from tttlib.grading import seat
from tttlib.learner_code.clock import SECONDS_PER_LINE

BOARD = "......./......./......./...X.../...O.../..XXO.."


def wins_until_it_is_called_stronger():
    games = []
    while "mine is stronger than rival." not in standings(games).verdict:
        for names, result in [(("mine", "rival"), "X"), (("rival", "mine"), "O")]:
            games.append(Record(solved(14)["GAME"], *names, [len(games)], result))
    return len(games)


def score_of_the_table():
    names = solved(14)
    verdict = ttt.check(lambda board, player: names["rate_board"](board), "my_rating")
    return round(float(re.search(r"Its score is ([\d.]+\d)", repr(verdict))[1]))


EVALUATION = exercise_file("lesson14_evaluation")
CHOSEN = ["in 100 pairs"]
FIGURES = {
    "who wins in {} positions": lambda: len(EVALUATION._known_positions()),
    "`rate_board` scores {}": score_of_the_table,
    "You pass above {}": lambda: EVALUATION.TO_BEAT,
    "may run {} lines": lambda: round(EVALUATION.SECONDS / SECONDS_PER_LINE),
    "given {} `seconds` a move": lambda: Fraction(str(seat.SECONDS)),
    "may use {} seconds, plus half": lambda: seat.RESERVE if seat.PER_MOVE == 0.5 else None,
    "it takes {} games before": wins_until_it_is_called_stronger,
    "It lands on `({}, {})`": lambda: solved(14)["landing_square"](drawn("14", BOARD), 4),
    "It lies on {} lines": lambda: solved(14)["lines_through"]((3, 3)),
}
