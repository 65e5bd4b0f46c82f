"""A game is its rules, as one object that every tool takes as `game=`."""

import copy
import re
import reprlib
from collections.abc import Callable, Hashable, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from tttlib.game import rules
from tttlib.game.rules import EMPTY, OTHER, Board, Move

Position = Any  # a grid, or any hashable value
AnyMove = Any  # any hashable value but None
Rule = Callable[..., Any]


class BrokenRule(ValueError):
    """A rule gave no answer that a game could go on with."""


class Situation(NamedTuple):
    """A game that is over has a result and no moves. One that goes on has moves and no result."""

    result: str | None
    moves: list[AnyMove]


class Game:
    """k in a row. By default k is the shorter side.

    For another game, write a subclass with your own versions of the methods from `start` to
    `estimate`. Or pass `make_move(board, row, col, player)` or `check_winner(board, player)`.
    """

    rows = cols = 3
    k: int | None = None
    make_move: Rule | None = None
    check_winner: Rule | None = None
    look = "marks"  # or "discs", "stones", "sticks" or "pits"
    longest_game = 500  # a match that lasts for more moves is a draw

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
        self.rows = self.rows if rows is None else rows
        self.cols = self.cols if cols is None else cols
        self.k = rules.line_length(Game.start(self), self.k if k is None else k)
        for name, rule in [("make_move", make_move), ("check_winner", check_winner)]:
            if callable(rule):
                setattr(self, name, rule)
            elif rule is not None:
                shown = reprlib.repr(rule)
                raise ValueError(f"{name} must be a function, without brackets, not {shown}.")

    # The rules

    def start(self) -> Position:
        """The first position."""
        return rules.new_board(self.rows, self.cols)

    def to_move(self, board: Position) -> str:
        """Whose turn it is: "X" or "O".

        With your own version, a side can pass or move again, and a player gets the position as it
        is. Without one, the sides take turns, and a player is shown its own marks as O.
        """
        return rules.side_to_move(board)

    def moves(self, board: Position) -> list[AnyMove]:
        """The legal moves. With `make_move`, the squares on which it changes the board."""
        squares = [(row, col) for row, marks in enumerate(board) for col in range(len(marks))]
        if self.make_move is None:
            return [(row, col) for row, col in squares if board[row][col] == EMPTY]
        return [at for at in squares if any(self.after(board, at, m) != board for m in "OX")]

    def after(self, board: Position, move: AnyMove, mark: str) -> Position:
        """A new position, with this move made."""
        if self.make_move is not None:
            child = rules.copy_board(board)
            self.make_move(child, *move, mark)
            return child
        if not self._has_own("after") and rules.as_move(move) not in self.moves(board):
            legal = reprlib.repr(self.moves(board))
            raise ValueError(f"{reprlib.repr(move)} is no legal (row, col). The moves are {legal}.")
        return rules.after(board, move, mark)

    def result(self, board: Position) -> str | None:
        """Return "X" or "O" for a winner, "draw" for a draw, and None while the game goes on."""
        if self.check_winner is None:
            text = "/".join(map("".join, board))
            if line := _line_pattern(len(board), len(board[0]), self.k).search(text):
                return line[1]
            return None if EMPTY in text else "draw"
        waiting = rules.side_to_move(board)
        for mark in (OTHER[waiting], waiting):
            if self.check_winner(rules.copy_board(board), mark):
                return mark
        return "draw" if rules.is_full(board) else None

    def squares(self, board: Position) -> list[list[str]]:
        """What to draw: rows of short texts. "X" and "O" are drawn as marks, and "|" as a stick.

        "X's pit: 4" is drawn as 4, in the colour of X. A screen reader says all of it.
        """
        return [[str(held) for held in row] for row in board]

    def caption(self, board: Position) -> str:
        """A line to show beside the board, such as the score."""
        return ""

    def clicked(self, board: Position, square: Move) -> AnyMove | None:
        """The move that a click on this square stands for, if there is one."""
        return square if self.make_move or square in self.moves(board) else None

    def winning_lines(self, board: Position) -> Sequence[Sequence[Move]]:
        """The squares to point out once the game is over."""
        return rules.full_lines(board, self.k) if rules.is_board(board) else []

    def estimate(self, board: Position) -> float:
        """A guess for searches that cannot see the end. High is good for O."""
        return 0

    # What follows from the rules. The tools ask only these, so a faulty rule is always named.

    def whose_turn(self, board: Position, player: str | None = None) -> str:
        """`player` decides, unless the position does."""
        if not self.keeps_turn:
            return rules.side_to_move(board, player)
        mark = self.by_rule("to_move", board)
        if mark not in ("X", "O"):
            raise _broken("to_move", mark, board, 'It has to give "X" or "O".')
        if player not in (None, mark):
            raise ValueError(f"In this position {mark} is to move, and not {player!r}.")
        return str(mark)

    def situation(self, board: Position, mark: str) -> Situation:
        """Whether the game is over, and else what this side can play."""
        result = self.by_rule("result", board)
        if result not in ("X", "O", "draw", None):
            raise _broken("result", result, board, 'It has to give "X", "O", "draw" or None.')
        if result:
            return Situation(result, [])
        given = self.by_rule("moves", board)
        try:
            moves = list(dict.fromkeys(given))
        except TypeError:
            raise _broken(
                "moves", given, board, "It has to list numbers, texts or tuples."
            ) from None
        if None in moves:
            raise _broken("moves", given, board, 'None is no move. For a pass, use "pass".')
        if self.make_move:
            moves = [move for move in moves if self.by_rule("after", board, move, mark) != board]
        if self.keeps_turn and not moves:
            raise _broken("moves", given, board, "But `result` says that the game goes on.")
        return Situation(None if moves else "draw", moves)

    def take_move(self, board: Position, move: AnyMove, mark: str) -> tuple[Position, str]:
        """The position after a legal move, and the side to move in it."""
        child = self.by_rule("after", board, move, mark)
        if child is None or (child is board and isinstance(board, list)):
            raise _broken("after", child, board, "It has to return a new position.")
        if self.keeps_turn:
            return child, self.whose_turn(child)
        if self.make_move or self._has_own("after"):
            if not rules.is_board(child) or rules.size_of(child) != rules.size_of(board):
                rule = "make_move" if self.make_move else "after"
                raise _broken(rule, child, board, "That is no board of this size.")
        return child, OTHER[mark]

    def children(self, board: Position, mark: str) -> dict[AnyMove, Position]:
        """Each move of this side, with the position that it leads to."""
        moves = self.situation(board, mark).moves
        return {move: self.take_move(board, move, mark)[0] for move in moves}

    def require_unfinished(self, board: Position, mark: str) -> None:
        rules.require_unfinished(self.situation(board, mark).result)

    def as_seen_by(self, board: Position, mark: str) -> Position:
        """The copy that this side's player is handed."""
        return copy.deepcopy(board) if self.keeps_turn else rules.seen_by(board, mark)

    def players_mark(self, seen: Position) -> str:
        """The side of the player that has been handed this position."""
        return self.whose_turn(seen) if self.keeps_turn else "O"

    def drawn_squares(self, board: Position) -> list[list[str]]:
        """`squares`, if they can be drawn."""
        squares = self.by_rule("squares", board)
        if not rules.is_grid_of_texts(squares):
            shape = f"1 to {rules.MAX_SIDE} lists of as many texts each"
            raise _broken("squares", squares, board, f"It has to give {shape}.")
        return [list(row) for row in squares]

    def by_rule(self, rule: str, *args: Any) -> Any:
        """The answer of the method with this name."""
        try:
            return getattr(self, rule)(*args)
        except Exception as error:
            if self._has_own(rule) or self.make_move or self.check_winner:
                trouble = f"The game's `{rule}` crashed"
            else:
                trouble = f"This game needs a `{rule}` of its own. The usual one crashed"
            where = f" on {reprlib.repr(args[0])}" if args else ""
            raise BrokenRule(f"{trouble}{where}: {type(error).__name__}: {error}") from error

    @property
    def title(self) -> str:
        return "Tic Tac Toe" if type(self) is Game else type(self).__name__

    @cached_property
    def keeps_turn(self) -> bool:
        return self._has_own("to_move")

    @property
    def is_k_in_a_row(self) -> bool:
        """True if no rule has been changed. The fast searches are sound only then."""
        changed = map(self._has_own, ["to_move", "moves", "after", "result"])
        return not (self.make_move or self.check_winner or any(changed))

    @property
    def is_classic(self) -> bool:
        return self.rows == self.cols == 3 and self.k in (3, None) and self.is_k_in_a_row

    def _has_own(self, rule: str) -> bool:
        return getattr(type(self), rule) is not getattr(Game, rule)


