"""Recurses with the product so far as an extra argument."""

def count_orders(squares, so_far=1):
    return so_far if squares < 2 else count_orders(squares - 1, so_far * squares)
