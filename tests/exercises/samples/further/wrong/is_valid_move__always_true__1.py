"""Joins the two not-equal tests with or, so every square looks free."""

def is_valid_move(b, r, c):
    if min(r, c) < 0 or max(r, c) > 2:
        return False
    spot = b[r][c]
    return spot != "X" or spot != "O"
