"""Which search a game gets, when a move is needed in time."""

import random
import time

from tttlib.ai.connect_four import strongest_move
from tttlib.ai.lookahead import look_ahead
from tttlib.ai.search import LimitedSearch
from tttlib.ai.solver import solve
from tttlib.game.game import CONNECT_FOUR, AnyMove, Game, Position
from tttlib.game.rules import Board, Move, empty_cells, line_length

SOLVABLE_SQUARES = 42  # with more empty squares, the solver seldom finishes


def best_looking(board: Position, game: Game, seconds: float) -> list[AnyMove]:
    """For the player that is handed this board. These moves can be wrong."""
    if game is CONNECT_FOUR:
        return [strongest_move(board, seconds)]
    if game.is_k_in_a_row:
        return [_think(board, line_length(board, game.k), seconds)]
    return LimitedSearch(game, seconds).choose(board, game.players_mark(board)).moves


def _think(board: Board, k: int, seconds: float) -> Move:
    """The solver's move if it finds one in time, else the best guess of a limited search."""
    start = time.monotonic()
    # The searches always break ties in the same way, so a mirrored board varies the games.
    down, across = random.choice([1, -1]), random.choice([1, -1])
    mirrored = [row[::across] for row in board[::down]]
    solver_share = 0.8 if len(empty_cells(board)) <= SOLVABLE_SQUARES else 0.1
    try:
        result, (row, col) = solve(mirrored, k, player="O", seconds=solver_share * seconds)
    except TimeoutError:
        result = "unknown"
    if result in ("unknown", "loss"):  # in a lost position, put up a fight
        row, col = look_ahead(mirrored, k, seconds - (time.monotonic() - start))
    if down == -1:
        row = len(board) - 1 - row
    if across == -1:
        col = len(board[0]) - 1 - col
    return row, col
