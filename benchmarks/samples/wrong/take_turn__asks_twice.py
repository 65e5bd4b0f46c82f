"""Asks the opponent once for the row and again for the column, which mixes two random moves."""

from tttlib import Board, Player, game_result, make_move


def take_turn(board: Board, row: int, col: int, opponent: Player) -> None:
    if game_result(board) or not make_move(board, row, col, "X"):
        return
    if not game_result(board):
        make_move(board, opponent(board)[0], opponent(board)[1], "O")  # the slip
