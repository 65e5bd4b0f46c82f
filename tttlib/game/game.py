"""The rules of a whole game as one value, which every tool takes as `game=`."""

import re
import reprlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from tttlib.game import rules
from tttlib.game.rules import OTHER, Board, Move

Rule = Callable[..., Any]


@dataclass(frozen=True, init=False)
class Game:
    """k in a row. By default k is the shorter side.

    For another game, pass `make_move(board, row, col, player)` or `check_winner(board, player)`,
    or write a subclass with its own `moves`, `after`, `result` or `clicked`.
    """

    rows: int = 3
    cols: int = 3
    k: Any = None
    make_move: Rule | None = None
    check_winner: Rule | None = None
    look = "marks"  # or "discs"

    def __init__(
        self,
        rows: int | None = None,
        cols: int | None = None,
        k: int | None = None,
        *,
        make_move: Rule | None = None,
        check_winner: Rule | None = None,
    ) -> None:
        # What is not given stays as the class has it, so a subclass can say `rows = 6`.
        given = dict(rows=rows, cols=cols, k=k, make_move=make_move, check_winner=check_winner)
        vars(self).update({name: value for name, value in given.items() if value is not None})
        self.__post_init__()

    def __post_init__(self) -> None:
        vars(self)["k"] = rules.line_length(rules.new_board(self.rows, self.cols), self.k)
        for name in ("make_move", "check_winner"):
            if (rule := getattr(self, name)) is not None and not callable(rule):
                shown = reprlib.repr(rule)
                raise ValueError(f"{name} must be a function, without brackets, not {shown}.")

    def start(self) -> Board:
        """The board on which X makes the first move."""
        return rules.new_board(self.rows, self.cols)

    def moves(self, board: Board) -> list[Move]:
        """The squares that can be played. With `make_move`, those on which it changes the board."""
        if self.make_move is None:
            return rules.empty_cells(board)
        squares = [(row, col) for row in range(self.rows) for col in range(self.cols)]
        return [at for at in squares if any(self.after(board, at, m) != board for m in "OX")]

    def after(self, board: Board, move: Move, mark: str) -> Board:
        """A new board, with this move made."""
        if self.make_move is None:
            return rules.after(board, move, mark)
        child = rules.copy_board(board)
        self.make_move(child, *move, mark)
        return child

    def result(self, board: Board) -> str | None:
        """Return "X" or "O" for a winner, "draw" for a draw, and None while the game goes on."""
        if self.check_winner is None:
            text = "/".join(map("".join, board))
            line = _line_pattern(self.cols, self.k).search(text)
            return line[1] if line else None if rules.EMPTY in text else "draw"
        waiting = rules.side_to_move(board)
        for mark in (OTHER[waiting], waiting):
            if self.check_winner(rules.copy_board(board), mark):
                return mark
        return "draw" if rules.is_full(board) else None

    def clicked(self, board: Board, square: Move) -> Move | None:
        """The move that a click on this square stands for, if there is one."""
        return square if self.make_move or square in self.moves(board) else None

    def children(self, board: Board, mark: str) -> dict[Move, Board]:
        """Each move of this side, with the board that it leads to. Without any, it is a draw."""
        boards = {move: self.after(board, move, mark) for move in self.moves(board)}
        return {move: child for move, child in boards.items() if child != board}

    @property
    def is_k_in_a_row(self) -> bool:
        """True if no rule has been changed. The fast searches are sound only then."""
        methods = [getattr(type(self), name) for name in ("moves", "after", "result")]
        has_own_rules = self.make_move or self.check_winner
        return not has_own_rules and methods == [Game.moves, Game.after, Game.result]

    @property
    def is_classic(self) -> bool:
        return (self.rows, self.cols, self.k) == (3, 3, 3) and self.is_k_in_a_row

    def require_unfinished(self, board: Board) -> None:
        rules.require_unfinished(self.result(board))


@cache
def _line_pattern(cols: int, k: int) -> re.Pattern[str]:
    """Finds k in a row in the rows joined by "/". Searches ask this very often."""
    gaps = (0, cols - 1, cols, cols + 1)  # squares between two of a line, in each direction
    return re.compile("([XO])(?:" + "|".join(rf"(?:.{{{gap}}}\1){{{k - 1}}}" for gap in gaps) + ")")


class Falling(Game):
    """A piece falls to the lowest empty square of its column."""

    look = "discs"

    def moves(self, board: Board) -> list[Move]:
        heights = [column.count(rules.EMPTY) for column in zip(*board, strict=True)]
        return [(height - 1, col) for col, height in enumerate(heights) if height]

    def clicked(self, board: Board, square: Move) -> Move | None:
        return next((move for move in self.moves(board) if move[1] == square[1]), None)


CONNECT_FOUR = Falling(6, 7, 4)


def game_of(game: Game | None, board: Board | None = None, /, **short: Any) -> Game:
    """The game that a tool was given: as `game=`, or by a board and keywords such as `k=`."""
    if board is not None:
        rules.require_board(board)
    size: dict[str, Any] = {} if board is None else {"rows": len(board), "cols": len(board[0])}
    if game is None:
        return Game(**short | size)
    if not isinstance(game, Game):
        advice = " Put brackets after a class's name." if isinstance(game, type) else ""
        raise ValueError(f"game must be like ttt.Game(4, 4, 3), not {reprlib.repr(game)}.{advice}")
    for name, value in short.items():
        if value not in (getattr(Game, name), getattr(game, name)):
            raise ValueError(f"Give game= or {name}=, but not both.")
    if size and (size["rows"], size["cols"]) != (game.rows, game.cols):
        theirs = f"{size['rows']}x{size['cols']}"
        raise ValueError(f"This game's board is {game.rows}x{game.cols}, and not {theirs}.")
    return game
