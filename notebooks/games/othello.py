import tttlib as ttt

Position = tuple[tuple[str, ...], str]  # a text for each row, and the side to move
OTHER = {"X": "O", "O": "X"}
DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


def trapped(rows: tuple[str, ...], square: ttt.Move, mark: str) -> list[ttt.Move]:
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
    """Click a dot. The discs that lie in a line between your new disc and another of yours turn
    over. A side that can turn none has to pass. At the end, the side with more discs wins."""

    look = "stones"

    def start(self) -> Position:
        return ("      ", "      ", "  OX  ", "  XO  ", "      ", "      "), "X"

    def to_move(self, board: Position) -> str:
        return board[1]

    def moves(self, board: Position) -> list[ttt.Move]:
        rows, mark = board
        empty = [(r, c) for r, row in enumerate(rows) for c, held in enumerate(row) if held == " "]
        return [square for square in empty if trapped(rows, square, mark)]

    def after(self, board: Position, move: ttt.Move, mark: str) -> Position:
        if move not in self.moves(board):
            raise ValueError(f"{move!r} is no legal move. The moves are {self.moves(board)}.")
        grid = self.squares(board)
        for row, col in [move, *trapped(board[0], move, mark)]:
            grid[row][col] = mark
        rows = tuple("".join(row) for row in grid)
        return rows, OTHER[mark] if self.moves((rows, OTHER[mark])) else mark

    def result(self, board: Position) -> str | None:
        discs = {mark: "".join(board[0]).count(mark) for mark in "XO"}
        ahead = "draw" if discs["X"] == discs["O"] else max("XO", key=lambda mark: discs[mark])
        return None if self.moves(board) else ahead

    def squares(self, board: Position) -> list[list[str]]:
        return [list(row) for row in board[0]]

    def caption(self, board: Position) -> str:
        discs = "".join(board[0])
        return f"X is black, and has {discs.count('X')}. O is white, and has {discs.count('O')}."


GAME = Othello()
