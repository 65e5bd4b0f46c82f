"""X's branch updates beta from alpha, which closes the window after one move."""

from tttlib import Board, Move, empty_cells, game_result, new_board


def final_score(board: Board, depth: int) -> int:
    scores = {"O": 10 - depth, "X": depth - 10, "draw": 0}
    return scores[game_result(board)]


order = empty_cells(new_board())


def ordered_moves(board: Board) -> list[Move]:
    return [(row, col) for row, col in order if board[row][col] == " "]


def alphabeta(board, depth, is_maximizing, alpha=-100, beta=100):
    if game_result(board) is not None:
        return final_score(board, depth)
    if is_maximizing:
        maxEval = -100
        for r, c in ordered_moves(board):
            board[r][c] = "O"
            ev = alphabeta(board, depth + 1, False, alpha, beta)
            board[r][c] = " "
            maxEval = max(maxEval, ev)
            alpha = max(alpha, ev)
            if beta <= alpha:
                break
        return maxEval
    minEval = 100
    for r, c in ordered_moves(board):
        board[r][c] = "X"
        ev = alphabeta(board, depth + 1, True, alpha, beta)
        board[r][c] = " "
        minEval = min(minEval, ev)
        beta = min(alpha, ev)  # the slip
        if beta <= alpha:
            break
    return minEval
