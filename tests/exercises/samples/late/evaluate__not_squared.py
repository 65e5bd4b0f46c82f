"""Counts the marks of a line, and does not square them."""

def all_marks(board, k):
    rows, cols = len(board), len(board[0])
    return [
        [board[r + n * a][c + n * b] for n in range(k)]
        for r in range(rows) for c in range(cols) for a, b in [(0, 1), (1, 0), (1, 1), (1, -1)]
        if r + (k - 1) * a < rows and 0 <= c + (k - 1) * b < cols
    ]


def evaluate(board, k):
    mine = sum(marks.count("O") for marks in all_marks(board, k) if "X" not in marks)
    theirs = sum(marks.count("X") for marks in all_marks(board, k) if "O" not in marks)
    return mine - theirs
