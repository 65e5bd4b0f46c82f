"""Uses range(2) for the columns, so the right column is never allowed."""

def on_board(r, c):
    return r in range(3) and c in range(2)  # the slip


def is_valid_move(board, row, col):
    if on_board(row, col):
        if board[row][col] == " ":
            return True
    return False
