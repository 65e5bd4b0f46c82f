# expected: a cause: it lists a full column, as row -1
import tttlib as ttt
def legal_drops(board):
    return [([row[col] for row in board].count(" ") - 1, col) for col in range(7)]
