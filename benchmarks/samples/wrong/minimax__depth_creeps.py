"""Raises depth once for every move tried, so later moves are scored too deep."""

from tttlib import Board, empty_cells, game_result


def minimax(board: Board, depth: int, is_maximizing: bool) -> int:
    result = game_result(board)
    if result is not None:
        return {"X": depth - 10, "O": 10 - depth, "draw": 0}[result]
    mark, pick = ("O", max) if is_maximizing else ("X", min)
    values = []
    for r, c in empty_cells(board):
        board[r][c] = mark
        depth += 1  # the slip
        values.append(minimax(board, depth, not is_maximizing))  # the slip
        board[r][c] = " "
    return pick(values)
