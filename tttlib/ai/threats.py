"""A position of k in a row, reduced to what still matters: the lines that each side can win.

A line is a bitmask of the squares that it still needs. A square on no such line drops out, and so
does the order of the moves, so many different boards become one position.
"""

from functools import lru_cache

from tttlib.game.rules import EMPTY, OTHER, Board, Move, lines

Lines = tuple[int, ...]
ANY_SQUARE = -1  # every bit is set


def open_lines(board: Board, player: str, k: int) -> Lines:
    """The lines that the player can still fill."""
    cols = len(board[0])
    needs = {
        sum(1 << cols * row + col for row, col in line if board[row][col] == EMPTY)
        for line in lines(len(board), cols, k)
        if all(board[row][col] != OTHER[player] for row, col in line)
    }
    return tuple(sorted(needs))


def move_at(square: int, board: Board) -> Move:
    return divmod(square.bit_length() - 1, len(board[0]))


def take(mine: Lines, theirs: Lines, square: int) -> tuple[Lines, Lines]:
    """The position after my move, as the other side sees it."""
    unblocked = [line for line in theirs if not line & square]
    shorter = [line ^ square for line in mine if line & square]
    others = [line for line in mine if not line & square]
    for short in shorter:  # a line that needs all of a shorter one's squares adds nothing
        others = [line for line in others if line & short != short]
    return tuple(unblocked), tuple(sorted(shorter + others))


@lru_cache(maxsize=1 << 16)
def squares_of(mask: int) -> tuple[int, ...]:
    lowest = mask & -mask
    return (lowest, *squares_of(mask ^ lowest)) if mask else ()


def tactics(mine: Lines, theirs: Lines) -> tuple[int, int]:
    """What threats alone decide: (a square that wins by force, the squares that do not lose).

    Either may be 0, for none. The second is ANY_SQUARE when there is no danger.
    """
    my_wins, my_pairs, my_forks = _threats(mine)
    if my_wins:
        return my_wins & -my_wins, ANY_SQUARE
    their_wins, their_pairs, their_forks = _threats(theirs)
    if their_wins:
        return 0, their_wins if their_wins.bit_count() == 1 else 0
    if my_forks:
        return my_forks & -my_forks, ANY_SQUARE
    playable = ANY_SQUARE
    for fork in squares_of(their_forks):
        pairs = [pair for pair in their_pairs if pair & fork]
        playable &= pairs[0] | pairs[1] if len(pairs) == 2 else fork
    for pair in my_pairs:  # a threat of my own puts off their fork
        playable |= pair
    return 0, playable


def _threats(needs: Lines) -> tuple[int, list[int], int]:
    """The squares that win, the lines that need two squares, and the squares that fork."""
    wins = seen = forks = 0
    pairs = []
    for line in [line for line in needs if line.bit_count() < 3]:
        if line.bit_count() == 2:
            pairs.append(line)
            forks |= seen & line
            seen |= line
        else:
            wins |= line
    return wins, pairs, forks


def weigh(needs: Lines, base: float, scale: float, weights: dict[int, float]) -> dict[int, float]:
    """Add each line's weight to its squares. Every square that it lacks divides it by `base`."""
    for line in needs:
        squares = squares_of(line)
        weight = scale * base ** -len(squares)
        for square in squares:
            weights[square] = weights.get(square, 0) + weight
    return weights
