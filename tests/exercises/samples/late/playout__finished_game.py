"""Makes its first move before it looks whether the game is over."""

import tttlib as ttt


def playout(board, player, pick):
    board, outcome = [list(row) for row in board], None
    while outcome is None and ttt.empty_cells(board):
        row, col = pick(ttt.empty_cells(board))
        board[row][col] = player
        outcome, player = ttt.game_result(board), "X" if player == "O" else "O"
    return outcome or "draw"
