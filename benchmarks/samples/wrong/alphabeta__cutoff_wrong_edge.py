"""On a cutoff at O's turn it returns the old alpha, which is on the wrong side of the window."""

from tttlib import Board, Move, empty_cells, game_result, new_board


def final_score(board: Board, depth: int) -> int:
    scores = {"O": 10 - depth, "X": depth - 10, "draw": 0}
    return scores[game_result(board)]


order = empty_cells(new_board())


def ordered_moves(board: Board) -> list[Move]:
    return [(row, col) for row, col in order if board[row][col] == " "]


def alphabeta(board: Board, depth: int, is_maximizing: bool, alpha: int = -100, beta: int = 100) -> int:
    if game_result(board):
        return final_score(board, depth)
    for row, col in ordered_moves(board):
        board[row][col] = "O" if is_maximizing else "X"
        value = alphabeta(board, depth + 1, not is_maximizing, alpha, beta)
        board[row][col] = " "
        if is_maximizing:
            if value >= beta:
                return alpha  # the slip
            if value > alpha:
                alpha = value
        else:
            if value <= alpha:
                return alpha
            if value < beta:
                beta = value
    return alpha if is_maximizing else beta
