"""Keeps the window in a list, and returns the best score seen even outside the window."""

from tttlib import Board, Move, empty_cells, game_result, new_board


def final_score(board: Board, depth: int) -> int:
    scores = {"O": 10 - depth, "X": depth - 10, "draw": 0}
    return scores[game_result(board)]


order = empty_cells(new_board())


def ordered_moves(board: Board) -> list[Move]:
    return [(row, col) for row, col in order if board[row][col] == " "]


def alphabeta(board, depth, is_maximizing, alpha=-100, beta=100):
    if game_result(board):
        return final_score(board, depth)
    side, pick, mark = (0, max, "O") if is_maximizing else (1, min, "X")
    window, seen, todo = [alpha, beta], [], ordered_moves(board)
    while todo and window[0] < window[1]:
        r, c = todo.pop(0)
        child = [row[:] for row in board]
        child[r][c] = mark
        seen.append(alphabeta(child, depth + 1, not is_maximizing, *window))
        window[side] = pick(window[side], seen[-1])
    return pick(seen)
