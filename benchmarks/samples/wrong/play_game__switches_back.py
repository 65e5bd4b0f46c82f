"""Two separate ifs switch the turn to O and straight back, so X makes every move."""

from tttlib import Player, game_result, make_move, new_board


def play_game(x_player: Player, o_player: Player) -> str:
    players = {"X": x_player, "O": o_player}
    board = new_board()
    current = "X"
    while True:
        row, col = players[current](board)
        make_move(board, row, col, current)
        outcome = game_result(board)
        if outcome is not None:
            return outcome
        if current == "X":
            current = "O"
        if current == "O":  # the slip
            current = "X"
