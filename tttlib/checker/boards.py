"""What a check adds if one of the arguments is a board. The rest of the checker knows none."""

import contextlib
from collections.abc import Sequence
from typing import Any

from tttlib.checker.trial import Arguments, Mistake, Trial
from tttlib.drawing.boards import Drawing
from tttlib.game.rules import Board, Move, as_move, empty_cells, game_result, is_board, is_whole

SMALL_SEARCH, LARGEST_SEARCH = 4, 9  # in moves that can follow


def board_in(args: Sequence[Any]) -> Board | None:
    return next(filter(is_a_grid, args), None)


def is_a_grid(value: Any) -> bool:
    return isinstance(value, list) and is_board(value) and min(len(value), len(value[0])) > 1


def search_size(args: Arguments) -> int:
    for board in args:
        if isinstance(board, list):
            with contextlib.suppress(ValueError):  # it is no board
                return 0 if game_result(board) else min(len(empty_cells(board)), LARGEST_SEARCH)
    return SMALL_SEARCH


def position_of(trial: Trial, mistake: Mistake) -> Drawing | None:
    if not (board := board_in(trial.args)):
        return None
    marked = mistake.marked or (trial.problem and trial.problem.marked) or _squares_in(trial.args)
    marked = [(r, c) for r, c in marked if r in range(len(board)) and c in range(len(board[0]))]
    k = getattr(trial.args, "k", None)
    if not (is_whole(k) and 0 < int(k or 0) <= max(len(board), len(board[0]))):
        k = None
    return Drawing([board], marked=[marked], coordinates=True, k=k)


def _squares_in(args: Arguments) -> list[Move]:
    named = args._asdict()
    square = as_move(named.get("move")) or as_move((named.get("row"), named.get("col")))
    return [square] if square else []


def before_and_after(trial: Trial) -> Drawing | None:
    for before, after in zip(trial.args, trial.left or (), strict=False):
        if is_a_grid(before) and is_board(after) and before != after and not trial.fault:
            return Drawing([before, after], ["before the call", "after it"])
    return None
