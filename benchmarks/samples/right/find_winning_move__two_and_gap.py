"""Looks for a line with two of the player's marks and a gap, without trying moves."""

LINES = [[(i, j) for j in range(3)] for i in range(3)] + [[(j, i) for j in range(3)] for i in range(3)]
LINES += [[(0, 0), (1, 1), (2, 2)], [(0, 2), (1, 1), (2, 0)]]


def find_winning_move(board, player):
    for line in reversed(LINES):
        marks = [board[r][c] for r, c in line]
        if sorted(marks) == [" ", player, player]:
            return line[marks.index(" ")]
