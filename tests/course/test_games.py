"""The games that we hand out."""

from pathlib import Path

import pytest
from support import NOTEBOOKS

import tttlib as ttt

OUR_GAMES = sorted(NOTEBOOKS.glob("games/*.py"))
LINES = (Path(__file__).parent / "open_spiel_games.txt").read_text().splitlines()
RECORDED = [line.split() for line in LINES if not line.startswith("#")]
# OpenSpiel's Othello is 8x8. Our rules take the size from the position.
EIGHT_BY_EIGHT = (*[" " * 8] * 3, "   OX   ", "   XO   ", *[" " * 8] * 3), "X"


@pytest.mark.parametrize("recorded", RECORDED, ids=lambda words: words[0])
def test_the_rules_agree_with_games_that_open_spiel_played(recorded):
    name, result, *steps = recorded
    game = ttt.load_game("kalah" if name == "mancala" else name)
    board = game.start() if name == "mancala" else EIGHT_BY_EIGHT
    for step in steps:
        mark, (action, legal) = step[0], map(int, step[1:].split("/"))
        assert game.result(board) is None
        assert (game.to_move(board), len(game.moves(board))) == (mark, legal)
        board = game.after(board, action - 1 if name == "mancala" else divmod(action, 8), mark)
    assert game.result(board) == result


@pytest.mark.parametrize("path", OUR_GAMES, ids=lambda path: path.stem)
def test_a_game_is_short_and_refuses_an_illegal_move(path):
    assert len(path.read_text().splitlines()) < 60
    game = ttt.load_game(path)
    for move in [(0, 5), 7, "pass"]:
        with pytest.raises(ValueError, match="no legal move"):
            game.after(game.start(), move, "X")
