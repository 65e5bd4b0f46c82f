"""Tests that the board holds nothing but X and O."""

def is_full(board):
    return set(sum(board, [])) <= {"X", "O"}
