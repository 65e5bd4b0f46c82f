"""Unpacks divmod as column and row, so the picture is flipped along the diagonal."""

def draw_board(board, buttons) -> None:
    for i, button in enumerate(buttons):
        col, row = divmod(i, 3)  # the slip
        button.description = board[row][col]
