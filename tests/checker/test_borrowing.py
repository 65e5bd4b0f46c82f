"""One rule, by what runs: a function that takes its answers from an existing one does not pass."""

import pytest
from support import COURSE, run_source, solved

import tttlib as ttt
from tttlib.game import rules

START = "import functools\nimport tttlib as ttt\n"
KEY = f"{COURSE.package}.exercises"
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
    "def legal_drops(board):\n    return ttt.CONNECT_FOUR.moves(board)": "legal_drops",
    "legal_drops = ttt.CONNECT_FOUR.moves": "legal_drops",
    "def game_result(board):\n    return ttt.Game().result(board)": "game_result",
    "def check_winner(b, player):\n    return ttt.Game().result(b) == player": "check_winner",
    "def empty_cells(board):\n    return ttt.Game().moves(board)": "empty_cells",
    "def is_full(board):\n    return not ttt.empty_cells(board)": "is_full",
    "def has_line(b, player, k):\n"
    "    return ttt.Game(len(b), len(b[0]), k).result(b) == player": "has_line",
    "def all_lines(*size):\n    return ttt.game.rules.lines(*size)": "all_lines",
    "from tttlib.ai.minimax_3x3 import score\n"
    "def minimax(b, depth, is_max):\n    return score(b, 'XO'[is_max], depth)": "minimax",
    f"def rate_board(board):\n    from {KEY}.lesson14_connect_four import rate_board\n"
    "    return rate_board(board)": "rate_board",
    f"from {KEY}.lesson14_connect_four import rate_board": "rate_board",
    f"from {KEY} import oracle\n"
    "def game_result(board):\n    return oracle.result(oracle.text(board))": "game_result",
}


@pytest.mark.parametrize("source", BORROWED, ids=range(len(BORROWED)))
def test_it_does_not_pass(source):
    names = solved(6) if "mended" in source else None
    cell = f"{START}{source}\nverdict = ttt.check({BORROWED[source]})"
    verdict = run_source(cell, names=names)["verdict"]
    assert (verdict.passed, verdict.mistake) == (False, "borrowed")


def test_an_answer_that_the_lesson_hands_out_is_not_borrowed_and_stays_true():
    rules._SURVEYS.clear()  # so that `check_winner` calls `full_lines`
    source = f"""{START}def game_result(board):
    winners = [mark for mark in "XO" if ttt.check_winner(board, mark)]
    assert ttt.Game().result(board) in [*winners, "draw", None]
    return winners[0] if winners else "draw" if ttt.is_full(board) else None"""
    assert ttt.check(run_source(source)["game_result"]).passed
    assert ttt.game_result(ttt.parse_board("XXX/OO./...")) == "X"


def test_a_teachers_right_answer_passes_but_is_not_to_be_called():
    source = f"{START}@ttt.exercise(cases=lambda: [(1,), (2,)])\ndef double(n):\n    return 2 * n"
    names = run_source(f"{source}\ndef mine(n):\n    return double(n)")
    assert ttt.check(names["double"]).passed
    assert ttt.check(names["mine"], "double").mistake == "borrowed"
