"""Walks the second diagonal with -i, which visits the wrong squares."""

from tttlib import Board


def check_winner(board: Board, player: str) -> bool:
    lines = [row for row in board]
    lines += [[row[c] for row in board] for c in range(3)]
    lines.append([board[i][i] for i in range(3)])
    lines.append([board[i][-i] for i in range(3)])  # the slip
    return any(line.count(player) == 3 for line in lines)
