"""What lessons 12 and 13 claim in words. A learner's code draws other chance, so seeds vary."""

import itertools
import random
import re

import pytest
from support import SOLVED, cells, solved

import tttlib as ttt

SEEDS = [2, pytest.param(3, marks=pytest.mark.slow)]


@pytest.mark.parametrize("seed", SEEDS)
def test_many_playouts_rank_the_centre_then_the_corners_then_the_edges(seed):
    random.seed(seed)
    scores = solved(12)["scores_by_playouts"](ttt.new_board(), 2000)
    ranked = sorted(scores, key=scores.get, reverse=True)
    assert ranked[0] == (1, 1) and set(ranked[1:5]) == set(itertools.product((0, 2), (0, 2)))


def test_on_connect_four_few_rounds_lose_and_more_win():
    """nbval holds the saved tables to what the code gives."""
    matches = [cell for cell in cells(SOLVED[11]) if cell.source.startswith("match(")]
    tables = [cell.outputs[-1].data["text/plain"] for cell in matches]
    stronger = [re.search(r"(.+) is stronger", table)[1] for table in tables]
    assert stronger == ["win or block", "tree"]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_experiments_come_out_in_the_order_that_the_text_says(seed):
    lesson = solved(13)

    def blunders(choose):
        random.seed(seed)
        values = {}
        lesson["train"](values, 6000, lesson[f"{choose}_choice"], lesson["usual_update"])
        return lesson["blunders_of"](values)

    assert 2 * blunders("curious") < blunders("random") < blunders("usual") < blunders("greedy")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_trained_table_never_loses_and_expects_a_draw(seed):
    lesson, values = solved(13), {}
    random.seed(seed)
    lesson["train"](values, 27_000, lesson["usual_choice"], lesson["usual_update"])
    assert ttt.find_loss(lesson["table_player"](values)) is None
    assert max(map(abs, lesson["move_values"](ttt.new_board(), values).values())) < 0.1
