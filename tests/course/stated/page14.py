from course.figures import drawn
from support import solved

from tttlib.arena.record import Record
from tttlib.arena.standings import standings

BOARD = "......./......./......./...X.../...O.../..XXO.."


def wins_until_it_is_called_stronger():
    games = []
    while "mine is stronger than rival." not in standings(games).verdict:
        for names, result in [(("mine", "rival"), "X"), (("rival", "mine"), "O")]:
            games.append(Record(solved(14)["GAME"], *names, [len(games)], result))
    return len(games)


FIGURES = {
    "it takes {} games before": wins_until_it_is_called_stronger,
    "It lands on `({}, {})`": lambda: solved(14)["landing_square"](drawn("14", BOARD), 4),
    "It lies on {} lines": lambda: solved(14)["lines_through"]((3, 3)),
}
