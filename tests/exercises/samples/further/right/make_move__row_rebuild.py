"""Correct: replaces the whole row with a new list."""

def make_move(b, r, c, mark):
    if r in range(3) and c in range(3) and not b[r][c].strip():
        b[r] = b[r][:c] + [mark] + b[r][c + 1:]
        return True
    return False
