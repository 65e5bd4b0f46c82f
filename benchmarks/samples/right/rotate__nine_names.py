"""Names all nine squares and writes them in their new places."""

def rotate(board):
    (a, b, c), (d, e, f), (g, h, i) = board
    return [[g, d, a], [h, e, b], [i, f, c]]
