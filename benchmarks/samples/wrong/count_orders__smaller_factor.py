"""Multiplies by the smaller number of squares."""

def count_orders(squares):
    if squares <= 1:
        return 1
    rest = squares - 1
    return rest * count_orders(rest)  # the slip
