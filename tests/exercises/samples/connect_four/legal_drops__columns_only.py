# expected: a cause: it gives column numbers, not (row, col)
import tttlib as ttt
def legal_drops(board):
    return [col for col, mark in enumerate(board[0]) if mark == " "]
