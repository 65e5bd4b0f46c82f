"""The values that the checks of lessons 7 to 11 rest on."""

from fractions import Fraction

import pytest
from support import exercise_file, oracle, smallest_image

import tttlib as ttt

strategy, project = map(exercise_file, ["lesson08_strategy", "lesson11_project"])


def test_positions_up_to_symmetry():
    assert len(set(map(smallest_image, oracle.histories()))) == 765


@pytest.mark.parametrize(
    "opening, at_random, at_best",
    [("X        ", 60.7, "191/192"), ("    X    ", 69.3, "95/96"), (" X       ", 53.6, "379/384")],
)
def test_the_odds_of_the_openings(opening, at_random, at_best):
    assert round(100 * strategy.chance(opening, "OX"), 1) == at_random
    assert strategy.expert_chance(opening, "O") == pytest.approx(float(Fraction(at_best)))


def test_only_the_centre_saves_x_when_three_in_a_row_loses():
    assert list(project.outcomes(oracle.START, "X").values()) == [-1] * 4 + [0] + [-1] * 4
    assert ttt.check(ttt.best_move, "misere_move").mistake == "usual_rules"
