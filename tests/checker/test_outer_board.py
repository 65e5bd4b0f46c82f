"""An outer board is blamed only where it is the cause."""

import pytest
from support import run_source

import tttlib as ttt

pytestmark = pytest.mark.usefixtures("no_line_search")
BOARD = "board = [[' '] * 3 for _ in range(3)]\n"


@pytest.mark.parametrize(
    "name, source",
    [
        ("is_full", "def is_full(b):\n    return all(' ' not in row for row in board)"),
        ("is_valid_move", "def is_valid_move(b, r, c):\n    return board[r][c] == ' '"),
        (
            "make_move",
            "def make_move(b, r, c, player):\n    if b[r][c] != ' ':\n        return False\n"
            "    board[r][c] = player\n    return True",
        ),
    ],
)
def test_it_is_named_and_left_as_it_was(name, source):
    names = run_source(BOARD + source)
    verdict = ttt.check(names[name])
    assert verdict.mistake == "outer_board" and "outer variable `board`" in verdict.advice
    assert names["board"] == ttt.new_board()


def test_it_is_not_blamed_for_another_slip():
    source = "def is_full(b):\n    return len(board) == 3 and ' ' not in b[0]"
    verdict = ttt.check(run_source(BOARD + source)["is_full"])
    assert not verdict.passed and "outer" not in repr(verdict)


def test_a_misspelt_name_is_no_outer_board():
    source = "def is_full(board):\n    return all(' ' not in row for row in bord)"
    assert ttt.check(run_source(source)["is_full"]).mistake == "undefined_name"
