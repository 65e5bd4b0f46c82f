"""Kalah. Sow the seeds of one of your pits, anticlockwise. The fuller store wins."""

import tttlib as ttt

# X's six pits and store, then O's six pits and store; and the side to move
Position = tuple[tuple[int, ...], str]
OTHER = {"X": "O", "O": "X"}
PITS, STORE = {"X": range(0, 6), "O": range(7, 13)}, {"X": 6, "O": 13}


class Kalah(ttt.Game):
    def start(self) -> Position:
        return (4, 4, 4, 4, 4, 4, 0) * 2, "X"

    def to_move(self, board: Position) -> str:
        return board[1]

    def moves(self, board: Position) -> list[int]:
        seeds, mark = board
        return [pit for pit in PITS[mark] if seeds[pit]]

    def after(self, board: Position, move: int, mark: str) -> Position:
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
        if self.moves(board):
            return None
        if self.estimate(board) == 0:
            return "draw"
        return "O" if self.estimate(board) > 0 else "X"

    def squares(self, board: Position) -> list[list[str]]:
        seeds = [str(count) for count in board[0]]
        stores = [f"O: {seeds[13]}", *[""] * 6, f"X: {seeds[6]}"]
        return [["", *seeds[12:6:-1], ""], stores, ["", *seeds[:6], ""]]

    def clicked(self, board: Position, square: tuple[int, int]) -> int | None:
        row, col = square
        pit = {0: 13 - col, 2: col - 1}.get(row)
        return pit if pit in self.moves(board) else None

    def estimate(self, board: Position) -> float:
        return board[0][STORE["O"]] - board[0][STORE["X"]]


GAME = Kalah()
