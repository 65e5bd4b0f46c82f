"""Correct: tests bit masks, from the last square backwards."""

def find_winning_move(board, side):
    flat = sum(board, [])
    bits = sum(1 << n for n in range(9) if flat[n] == side)
    for n in reversed(range(9)):
        if flat[n] == " " and any((bits | 1 << n) & m == m for m in (7, 56, 448, 73, 146, 292, 273, 84)):
            return divmod(n, 3)
