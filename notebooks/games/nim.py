import tttlib as ttt

Position = tuple[tuple[int, ...], str]  # the sizes of the heaps, and the side to move
Move = tuple[int, int]  # a heap, and how many sticks stay in it
OTHER = {"X": "O", "O": "X"}


class Nim(ttt.Game):
    """Each row is a heap. Click a stick to take it, and all those to its right.
    Whoever takes the last stick of the game wins."""

    look = "sticks"
    heaps = (3, 4, 5)

    def start(self) -> Position:
        return self.heaps, "X"

    def to_move(self, board: Position) -> str:
        return board[1]

    def moves(self, board: Position) -> list[Move]:
        heaps, _ = board
        return [(heap, left) for heap, size in enumerate(heaps) for left in range(size)]

    def after(self, board: Position, move: Move, mark: str) -> Position:
        if move not in self.moves(board):
            raise ValueError(f"{move!r} is no legal move. The moves are {self.moves(board)}.")
        heaps, (heap, left) = list(board[0]), move
        heaps[heap] = left
        return tuple(heaps), OTHER[mark]

    def result(self, board: Position) -> str | None:
        heaps, mark = board
        return None if any(heaps) else OTHER[mark]

    def squares(self, board: Position) -> list[list[str]]:
        heaps, _ = board
        return [["|" if at < size else " " for at in range(max(self.heaps))] for size in heaps]


GAME = Nim()
