import tttlib as ttt

Position = tuple[tuple[int, ...], str]  # X's six pits and store, then O's; and the side to move
OTHER = {"X": "O", "O": "X"}
PITS, STORE = {"X": range(0, 6), "O": range(7, 13)}, {"X": 6, "O": 13}


class Kalah(ttt.Game):
    """X has the bottom row and the store on the right. Click one of your pits: its seeds are sown
    one by one, anticlockwise, but not into the other side's store. If the last lands in your store,
    you move again. If it lands in an empty pit of yours, across from seeds, both go to your store.
    When a row is empty, the other side stores what it has left. The fuller store wins."""

    look = "pits"

    def start(self) -> Position:
        return (4, 4, 4, 4, 4, 4, 0) * 2, "X"

    def to_move(self, board: Position) -> str:
        return board[1]

    def moves(self, board: Position) -> list[int]:
        return [pit for pit in PITS[board[1]] if board[0][pit]]

    def after(self, board: Position, move: int, mark: str) -> Position:
        if move not in self.moves(board):
            raise ValueError(f"{move!r} is no legal move. The moves are {self.moves(board)}.")
        seeds, at = list(board[0]), move
        in_hand, seeds[move] = seeds[move], 0
        while in_hand:
            at = (at + 1) % 14
            if at != STORE[OTHER[mark]]:
                seeds[at], in_hand = seeds[at] + 1, in_hand - 1
        if at in PITS[mark] and seeds[at] == 1 and seeds[12 - at]:  # a capture
            seeds[STORE[mark]] += 1 + seeds[12 - at]
            seeds[at] = seeds[12 - at] = 0
        if not any(seeds[0:6]) or not any(seeds[7:13]):  # each side keeps what it has left
            seeds = [0] * 6 + [sum(seeds[:7])] + [0] * 6 + [sum(seeds[7:])]
        return tuple(seeds), mark if at == STORE[mark] else OTHER[mark]

    def result(self, board: Position) -> str | None:
        lead = self.estimate(board)
        ahead = "O" if lead > 0 else "X" if lead < 0 else "draw"
        return None if self.moves(board) else ahead

    def squares(self, board: Position) -> list[list[str]]:
        x, o = ([f"{mark}'s pit: {board[0][pit]}" for pit in PITS[mark]] for mark in "XO")
        stores = [f"O's store: {board[0][13]}", *[""] * 6, f"X's store: {board[0][6]}"]
        return [["", *reversed(o), ""], stores, ["", *x, ""]]

    def clicked(self, board: Position, square: ttt.Move) -> int | None:
        row, col = square
        return {0: 13 - col, 2: col - 1}.get(row)

    def estimate(self, board: Position) -> float:
        return board[0][STORE["O"]] - board[0][STORE["X"]]


GAME = Kalah()
