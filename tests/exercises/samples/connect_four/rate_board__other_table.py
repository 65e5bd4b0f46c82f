# expected: a cause: lines with one mark count nothing
import tttlib as ttt
FOURS = [
    [(r + n * a, c + n * b) for n in range(4)]
    for r in range(6) for c in range(7) for a, b in [(0, 1), (1, 0), (1, 1), (1, -1)]
    if r + 3 * a < 6 and 0 <= c + 3 * b < 7
]


def rate_board(board):
    lines = [[board[row][col] for row, col in line] for line in FOURS]
    total = 0
    for number, worth in [(2, 5), (3, 25), (4, 125)]:
        for marks in lines:
            if marks.count(" ") == 4 - number:
                total += worth * ((marks.count("O") == number) - (marks.count("X") == number))
    return total