def _broken(rule: str, answer: Any, board: Position, advice: str) -> BrokenRule:
    answer, board = reprlib.repr(answer), reprlib.repr(board)
    return BrokenRule(f"The game's `{rule}` gave {answer} for {board}. {advice}")


@cache
def _line_pattern(rows: int, cols: int, k: int | None) -> re.Pattern[str]:
    """Finds k in a row in the rows joined by "/". Searches ask this very often."""
    more = (k or min(rows, cols)) - 1
    gaps = (0, cols - 1, cols, cols + 1)  # squares between two of a line, in each direction
    return re.compile("([XO])(?:" + "|".join(rf"(?:.{{{gap}}}\1){{{more}}}" for gap in gaps) + ")")


def key_of(board: Position) -> Hashable:
    """The position as a dictionary's key."""
    try:
        hash(board)
    except TypeError:
        if isinstance(board, list | tuple):
            return tuple(map(key_of, board))
        shown = reprlib.repr(board)
        advice = "`start` and `after` have to build it from tuples, texts and numbers."
        raise BrokenRule(f"A position cannot hold {shown}. {advice}") from None
    return board  # type: ignore[no-any-return]


class Falling(Game):
    """A piece falls to the lowest empty square of its column."""

    look = "discs"
    title = "Connect Four"

    def moves(self, board: Board) -> list[Move]:
        """The centre first, so that alpha-beta cuts more."""
        heights = [column.count(EMPTY) for column in zip(*board, strict=True)]
        return [(heights[col] - 1, col) for col in (3, 2, 4, 1, 5, 0, 6) if heights[col]]

    def clicked(self, board: Board, square: Move) -> Move | None:
        return next((move for move in self.moves(board) if move[1] == square[1]), None)


CONNECT_FOUR = Falling(6, 7, 4)
