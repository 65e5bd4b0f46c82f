from course.figures import drawn
from support import solved

BOARD = "......./......./......./...X.../...O.../..XXO.."
FIGURES = {
    "It lands on `({}, {})`": lambda: solved(14)["landing_square"](drawn("14", BOARD), 4),
    "It lies on {} lines": lambda: solved(14)["lines_through"]((3, 3)),
}
