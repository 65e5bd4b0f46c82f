"""Tests the helper itself instead of calling it, so taken squares are overwritten."""

def make_move(board, y, x, piece):
    def free():
        return 0 <= y < 3 and 0 <= x < 3 and board[y][x] == " "

    if free:
        board[y][x] = piece
        return True
    else:
        print("That spot is taken!")
        return False
