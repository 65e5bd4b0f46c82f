"""Stores the last child's score in the cache in place of the best one."""

from tttlib import Board, empty_cells, game_result


def as_text(board: Board) -> str:
    return "".join(board[0] + board[1] + board[2])


def final_score(board: Board, depth: int) -> int:
    scores = {"O": 10 - depth, "X": depth - 10, "draw": 0}
    return scores[game_result(board)]


cache = {}


def cached_minimax(board, depth, is_maximizing):
    key = f"{as_text(board)}/{depth}/{is_maximizing}"
    if key in cache:
        return cache[key]
    if game_result(board) is not None:
        return final_score(board, depth)
    best = -100 if is_maximizing else 100
    for r, c in empty_cells(board):
        board[r][c] = "O" if is_maximizing else "X"
        score = cached_minimax(board, depth + 1, not is_maximizing)
        board[r][c] = " "
        best = max(best, score) if is_maximizing else min(best, score)
    cache[key] = score  # the slip
    return best
