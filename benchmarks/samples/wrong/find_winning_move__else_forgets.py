"""An extra else clears a win found earlier, so only the last empty square counts."""

from tttlib import Board, Move, check_winner, empty_cells


def find_winning_move(board: Board, player: str) -> Move | None:
    answer = None
    for row, col in empty_cells(board):
        board[row][col] = player
        if check_winner(board, player):
            answer = (row, col)
        else:  # the slip
            answer = None  # the slip
        board[row][col] = " "
    return answer
