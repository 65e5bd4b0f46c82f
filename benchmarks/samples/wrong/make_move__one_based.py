"""Convention: rows and columns are numbered from 1 to 3."""

def make_move(board, row, col, player):
    if 1 <= row <= 3 and 1 <= col <= 3 and board[row - 1][col - 1] == " ":
        board[row - 1][col - 1] = player
        return True
    return False
