"""Changes player inside the loop and never changes it back, so later moves use the wrong mark."""

from tttlib import Board, empty_cells, game_result


def count_games(board: Board, player: str) -> int:
    if game_result(board):
        return 1
    games = 0
    todo = empty_cells(board)
    while todo:
        row, col = todo.pop()
        board[row][col] = player
        player = "X" if player == "O" else "O"  # the slip
        games = games + count_games(board, player)
        board[row][col] = " "
    return games
