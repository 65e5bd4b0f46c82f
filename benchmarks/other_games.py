"""The "hard" player against easyAI's Negamax at Othello and Kalah, with equal processor time.

Both use the game's own rules and `estimate`. Each random opening is played from both sides.
"""

import contextlib
import random
import statistics
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

from easyAI import Negamax, TranspositionTable, TwoPlayerGame

import tttlib as ttt
from tttlib.ai import players
from tttlib.ai.search import SIGNS
from tttlib.game.game import AnyMove, Position

FOLDER = Path(__file__).parent.parent / "notebooks" / "games"
SECONDS, OPENING = 0.03, 4
WON, DEEPEST = 1000, 60
Step = tuple[AnyMove, Position]  # a move, and where it leads


class WithPasses(TwoPlayerGame):
    """easyAI's sides always alternate. So when one side moves again, the other passes."""

    def __init__(self, game: ttt.Game, board: Position) -> None:
        self.players, self.current_player = [None, None], " XO".index(game.to_move(board))
        self.game, self.boards, self.deadline = game, [board], time.monotonic() + SECONDS

    @property
    def mark(self) -> str:
        return " XO"[self.current_player]

    def possible_moves(self) -> list[AnyMove]:
        board = self.boards[-1]
        return self.game.moves(board) if self.game.to_move(board) == self.mark else [None]

    def position_after(self, move: AnyMove) -> Position:
        board = self.boards[-1]
        return board if move is None else self.game.after(board, move, self.mark)

    def chosen(self) -> AnyMove:
        return self.ai_move

    def make_move(self, move: AnyMove) -> None:
        if time.monotonic() > self.deadline:
            raise TimeoutError
        self.boards.append(self.position_after(move))

    def unmake_move(self, move: AnyMove) -> None:
        self.boards.pop()

    def is_over(self) -> bool:
        return self.game.result(self.boards[-1]) is not None

    def scoring(self) -> float:
        result = self.game.result(self.boards[-1])
        value = WON * SIGNS[result] if result else self.game.estimate(self.boards[-1])
        return SIGNS[self.mark] * value

    def ttentry(self) -> tuple[Position, int]:
        return self.boards[-1], self.current_player


class WithWholeTurns(WithPasses):
    """All the moves that a side makes in a row count as one, so no depth is lost to passes."""

    def possible_moves(self) -> list[Step]:
        return list(self.turns(self.boards[-1]))

    def turns(self, board: Position) -> Iterator[Step]:
        for move in self.game.moves(board):
            child = self.game.after(board, move, self.mark)
            if self.game.to_move(child) == self.mark and not self.game.result(child):
                yield from ((move, end) for _, end in self.turns(child))
            else:
                yield move, child

    def position_after(self, move: Step) -> Position:
        return move[1]

    def chosen(self) -> AnyMove:
        return self.ai_move[0]


def negamax(game: ttt.Game, kind: type[WithPasses]) -> Callable[[Position], AnyMove]:
    """It deepens until the time is up, and uses a half-done search. Its table lasts a game."""
    table = TranspositionTable()

    def player(board: Position) -> AnyMove:
        state = kind(game, board)
        with contextlib.suppress(TimeoutError):
            for depth in range(1, DEEPEST):
                search = Negamax(depth, tt=table)
                search(state)
                if abs(search.alpha) >= WON:
                    break
        return state.chosen()

    return player


def match(name: str, kind: type[WithPasses], games: int, seed: int) -> None:
    game, chance, points = ttt.load_game(FOLDER / f"{name}.py"), random.Random(seed), 0.0
    times: dict[str, list[float]] = {"hard": [], "Negamax": []}
    for _ in range(games // 2):
        opening = game.start()
        for _ in range(OPENING):
            opening = game.after(opening, chance.choice(game.moves(opening)), game.to_move(opening))
        for ours in "XO":
            board = opening
            playing = {"hard": ttt.opponent("hard", game=game), "Negamax": negamax(game, kind)}
            while not (result := game.result(board)):
                who = "hard" if game.to_move(board) == ours else "Negamax"
                start = time.process_time()
                move = playing[who](board)
                times[who].append(time.process_time() - start)
                board = game.after(board, move, game.to_move(board))
            points += {ours: 1, "draw": 0.5}.get(result, 0)
    means = ", ".join(f"{who} {statistics.mean(each):.4f} s" for who, each in times.items())
    print(f"{name}, Negamax {kind.__name__}: hard took {points:g} of {games}. A move: {means}")


def measure(games: int = 100, seed: int = 0) -> None:
    # Both read the processor's clock, so other work on the computer favours neither.
    with (
        patch("time.monotonic", time.process_time),
        patch.object(players, "THINKING_SECONDS", SECONDS),
    ):
        match("othello", WithPasses, games, seed)  # it makes a position only when it needs it
        match("kalah", WithPasses, games, seed)
        match("kalah", WithWholeTurns, games, seed)


if __name__ == "__main__":
    measure()
