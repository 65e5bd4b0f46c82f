"""Othello on 6x6. A disc has to enclose some of the other side's, which turn over. Most wins."""

import tttlib as ttt

Position = tuple[tuple[str, ...], str]  # a text for each row, and the side to move
Square = tuple[int, int]
OTHER = {"X": "O", "O": "X"}
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def turned(rows: tuple[str, ...], square: Square, mark: str) -> list[Square]:
    """The discs that a disc on this empty square would enclose."""
    found, size = [], len(rows)
    for down, across in DIRECTIONS:
        run, row, col = [], square[0] + down, square[1] + across
        while 0 <= row < size and 0 <= col < size and rows[row][col] == OTHER[mark]:
            run.append((row, col))
            row, col = row + down, col + across
        if run and 0 <= row < size and 0 <= col < size and rows[row][col] == mark:
            found += run
    return found


class Othello(ttt.Game):
    look = "discs"

    def start(self) -> Position:
        return ("      ", "      ", "  OX  ", "  XO  ", "      ", "      "), "X"

    def to_move(self, board: Position) -> str:
        return board[1]

    def moves(self, board: Position) -> list[Square]:
        rows, mark = board
        empty = [(r, c) for r, row in enumerate(rows) for c, held in enumerate(row) if held == " "]
        return [square for square in empty if turned(rows, square, mark)]

    def after(self, board: Position, move: Square, mark: str) -> Position:
        grid = self.squares(board)
        for row, col in [move, *turned(board[0], move, mark)]:
            grid[row][col] = mark
        rows = tuple("".join(row) for row in grid)
        must_pass = not self.moves((rows, OTHER[mark]))
        return rows, mark if must_pass else OTHER[mark]

    def result(self, board: Position) -> str | None:
        if self.moves(board):
            return None
        lead = sum(row.count("O") - row.count("X") for row in board[0])
        if lead == 0:
            return "draw"
        return "O" if lead > 0 else "X"

    def squares(self, board: Position) -> list[list[str]]:
        return [list(row) for row in board[0]]


GAME = Othello()
