"""Eight written-out lines, each of which compares only its last square with the player."""


def check_winner(board, player):
    (a, b, c), (d, e, f), (g, h, i) = board
    if a and b and c == player:  # the slip
        return True
    if d and e and f == player:
        return True
    if g and h and i == player:
        return True
    if a and d and g == player:
        return True
    if b and e and h == player:
        return True
    if c and f and i == player:
        return True
    if a and e and i == player:
        return True
    if c and e and g == player:
        return True
    return False
