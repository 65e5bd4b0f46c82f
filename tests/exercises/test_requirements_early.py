"""Lessons 1 to 9: for each requirement of an exercise, a program that breaks only that one.

Those that test_mistakes.py or a sample already breaks are not here again.
"""

import pytest
from support import EXERCISES, run_source, solution, solved, with_a_slip

import tttlib as ttt
from tttlib.checker.examination import examine

FIRST_EMPTY = "ttt.empty_cells(board)[0]"
HANDLE = "take_turn(board, row, col, opponent)"
ASKS_AFTER_A_DRAW = f"{HANDLE}; game_result(board) == 'draw' and opponent(board)"
TAKES_NO_NOTICE = f"take_turn(board, row, col, lambda board: {FIRST_EMPTY})"
ONE_OPPONENT = (
    "global rival; rival = opponent\n    def handle(row, col, _):\n        opponent = rival"
)
TIDY_OPENING = "(1, 1) if board == new_board() else ai_smart_move(board)"
ONE_CALL_A_SQUARE = "sum(count_orders(squares - 1) for _ in range(squares))"
CHILD = "not is_maximizing, alpha, beta"
# What the lesson asks for, a piece of the solution, and the slip that replaces it.
REQUIREMENTS = {
    "new_board": [
        ("three rows", "range(3)", "range(4)"),
        ("three squares in a row", '[" ", " ", " "]', '[" ", " "]'),
        ("an empty square is a space", '[" ", " ", " "]', '["", "", ""]'),
        ("a row is a list", '[" ", " ", " "]', 'tuple("   ")'),
        ("a move changes one square", "return rows", "return [rows[0], rows[1], rows[0]]"),
    ],
    "print_board": [
        ("each row", "range(3)", "range(2)"),
        ("bars between the marks", '"|"', '" "'),
        ("dashes between all rows", "row > 0", "row > 1"),
    ],
    "is_valid_move": [
        ("all nine squares", "col <= 2", "col <= 2 and row + col < 4"),
        ("a taken square is not valid", '== " "', '!= "X"'),
        ("the board stays", "return on_board and", "board.reverse(); row = 2 - row; return"),
    ],
    "make_move": [
        ("the player's mark", "= player", '= "X"'),
        ("True after a move", "return True", "return board"),
        ("False for a taken square", "return False", "return True"),
        ("a refusal changes nothing", "return False", "board[row][col] = player; return False"),
    ],
    "check_winner": [
        ("rows", "board[i] == full or", ""),
        ("the last row and column", "range(3)", "range(2)"),
        ("the falling diagonal", "falling == full or", ""),
        ("the rising diagonal", "or rising == full", ""),
        ("only this player's lines", "rising == full", 'rising in (["X"] * 3, ["O"] * 3)'),
    ],
    "is_full": [("every square", '" " in row', '" " in row[:2]')],
    "game_result": [
        ("X's win", 'return "X"', 'return "O"'),
        ("a win on a full board", '"X"):', '"X") and not is_full(board):'),
        ("a draw", 'return "draw"', "return None"),
        ("None while the game goes on", "return None", "return False"),
    ],
    "empty_cells": [
        ("a list", "return cells", "return set(cells)"),
        ("every empty square", "return cells", "return cells[:8]"),
        ("each square once", "return cells", "return cells + cells[:1]"),
        ("an empty list for a full board", "return cells", "return cells or None"),
    ],
    "ai_move": [
        ("every square can come up", "(board))", "(board)[:8])"),
        ("the board stays", "return", "return (move := [*map(list.reverse, board)]) and"),
    ],
    "play_game": [
        ("X starts", 'turn = "X"', 'turn = "O"'),
        ("each side's own player", "o_player(board)", "x_player(board)"),
        ("each side's own mark", 'col, "O"', 'col, "X"'),
        ("a win ends the game", "game_result(board) is None", "empty_cells(board)"),
        ("a draw is returned", "return game_result(board)", 'return "XO"[turn == "X"]'),
    ],
    "find_winning_move": [
        ("the board stays after a win too", 'col] = " "', 'col] = player if won else " "'),
        ("None if there is no win", "return None", "return False"),
    ],
    "ai_smart_move": [("an empty square otherwise", "ai_move(board)", "(1, 1)")],
    "count_orders": [("one square has one order", "return 1", "return 2")],
    "count_games": [
        ("a draw counts as 1", "return 1", 'return int(game_result(board) != "draw")'),
        ("the other player moves next", "(board, other)", "(board, player)"),
        ("the move is taken back", 'board[row][col] = " "', "pass"),
    ],
    "minimax": [
        ("the depth that it is given", "10 - depth", "1 + len(empty_cells(board))"),
        ("the board stays", "return max", "depth or board.reverse(); return max"),
    ],
    "best_move": [("a move when all lose", "-100", "-8")],
    "mended_a": [("a best move", "0, True", "0, False")],
    "mended_b": [("the board stays", '0)\n        board[0][0] = " "', "0)")],
    "mended_c": [("the shortcut is safe", ">= 8", ">= 7")],
    "draw_board": [
        ("all nine buttons", "range(3)", "range(2)"),
        ("the mark and no more", "= board[row][col]", "= board[row][col] * 2"),
    ],
    "take_turn": [
        ("no move after the end", "game_result(board) is not None or", ""),
        ("no reply to a taken square", "        return", "        pass"),
        (
            "nothing at all on a taken square",
            "return",
            "return game_result(board) or opponent(board)",
        ),
        ("the opponent chooses", "opponent(board)", FIRST_EMPTY),
        ("no question after a draw", "(board) is None", '(board) in (None, "draw")'),
        ("the reply is O's", 'col, "O"', 'col, "X"'),
    ],
    "make_game": [
        ("a board of its own", "board = new", "global board; board = new"),
        ("a grid of its own", "grid = new", "global grid; grid = new"),
        (
            "an opponent of its own",
            "def handle(row: int, col: int, clicked: widgets.Button) -> None:",
            ONE_OPPONENT,
        ),
        ("the opponent that it is given", HANDLE, TAKES_NO_NOTICE),
        ("no question after a draw", HANDLE, ASKS_AFTER_A_DRAW),
        ("the last move is drawn", "draw_board(", "game_result(board) == 'draw' or draw_board("),
        ("all nine buttons", "grid.children[3", "row + col == 4 or grid.children[3"),
        ("the grid is returned", "return grid", "return board"),
    ],
    "choose_move": [
        ("easy is random", "ai_move(", "ai_smart_move("),
        ("medium wins or blocks", "ai_smart_move(", "ai_move("),
        ("medium is random otherwise", "ai_smart_move(board)", TIDY_OPENING),
        ("hard plays a best move", "best_move(", "ai_smart_move("),
    ],
    "dial_move": [
        ("a best move", "best_move(", "ai_smart_move("),
        ("otherwise a random one", "ai_move(", "ai_smart_move("),
        ("skill is a probability", "random.random()", "0.5"),
    ],
    "find_forks": [
        ("more than two threats", ">= 2", "== 2"),
        ("all the forks", "return forks", "return forks[:1]"),
    ],
    "safe_moves": [
        ("a win is safe", "score >= 0", "score == 0"),
        ("the other side moves next", 'player == "X")', "True)"),
    ],
    "win_chance": [
        ("X's chance, whoever moves", 'result == "X"', "result == OTHER[player]"),
        ("a draw is no win", 'result == "X"', 'result != "O"'),
    ],
    "best_chance": [
        ("only safe moves", 'safe_moves(board, "X") or', ""),
        ("the highest chance", "max(", "min("),
        ("all moves if none is safe", "or empty_cells(board)", "or empty_cells(board)[:1]"),
    ],
    "alphabeta": [
        ("it loops over ordered_moves", "ordered_moves(", "empty_cells("),
        ("it stops when alpha equals beta", "alpha >= beta", "alpha > beta"),
        ("O stops", "alpha >= beta", "alpha >= beta and not is_maximizing"),
        ("X stops", "alpha >= beta", "alpha >= beta and is_maximizing"),
        ("O hands beta on", CHILD, f"{CHILD} + 200 * is_maximizing"),
        ("X hands alpha on", CHILD, "not is_maximizing, alpha if is_maximizing else -100, beta"),
        ("the mark goes before the break", 'col] = " "', 'col] = "O" if score >= beta else " "'),
    ],
    "cached_minimax": [
        ("each position only once", "key not in cache", "is_maximizing or key not in cache"),
        ("the side is in the key", "depth, is_maximizing)", "depth)"),
    ],
    "rotate": [("a new board", "return [[", "board[:] = [[")],
    "canonical": [
        ("all four turns", "range(4)", "range(3)"),
        ("the smallest", "min(", "max("),
    ],
    "cached_alphabeta": [
        ("it loops over ordered_moves", "ordered_moves(", "empty_cells("),
        ("it stops when alpha equals beta", "alpha >= beta", "alpha > beta"),
        ("versions share a key", "canonical(board)", "as_text(board)"),
        ("turns share a key", "canonical(board)", "min(map(as_text, [board, mirror(board)]))"),
    ],
}
SLOW = {"cached_alphabeta", "best_chance", "win_chance", "safe_moves", "make_move", "is_valid_move"}
ROWS = [
    pytest.param(name, old, new, id=f"{name}: {words}", marks=[pytest.mark.slow] * (name in SLOW))
    for name, rows in REQUIREMENTS.items()
    for words, old, new in rows
]


