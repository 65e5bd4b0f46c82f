"""Overwrites the flag for each column, so only the last column counts."""

def check_winner(board, player):
    three = [player] * 3
    in_row = three in board
    in_col = False
    for c in range(3):
        in_col = [board[0][c], board[1][c], board[2][c]] == three  # the slip
    in_diag = three in ([board[0][0], board[1][1], board[2][2]], [board[2][0], board[1][1], board[0][2]])
    return in_row or in_col or in_diag
