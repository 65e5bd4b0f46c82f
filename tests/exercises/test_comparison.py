"""`check(mine, against=theirs)`."""

import pytest
from support import run_source

import tttlib as ttt

START = """
import random
import tttlib as ttt

def count(board, player):
    return sum(row.count(player) for row in board)

def show(board):
    for row in board:
        print(*row)

def wipe(board):
    board[1][1] = " "
"""


def compared(body, theirs, parameters="board"):
    names = run_source(f"def mine({parameters}):\n    {body}", names=run_source(START))
    return ttt.check(names["mine"], against=eval(theirs, names))


@pytest.mark.parametrize(
    "body, theirs, parameters",
    [
        ("return str(board).count(player)", "count", "board, player"),
        ("return count(board, who) * 0.1 * 10", "count", "board, who"),
        ("return [list(move) for move in ttt.empty_cells(board)]", "ttt.empty_cells", "board"),
        ("return ttt.game_result(board) == player", "ttt.check_winner", "board, player"),
        ("print('\\n'.join(' '.join(row).rstrip() for row in board))", "show", "board"),
        ("board[1] = [board[1][0], ' ', board[1][2]]", "wipe", "board"),
    ],
)
def test_the_same_answers_pass(body, theirs, parameters):
    verdict = compared(body, theirs, parameters)
    assert verdict.passed and "agrees with" in repr(verdict) and "5,478" in repr(verdict)


def test_one_position_in_thousands_is_found():
    body = "return count(board, player) + (board == ttt.parse_board('OXO/.X./XOX'))"
    verdict = compared(body, "count", "board, player")
    assert not verdict.passed and verdict.board == ttt.parse_board("OXO/.X./XOX")
    assert "returned `5` here, but `count` returns `4`" in repr(verdict)


@pytest.mark.parametrize(
    "body, theirs, words",
    [
        ("return ttt.empty_cells(board)[::-1]", "ttt.empty_cells", "in another order"),
        ("print(board)", "show", "but `show` prints"),
        ("board[0][0] = ' '", "wipe", "the board"),
        ("len(board)", "wipe", "but `wipe` leaves it as"),
        ("board.reverse(); return ttt.is_full(board)", "ttt.is_full", "changed the `board`"),
        ("return board[3]", "ttt.is_full", "IndexError"),
        ("return 1", "count", "wrong number of parameters"),
        ("return (0, 0)", "ttt.ai_move", "`ai_move` uses chance"),
        ("return 1", "lambda board: board[3]", "Nothing could be compared"),
        ("return 1", "lambda board: input()", "called `input()`"),
    ],
)
def test_a_difference_is_named(body, theirs, words):
    verdict = compared(body, theirs)
    assert verdict.attempted and not verdict.passed and words in repr(verdict)


def test_the_line_is_found():
    verdict = compared("return sum(r.count(player) for r in board) + 1", "count", "board, player")
    assert verdict.line == "return sum(r.count(player) for r in board) + 1"


def test_positions_that_the_other_refuses_are_left_out_and_counted():
    verdict = compared("return ttt.best_move(board)", "ttt.best_move")
    assert verdict.passed and "`best_move` raises an error there" in repr(verdict)


def test_a_stub_on_either_side_is_not_attempted():
    assert not compared("pass", "ttt.is_full").attempted
    assert not compared("return 1", "lambda board: None").attempted


def test_two_searches_are_compared():
    search = """
def {name}(board, player):
    if ttt.game_result(board):
        return 1
    total = 0
    for row, col in ttt.empty_cells(board){order}:
        board[row][col] = player
        total += {name}(board, "X" if player == "O" else "O")
        board[row][col] = " "
    return total
"""
    source = search.format(name="one", order="") + search.format(name="two", order="[::-1]")
    names = run_source(START + source)
    assert ttt.check(names["one"], against=names["two"]).passed


@pytest.mark.parametrize(
    "options, words",
    [
        ({"against": "is_full"}, "without brackets or quotes"),
        ({"against": ttt.make_move}, r"takes `\(board, row, col, player\)`"),
        ({"against": ttt.is_full, "exercise": "is_full"}, "not both"),
    ],
)
def test_bad_arguments_are_refused(options, words):
    with pytest.raises(ValueError, match=words):
        ttt.check(ttt.is_full, **options)
