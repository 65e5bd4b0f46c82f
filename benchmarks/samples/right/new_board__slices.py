"""Cuts a flat list of nine blanks into three rows."""

def new_board():
    flat = list(" " * 9)
    return [flat[i:i + 3] for i in (0, 3, 6)]
