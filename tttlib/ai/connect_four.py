"""Strong Connect Four: alpha-beta with a cache and iterative deepening, on boards packed into bits.

Each column has seven bits, from the bottom up. The top one stays empty, so that no line runs on
into the next column. Adding BOTTOM to all the pieces then gives the squares that can be played.
"""

import contextlib
import random
import time
from functools import lru_cache
from math import inf

from tttlib.ai.search import TOO_FAR
from tttlib.game.rules import Board, Move

ROWS, COLS, HEIGHT = 6, 7, 7
BOTTOM = sum(1 << HEIGHT * col for col in range(COLS))
ALL, TOP, ODD_ROWS, EVEN_ROWS = (BOTTOM * rows for rows in (0b111111, 1 << ROWS, 0b10101, 0b101010))
COLUMNS = [0b111111 << HEIGHT * col for col in (3, 2, 4, 1, 5, 0, 6)]  # the centre first
SLANTS = (HEIGHT, HEIGHT - 1, HEIGHT + 1)  # a step across, and along each diagonal
REMEMBERED = 2**16  # one side's pieces recur in many positions
MOST_KNOWN = 10**6  # positions: some 200 MB
QUICK_LOOKS = (2, 4, 6)  # depths, tried before the search to the end
WIN = 1000  # plus the squares that are left, so that a sooner win is worth more
# Rounded from a logistic regression on the exact results of 90,000 random positions.
PER_LINE, PER_ODD_GAP, PER_THREAT, PER_GAP_AT_THREAT, PER_PLAYABLE_GAP = 2, 5, 6, 5, 11
TO_MOVE, ODD_THREAT, EVEN_THREAT, NO_THREAT = 8, 21, -29, -8  # the last three: for who began


def strongest_move(board: Board, seconds: float, deepest: int = ROWS * COLS) -> Move:
    """O's best move by the deepest search that the time allows. The game has to be open."""
    mine, theirs = bits_of(board)
    empty = ALL ^ mine ^ theirs
    playable = (mine + theirs + BOTTOM) & ALL
    wins, danger = _threats(mine) & playable, _threats(theirs) & empty
    blocks, safe = playable & danger, playable & ~(danger >> 1)
    choices = wins or blocks or safe or playable  # the first kind that has a square
    moves = [move for column in COLUMNS if (move := choices & column)]
    random.shuffle(moves)  # equal moves vary the games
    if len(moves) > 1 and not wins:
        with contextlib.suppress(TimeoutError):
            _Search(seconds).sort(moves, mine, theirs, min(deepest, empty.bit_count()))
    return _square(moves[0])


def exact_move(board: Board, seconds: float) -> tuple[Move, float]:
    """O's best move, with a value whose sign is proved. Or TimeoutError."""
    mine, theirs = bits_of(board)
    playable = (mine + theirs + BOTTOM) & ALL
    if wins := _threats(mine) & playable:
        return _square(wins), WIN
    search, danger = _Search(seconds), _threats(theirs) & (ALL ^ mine ^ theirs)
    for depth in (*QUICK_LOOKS, inf):
        if abs(value := search.value(mine, theirs, danger, depth, -WIN, WIN)) >= WIN:
            break
    if value < 0:
        return _square(playable & danger or playable), value
    return _square(search.known[mine + (mine | theirs)][-1]), value


class _Search:
    def __init__(self, seconds: float) -> None:
        self._deadline = time.monotonic() + seconds
        self.known: dict[int, tuple[float, float, float, int]] = {}  # depth, bounds, best move

    def sort(self, moves: list[int], mine: int, theirs: int, deepest: int) -> None:
        """Keep the best move so far in front, so that the time can run out at any moment."""
        empty = ALL ^ mine ^ theirs
        for depth in range(deepest):
            best = -inf
            for move in list(moves):
                danger = _threats(mine | move) & (empty ^ move)
                value = -self.value(theirs, mine | move, danger, depth, -inf, -best)
                if value > best:
                    best = value
                    moves.insert(0, moves.pop(moves.index(move)))
            if abs(best) >= WIN:
                return

    def value(
        self, mine: int, theirs: int, danger: int, depth: float, alpha: float, beta: float
    ) -> float:
        """For the side to move, which cannot win at once. `danger` has the other's threats."""
        taken = mine | theirs
        empty, playable = ALL ^ taken, (taken + BOTTOM) & ALL
        forced = playable & danger
        safe = (forced or playable) & ~(danger >> 1)
        if not empty:
            return 0
        if not safe or forced.bit_count() > 1:
            return -WIN - empty.bit_count()
        ceiling = inf
        if not playable & EVEN_ROWS and not _open_lines(mine | empty & ODD_ROWS):
            # By always playing on top, the other side gets every even square. That stops all lines.
            if _open_lines(theirs | empty & EVEN_ROWS):
                return -WIN
            if alpha >= 0:
                return 0
            ceiling, beta = 0, min(beta, 0)
        if not forced:  # a forced move costs no depth
            if depth <= 0:
                return min(ceiling, _estimate(mine, theirs, danger, empty, playable))
            depth -= 1
        key = mine + taken
        known_depth, low, high, best_move = self.known.get(key, (-1, -inf, inf, 0))
        if known_depth >= depth and (low >= beta or high <= alpha or low == high):
            return low if low >= beta else high
        if time.monotonic() > self._deadline:
            raise TimeoutError(TOO_FAR)
        if len(self.known) > MOST_KNOWN:
            self.known.clear()
        options = []
        for place, column in enumerate(COLUMNS):
            if move := safe & column:
                threats = _threats(mine | move) & (empty ^ move)
                options.append((move != best_move, -threats.bit_count(), place, move, threats))
        best = -inf
        for rank, (_, _, _, move, threats) in enumerate(sorted(options)):
            floor, pieces = best if best > alpha else alpha, mine | move
            # A later move is seldom better, which the narrowest window shows cheaply.
            top = floor + 1 if rank > 0 else beta
            value = -self.value(theirs, pieces, threats, depth, -top, -floor)
            if rank > 0 and floor < value < beta:
                value = -self.value(theirs, pieces, threats, depth, -beta, -floor)
            if value > best:
                best, best_move = value, move
                if best >= beta:
                    break
        best = min(best, ceiling)
        bounds = (best if best > alpha else -inf, best if best < beta else inf)
        self.known[key] = (depth, *bounds, best_move)
        return best


