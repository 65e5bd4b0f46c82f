import random
from pathlib import Path

import pytest

import tttlib as ttt
from tttlib.ai.connect_four import strongest_move
from tttlib.game.rules import OTHER, seen_by

GAME = ttt.CONNECT_FOUR
LINES = Path(__file__).with_name("connect_four.txt").read_text().splitlines()
LABELLED = [line.split() for line in LINES if not line.startswith("#")]


def board_after(columns):
    """As the side to move sees it."""
    board, side = GAME.start(), "X"
    for col in columns:
        board, side = GAME.after(board, GAME.clicked(board, (0, int(col))), side), OTHER[side]
    return seen_by(board, side)


def test_searched_to_the_end_it_agrees_with_a_perfect_solver():
    late = [(columns, keep) for columns, _, keep in LABELLED if len(columns) >= 22]
    assert len(late) > 20
    for columns, keep in late:
        assert str(strongest_move(board_after(columns), 60)[1]) in keep, columns


@pytest.mark.parametrize("game", [GAME, ttt.Game(3, 5, 3), ttt.Game(5, 2, 2), ttt.Game(4, 4, 1)])
def test_the_quick_result_is_that_of_the_plain_rules(game):
    chance = random.Random(0)
    for _ in range(200):
        board, side = game.start(), "X"
        while not ttt.game_result(board, game.k):
            assert game.result(board) is None
            board, side = game.after(board, chance.choice(game.moves(board)), side), OTHER[side]
        assert game.result(board) == ttt.game_result(board, game.k)


def test_each_rung_of_the_ladder_beats_the_one_below():
    *fixed, champion = ttt.LADDER.items()
    deeper = ("champion", lambda board: strongest_move(board, 60, deepest=6))
    for lower, higher in zip(fixed, [*fixed[1:], deeper], strict=True):
        table = ttt.tournament(dict([lower, higher]), games=20, game=GAME)
        assert table.standings[0].name == higher[0] and table.standings[1].rank == 2
    assert champion[1](board_after("00112"), 0) == (5, 3)
