"""Places the mark by assigning to a slice of the row."""

def is_valid_move(board, row, col):
    return 0 <= row <= 2 and 0 <= col <= 2 and board[row][col] == " "


def make_move(board, row, col, player):
    if ok := is_valid_move(board, row, col):
        board[row][col:col + 1] = [player]
    return ok