def _estimate(mine: int, theirs: int, danger: int, empty: int, playable: int) -> int:
    threats, gaps = _threats(mine) & empty, _gaps(mine, empty)
    value = TO_MOVE + PER_PLAYABLE_GAP * (gaps & playable).bit_count()
    value += _promise(mine | empty, gaps, threats, danger)
    value -= _promise(theirs | empty, _gaps(theirs, empty), danger, threats)
    # As the board fills, the side that began tends to get the odd rows, and the other the even.
    sign = -1 if empty.bit_count() % 2 else 1
    odd, even = (threats, danger) if sign == 1 else (danger, threats)
    if odd & ODD_ROWS & _below(even & EVEN_ROWS):
        return value + sign * ODD_THREAT
    return value + sign * (EVEN_THREAT if even & EVEN_ROWS else NO_THREAT)


def _promise(free: int, gaps: int, threats: int, danger: int) -> int:
    """One side's prospects. What lies above a threat of the other may never be played."""
    low = gaps & _below(danger)
    value = PER_LINE * _open_lines(free) + low.bit_count()
    value += PER_ODD_GAP * (low & ODD_ROWS).bit_count()
    if threats:
        value += PER_THREAT * (threats & ~(danger << 1)).bit_count()
        value += PER_GAP_AT_THREAT * (gaps & (threats << 1 | threats >> 1)).bit_count()
    return value


def _below(squares: int) -> int:
    """In each column, all that lies below the lowest of these squares."""
    return ((squares | TOP) - BOTTOM) & ~squares


def _gaps(pieces: int, empty: int) -> int:
    """The empty squares of the level and slanting lines that are open, and at least half full."""
    free, found = pieces | empty, 0
    for step in SLANTS:
        halves, beside = free & free >> step, pieces >> step
        one, both, far = pieces | beside, pieces & beside, 2 * step
        starts = halves & halves >> far & (one & one >> far | both | both >> far)
        starts |= starts << step
        found |= starts | starts << far
    return found & empty


@lru_cache(REMEMBERED)
def _open_lines(squares: int) -> int:
    """How many lines of four lie within these squares."""
    count = 0
    for step in (1, *SLANTS):
        pairs = squares & squares >> step
        count += (pairs & pairs >> 2 * step).bit_count()
    return count


@lru_cache(REMEMBERED)
def _threats(pieces: int) -> int:
    """The squares, taken or not, that would complete a line."""
    found = pieces << 1 & pieces << 2 & pieces << 3
    for step in SLANTS:
        before, after = pieces << step, pieces >> step
        found |= before & before << step & (before << 2 * step | after)
        found |= after & after >> step & (after >> 2 * step | before)
    return found


def bits_of(board: Board) -> tuple[int, int]:
    """The pieces of O, and those of X."""
    pieces = {"O": 0, "X": 0, " ": 0}
    for height, row in enumerate(reversed(board)):
        for col, mark in enumerate(row):
            pieces[mark] |= 1 << HEIGHT * col + height
    if pieces[" "] << 1 & (pieces["O"] | pieces["X"]):
        raise ValueError("On this board a piece floats above an empty square.")
    return pieces["O"], pieces["X"]


def _square(bit: int) -> Move:
    col, height = divmod(bit.bit_length() - 1, HEIGHT)
    return ROWS - 1 - height, col
