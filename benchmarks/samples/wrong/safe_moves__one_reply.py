"""Several: has no search at all, and calls a move safe if the other side cannot win at once."""

from tttlib import Board, Move, check_winner, empty_cells


OTHER = {"X": "O", "O": "X"}


def after(board: Board, move: Move, player: str) -> Board:
    row, col = move
    copy = [list(squares) for squares in board]
    copy[row][col] = player
    return copy


def winning_squares(board: Board, player: str) -> list[Move]:
    return [move for move in empty_cells(board) if check_winner(after(board, move, player), player)]


def safe_moves(board, player):
    good = []
    for move in empty_cells(board):
        replies = winning_squares(after(board, move, player), OTHER[player])  # the slip
        if len(replies) == 0:  # the slip
            good.append(move)
    return good
