"""Keeps one inner dictionary for each board, with depth and turn as its keys."""

from tttlib import Board, empty_cells, game_result


def as_text(board: Board) -> str:
    return "".join(board[0] + board[1] + board[2])


def final_score(board: Board, depth: int) -> int:
    scores = {"O": 10 - depth, "X": depth - 10, "draw": 0}
    return scores[game_result(board)]


cache = {}


def cached_minimax(board, depth, is_maximizing):
    entry = cache.setdefault(as_text(board), {})
    if (depth, is_maximizing) not in entry:
        if game_result(board):
            scores = [final_score(board, depth)]
        else:
            scores = []
            for r, c in empty_cells(board):
                board[r][c] = "XO"[is_maximizing]
                scores.append(cached_minimax(board, depth + 1, not is_maximizing))
                board[r][c] = " "
        entry[depth, is_maximizing] = sorted(scores, reverse=is_maximizing)[0]
    return entry[depth, is_maximizing]
