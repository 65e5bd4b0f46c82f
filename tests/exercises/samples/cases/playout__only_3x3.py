"""Right: it looks in three rows and three columns only, and the lesson asks no more."""

from tttlib import game_result


def playout(board, player, pick):
    board = [list(row) for row in board]
    while game_result(board) is None:
        free = [(r, c) for r in range(3) for c in range(3) if board[r][c] == " "]
        row, col = pick(free)
        board[row][col] = player
        player = "X" if player == "O" else "O"
    return game_result(board)
