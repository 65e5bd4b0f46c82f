"""A game that has been played."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tttlib.game.game import AnyMove, Game, Position


@dataclass(frozen=True, repr=False)
class Record:
    """`x` and `o` are the players' names, and `result` is "X", "O" or "draw"."""

    game: Game = field(compare=False)
    x: str
    o: str
    moves: Sequence[AnyMove]
    result: str
    opening: int = 0  # so many of the first moves were drawn by lot
    forfeit: str = ""  # why the loser lost without a move, as a sentence
    start: Position = None  # if it is not the game's own

    @property
    def loser(self) -> str | None:
        return {"X": self.o, "O": self.x}.get(self.result)

    def points(self, side: str) -> float:
        return {side: 1.0, "draw": 0.5}.get(self.result, 0.0)

    def positions(self) -> list[tuple[Position, str]]:
        """The first position and the one after each move, each with the side to move."""
        board = self.game.by_rule("start") if self.start is None else self.start
        found = [(board, self.game.whose_turn(board))]
        for move in self.moves:
            board, mark = found[-1]
            found.append(self.game.take_move(board, move, mark))
        return found

    def __repr__(self) -> str:
        winner = {"X": f"{self.x} won", "O": f"{self.o} won", "draw": "a draw"}[self.result]
        return f"<{self.x} (X) against {self.o} (O): {winner} after {len(self.moves)} moves>"
