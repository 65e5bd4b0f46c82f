from functools import cache

from course.figures import (
    CENTRE,
    PAGES,
    children,
    opening,
)
from support import cells, oracle, run_source

import tttlib as ttt

EDGES = [(0, 1), (1, 0), (1, 2), (2, 1)]


@cache
def misere_worth(position, mark):
    """1, 0 or -1 for the side to move, where three in a row loses."""
    if oracle.result(position):
        return 0 if oracle.result(position) == "draw" else 1
    return max(-misere_worth(child, oracle.RIVAL[mark]) for child in children(position, mark))


def losing_misere_openings():
    assert misere_worth(opening(CENTRE), "O") == 0
    return [misere_worth(child, "O") for child in children(oracle.START, "X")].count(1)


@cache
def project():
    """The solved project's functions, with their caches."""
    code = [cell.source for cell in cells(PAGES["11"]) if cell.cell_type == "code"]
    return run_source("\n".join([code[0], *(cell for cell in code if "def " in cell)]))


def first_moves_with(rule):
    """Scored by the search of choice D, which shares no code with those of A and B."""
    lesson = project()
    return lesson["scores_by_rules"](ttt.new_board(), "X", lesson[rule], ttt.check_winner)


def edges_and_losses_with_switches():
    scores = first_moves_with("switch_marks")
    assert [move for move in scores if scores[move] == 0] == EDGES
    return len(EDGES), list(scores.values()).count(-1)


def losing_wide_openings():
    board = ttt.new_board(3, 4)
    return [project()["wide_score"](board, move, "X") for move in ttt.empty_cells(board)].count(-1)


FIGURES = {
    "It draws, and the other {} lose": losing_misere_openings,
    "all {} first moves draw": lambda: list(first_moves_with("drop_mark").values()).count(0),
    "the {} edges draw, and the other {} first moves lose": edges_and_losses_with_switches,
    "all {} first moves lose": losing_wide_openings,
    "loses with {}, {}, {}, {}, {} or {} matches": lambda: [
        matches for matches in range(1, 22) if not project()["pile_wins"](matches)
    ],
}
