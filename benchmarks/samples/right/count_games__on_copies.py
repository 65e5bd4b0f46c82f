"""Sums over copies of the board, so nothing is taken back."""

from tttlib import empty_cells, game_result


def count_games(board, player):
    def children():
        for r, c in empty_cells(board):
            child = [row.copy() for row in board]
            child[r][c] = player
            yield child

    if game_result(board):
        return 1
    return sum(count_games(child, "XO".replace(player, "")) for child in children())
