"""Several: looks only along rows, and does not test that the third square is empty."""

def find_winning_move(board, player):
    for r in range(3):  # the slip
        if board[r].count(player) == 2:
            for c in range(3):
                if board[r][c] != player:  # the slip
                    return (r, c)
    return None
