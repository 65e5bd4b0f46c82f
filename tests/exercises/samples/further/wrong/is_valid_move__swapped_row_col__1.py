"""Builds the flat index with row and column exchanged."""

def is_valid_move(board, row, column):
    text = "".join(map("".join, board))
    if not {row, column} <= {0, 1, 2}:
        return False
    return text[column * 3 + row].isspace()
