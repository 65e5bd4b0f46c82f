"""The helper leaves depth out of the key, so a score is reused at another depth."""

from tttlib import Board, empty_cells, game_result


def final_score(board: Board, depth: int) -> int:
    scores = {"O": 10 - depth, "X": depth - 10, "draw": 0}
    return scores[game_result(board)]


cache = {}


def make_key(board, depth, turn):
    return tuple(map(tuple, board)), turn  # the slip


def cached_minimax(board: Board, depth: int, is_maximizing: bool) -> int:
    if game_result(board):
        return final_score(board, depth)
    key = make_key(board, depth, is_maximizing)
    try:
        return cache[key]
    except KeyError:
        results = []
    for row, col in empty_cells(board):
        board[row][col] = "O" if is_maximizing else "X"
        results.append(cached_minimax(board, depth + 1, not is_maximizing))
        board[row][col] = " "
    cache[key] = (max if is_maximizing else min)(results)
    return cache[key]
