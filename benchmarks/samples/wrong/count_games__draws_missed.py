"""The base case tests only for wins, so drawn games count as 0."""

from tttlib import empty_cells, game_result


def count_games(board, player):
    if game_result(board) in ("X", "O"):  # the slip
        return 1
    counts = []
    for r, c in empty_cells(board):
        board[r][c] = player
        if player == "X":
            counts.append(count_games(board, "O"))
        else:
            counts.append(count_games(board, "X"))
        board[r][c] = " "
    return sum(counts)
