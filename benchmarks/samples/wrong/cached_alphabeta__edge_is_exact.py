"""Also stores results on the edge of the window, which are only bounds."""

from tttlib import Board, Move, empty_cells, game_result, new_board


def as_text(board: Board) -> str:
    return "".join(board[0] + board[1] + board[2])


def mirror(board: Board) -> Board:
    return [row[::-1] for row in board]


def rotate(board):
    return [[board[2][c], board[1][c], board[0][c]] for c in range(3)]


def canonical(board):
    texts = []
    for _ in range(4):
        board = rotate(board)
        texts += [as_text(board), as_text(mirror(board))]
    return min(texts)


def final_score(board: Board, depth: int) -> int:
    scores = {"O": 10 - depth, "X": depth - 10, "draw": 0}
    return scores[game_result(board)]


order = empty_cells(new_board())


def ordered_moves(board: Board) -> list[Move]:
    return [(row, col) for row, col in order if board[row][col] == " "]


window_cache = {}


def cached_alphabeta(board, depth, is_maximizing, alpha=-100, beta=100):
    if game_result(board) is not None:
        return final_score(board, depth)
    key = (canonical(board), depth, is_maximizing)
    if key in window_cache:
        return window_cache[key]
    low, high = alpha, beta
    for r, c in ordered_moves(board):
        board[r][c] = "O" if is_maximizing else "X"
        s = cached_alphabeta(board, depth + 1, not is_maximizing, low, high)
        board[r][c] = " "
        if is_maximizing:
            low = max(low, s)
        else:
            high = min(high, s)
        if low >= high:
            break
    answer = low if is_maximizing else high
    if alpha <= answer <= beta:  # the slip
        window_cache[key] = answer
    return answer
