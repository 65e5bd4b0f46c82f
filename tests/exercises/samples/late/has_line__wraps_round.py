"""Trusts IndexError to find the edge, but column -1 raises none."""

def has_line(board, player, k):
    for row in range(len(board)):
        for col in range(len(board[0])):
            for down, across in [(0, 1), (1, 0), (1, 1), (1, -1)]:
                try:
                    marks = [board[row + n * down][col + n * across] for n in range(k)]
                except IndexError:
                    continue
                if marks.count(player) == k:
                    return True
    return False
