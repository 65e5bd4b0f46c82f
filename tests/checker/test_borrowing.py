"""One rule, by what runs: a function that takes its answers from an existing one does not pass."""

import pytest
from support import run_source, solved

START = "import functools\nimport tttlib as ttt\n"
BORROWED = {
    "best_move = lambda board: ttt.best_move(board)": "best_move",
    "known = {}\ndef best_move(board):\n"
    "    return known.setdefault(str(board), known.get(str(board)) or ttt.best_move(board))\n"
    "best_move(ttt.new_board())": "best_move",
    "@functools.cache\ndef ask(rows):\n    return ttt.best_move([list(row) for row in rows])\n"
    "def best_move(board):\n    return ask(tuple(map(tuple, board)))": "best_move",
    "def check_winner(board, player):\n    return ttt.game_result(board) == player": "check_winner",
    "from tttlib import is_full": "is_full",
    "mended_b = best_move": "mended_b",
}


@pytest.mark.parametrize("source", BORROWED, ids=range(len(BORROWED)))
def test_it_does_not_pass(source):
    names = solved(6) if "mended" in source else None
    cell = f"{START}{source}\nverdict = ttt.check({BORROWED[source]})"
    verdict = run_source(cell, names=names)["verdict"]
    assert (verdict.passed, verdict.mistake) == (False, "borrowed")
