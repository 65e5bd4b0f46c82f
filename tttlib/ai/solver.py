"""`solve`: the exact result of a position, if there is time to find it."""

import time
from numbers import Real
from typing import NamedTuple

from tttlib.ai.threats import ANY_SQUARE, Lines, move_at, open_lines, tactics, take, weigh
from tttlib.game import rules
from tttlib.game.choice import game_of
from tttlib.game.game import CONNECT_FOUR, AnyMove, Game, Position
from tttlib.game.rules import OTHER, Board

CACHE_LINES = 6_000_000  # the cache is emptied when it holds this many lines: some 200 MB
QUICK_LOOK = 8  # moves. A quick win is found even where the other lines are too long to follow


class Solution(NamedTuple):
    """`result` is "win", "draw" or "loss" for the side to move, and `move` keeps that result."""

    result: str
    move: AnyMove


def solve(
    board: Position,
    k: int | None = None,
    *,
    player: str | None = None,
    seconds: float = 60,
    game: Game | None = None,
) -> Solution:
    """Find the result of best play. Raise TimeoutError if that takes more than `seconds`."""
    game = game_of(game, board, k=k)
    player = game.whose_turn(board, player)
    game.require_unfinished(board, player)
    if not isinstance(seconds, Real) or not float(seconds) >= 0:
        raise ValueError(f"seconds must be a number, 0 or more, not {seconds!r}.")
    if game.is_k_in_a_row:
        return _solve_k_in_a_row(board, rules.line_length(board, game.k), player, seconds)
    move, value = _exact_move(game, board, player, seconds)
    if value == 0:
        return Solution("draw", move)
    return Solution("win" if value > 0 else "loss", move)


def _exact_move(game: Game, board: Position, player: str, seconds: float) -> tuple[AnyMove, float]:
    from tttlib.ai import connect_four, search  # k in a row has a faster way

    if game is CONNECT_FOUR:
        return connect_four.exact_move(rules.seen_by(board, player), seconds)
    to_the_end, quick = search.Search(game, seconds), search.LimitedSearch(game, seconds / 5)
    moves, value, is_proved = quick.choose(board, player, QUICK_LOOK)
    if is_proved:
        return moves[0], value
    return max(to_the_end.move_values(board, player, widest=1).items(), key=lambda item: item[1])


def _solve_k_in_a_row(board: Board, k: int, player: str, seconds: float) -> Solution:
    search = _Search(seconds)
    mine, theirs = open_lines(board, player, k), open_lines(board, OTHER[player], k)
    distinct = _distinct_squares(board)
    if square := search.achieve(mine, theirs, True, distinct):
        result = "win"
    elif square := search.achieve(mine, theirs, False, distinct):
        result = "draw"
    else:  # all moves lose, so stand in the way of the nearest line
        nearest = min(theirs, key=int.bit_count)
        result, square = "loss", nearest & -nearest
    if square == ANY_SQUARE:
        return Solution(result, rules.empty_cells(board)[0])
    return Solution(result, move_at(square, board))


def _distinct_squares(board: Board) -> int:
    """One square of each group that the board's own symmetries make alike."""
    cols = len(board[0])
    marks = [mark for row in board for mark in row]
    numbers = [list(range(start, start + cols)) for start in range(0, len(marks), cols)]
    grids = [numbers]
    if len(board) == cols:
        grids.append([list(col) for col in zip(*numbers, strict=True)])
    images = [
        [number for row in grid[::down] for number in row[::across]]
        for grid in grids
        for down in (1, -1)
        for across in (1, -1)
    ]
    alike = [image for image in images if [marks[number] for number in image] == marks]
    return sum({1 << min(group) for group in zip(*alike, strict=True)})


class _Search:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._deadline = seconds, time.monotonic() + seconds
        self._cache: dict[tuple[Lines, Lines, bool], int] = {}
        self._cached_lines = 0

    def achieve(self, mine: Lines, theirs: Lines, win: bool, among: int = ANY_SQUARE) -> int:
        """A square that wins for the side to move, or (if not `win`) at least draws. Else 0."""
        if win and not mine:
            return 0
        if not win and not theirs:
            return ANY_SQUARE
        key = (mine, theirs, win)
        square = self._cache.get(key)
        if square is None:
            square = self._try_moves(mine, theirs, win, among)
            self._cached_lines += len(mine) + len(theirs) + 8  # 8 for the entry itself
            if self._cached_lines > CACHE_LINES:
                self._cache.clear()
                self._cached_lines = 0
            self._cache[key] = square
        return square

    def _try_moves(self, mine: Lines, theirs: Lines, win: bool, among: int) -> int:
        if time.monotonic() > self._deadline:
            raise TimeoutError(
                f"No exact answer within {self._seconds:g} seconds. Allow more with seconds=..., "
                'try a smaller board or a later position, or ask ttt.opponent("hard") for a move.'
            )
        winning, playable = tactics(mine, theirs)
        if winning or not playable:
            return winning
        if playable != ANY_SQUARE and playable.bit_count() == 1:
            squares = [playable]
        else:
            # Erdős and Selfridge: give a line that needs n squares the weight 1 / 2**n. If the
            # attacker's lines weigh less than 1 on the defender's turn, the defender stops them
            # all by always taking the heaviest square.
            attack, defence = (mine, theirs) if win else (theirs, mine)
            total = sum([0.5 ** line.bit_count() for line in attack])
            weights = weigh(attack, 2, 1, {})
            if not win and total < 1:
                return max(weights, key=weights.__getitem__)
            if win and total < 1:  # then my move has to bring the weight up to 1
                playable &= sum([s for s, weight in weights.items() if total + weight >= 1])
                if not playable:
                    return 0
            weigh(defence, 2, 1, weights)
            squares = sorted(weights, key=weights.__getitem__, reverse=True)
        # A square on no open line is never tried: an extra mark cannot hurt, so passing is no help.
        for square in squares:
            if square & playable & among and not self.achieve(*take(mine, theirs, square), not win):
                return square
        return 0