@pytest.mark.parametrize("name, old, new", ROWS)
def test_a_program_that_breaks_one_requirement_is_refused(name, old, new):
    verdict = examine(with_a_slip(name, old, new)[name], EXERCISES[name], explains=False)
    assert verdict.attempted and not verdict.passed


# What a lesson allows, or leaves open.
FREEDOMS = [
    ("print_board", "board[row]))", 'board[row])); row < 2 or print("-----")'),
    ("ai_smart_move", "ai_move(board)", FIRST_EMPTY),
    ("count_orders", "squares * count_orders(squares - 1)", ONE_CALL_A_SQUARE),
    ("win_chance", "Fraction(1 if", "(1 if"),
    ("alphabeta", "ordered_moves(board)", "ordered_moves(board)[::-1]"),
    ("cached_minimax", "as_text(board)", "canonical(board)"),
    ("cached_alphabeta", "ordered_moves(board)", "ordered_moves(board)[::-1]"),
]


@pytest.mark.slow
@pytest.mark.parametrize("name, old, new", FREEDOMS)
def test_a_check_asks_no_more_than_its_lesson(name, old, new):
    assert examine(with_a_slip(name, old, new)[name], EXERCISES[name], explains=False).passed


def test_alphabeta_needs_its_defaults(no_line_search):
    source = solution("alphabeta")[1].replace(" = -100", "").replace(" = 100", "")
    assert ttt.check(run_source(source, names=solved(9))["alphabeta"]).mistake == "wrong_default"


# An exercise, a slip, words that are true of it, and words that would be false.
ADVICE = [
    ("new_board", "return rows", "return [rows[0], rows[0], rows[0]]", "the same list", "`*`"),
    ("make_move", "return False", "return", "returns `None` where `False`", "Not yet"),
    ("make_move", "return False", "board.reverse(); return False", "is taken", "writes over"),
    ("is_full", "for row in board", "for row in [board]", "`True` every time", "nine squares"),
    ("play_game", 'col, "X"', "col, x_player", "<function x_player>", "partial"),
    ("take_turn", 'col, "O"', "col, opponent", "<function opponent>", "0x"),
    ("make_game", HANDLE, ASKS_AFTER_A_DRAW, "when the game was over", "shows"),
    ("alphabeta", "min(beta, score)", "min(beta, score); alpha = -100", "skips", "pass its"),
]


@pytest.mark.parametrize("name, old, new, true, false", ADVICE)
def test_the_advice_is_true_of_the_program(name, old, new, true, false, no_line_search):
    words = repr(ttt.check(with_a_slip(name, old, new)[name]))
    assert true in words and false not in words
