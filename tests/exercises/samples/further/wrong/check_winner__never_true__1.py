"""Compares joined strings with a list, which never matches."""

def check_winner(board, token):
    s = "".join(cell for row in board for cell in row)
    for part in (s[:3], s[3:6], s[6:], s[::3], s[1::3], s[2::3], s[::4], s[2:7:2]):
        if part == [token] * 3:
            return True
    return False
