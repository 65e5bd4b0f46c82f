"""Several: uses "a and b and c == player" throughout, which only tests the last square of a line."""

def check_winner(board, player):
    for i in range(3):
        if board[i][0] and board[i][1] and board[i][2] == player:  # the slip
            return True
        if board[0][i] and board[1][i] and board[2][i] == player:  # the slip
            return True
    if board[0][0] and board[1][1] and board[2][2] == player:  # the slip
        return True
    if board[0][2] and board[1][1] and board[2][0] == player:  # the slip
        return True
    return False
