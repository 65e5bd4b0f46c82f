"""What lessons 12 and 13 claim in words. A learner's code draws other chance, so seeds vary."""

import itertools
import random

import pytest
from support import solved

import tttlib as ttt

SEEDS = [2, pytest.param(3, marks=pytest.mark.slow)]


@pytest.mark.parametrize("seed", SEEDS)
def test_many_playouts_rank_the_centre_then_the_corners_then_the_edges(seed):
    random.seed(seed)
    scores = solved(12)["scores_by_playouts"](ttt.new_board(), 2000)
    ranked = sorted(scores, key=scores.get, reverse=True)
    assert ranked[0] == (1, 1) and set(ranked[1:5]) == set(itertools.product((0, 2), (0, 2)))


@pytest.mark.slow
def test_the_tree_search_mends_what_endless_playouts_get_wrong():
    lesson = solved(12)
    boards = ttt.find_blunders(lesson["endless_player"])
    assert ttt.find_blunders(lambda board: lesson["tree_move"](board, 5000), boards) == []


def test_sensible_playouts_make_far_fewer_blunders_than_endless_plain_ones():
    lesson = solved(12)
    count = lesson["number_of_blunders"]
    assert count(lesson["sensible_player"]) < count(lesson["endless_player"]) / 2


def test_the_three_moves_of_the_matchbox_win_draw_and_lose():
    ends = {"XX./OOO/XO.": 1, "XXO/OO./XO.": 0, "XX./OO./XOO": -1}
    for text, sign in ends.items():
        score = ttt.minimax(ttt.parse_board(text), 0, False)
        assert (score > 0) - (score < 0) == sign


@pytest.mark.parametrize("seed", SEEDS)
def test_the_experiments_come_out_in_the_order_that_the_text_says(seed):
    lesson = solved(13)

    def blunders(choose, update):
        random.seed(seed)
        values = {}
        lesson["train"](values, 6000, lesson[f"{choose}_choice"], lesson[f"{update}_update"])
        return lesson["blunders_of"](values)

    assert blunders("usual", "symmetric") < 20 < blunders("random", "usual")
    assert blunders("random", "usual") < blunders("usual", "usual") < blunders("greedy", "usual")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_trained_table_never_loses_and_expects_a_draw(seed):
    lesson, values = solved(13), {}
    random.seed(seed)
    lesson["train"](values, 27_000, lesson["usual_choice"], lesson["usual_update"])
    assert ttt.find_loss(lesson["table_player"](values)) is None
    assert max(map(abs, lesson["move_values"](ttt.new_board(), values).values())) < 0.1
