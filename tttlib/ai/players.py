"""Ready-made players. A player takes a board and returns (row, col), and always plays O."""

import random
from collections.abc import Hashable
from math import inf

from tttlib.ai import minimax_3x3
from tttlib.game import rules
from tttlib.game.choice import game_of
from tttlib.game.game import CONNECT_FOUR, AnyMove, Game, Position, key_of
from tttlib.game.rules import EMPTY, Board, Move, Player, empty_cells, require_classic

LEVELS = ("easy", "medium", "hard")
THINKING_SECONDS = 1.0


def ai_move(board: Board) -> Move:
    """Return a random empty square."""
    _require_a_move(board)
    return random.choice(empty_cells(board))


def _require_a_move(board: Board) -> None:
    """A board does not say how many in a row win, but a line as long as its longer side does."""
    rules.require_board(board)
    rows, cols = len(board), len(board[0])
    rules.require_unfinished(rules.game_result(board, None if rows == cols else max(rows, cols)))


def find_winning_move(board: Board, player: str, *, k: int | None = None) -> Move | None:
    """Return the first square, in reading order, that wins at once for the player, or None."""
    rules.require_board(board)
    rules.require_mark(player)
    k = rules.line_length(board, k)
    wins = []
    for line in rules.lines(len(board), len(board[0]), k):
        marks = [board[row][col] for row, col in line]
        if marks.count(player) == k - 1 and EMPTY in marks:
            wins.append(line[marks.index(EMPTY)])
    return min(wins, default=None)


def ai_smart_move(board: Board) -> Move:
    """Win if possible, else block, else return a random empty square."""
    _require_a_move(board)
    return _win_or_block(board, None) or random.choice(empty_cells(board))


def _win_or_block(board: Board, k: int | None) -> Move | None:
    return find_winning_move(board, "O", k=k) or find_winning_move(board, "X", k=k)


def minimax(board: Board, depth: int, is_maximizing: bool) -> int:
    """Score a position: 10 - depth if O wins, depth - 10 if X wins, and 0 for a draw."""
    require_classic(board, "minimax")
    return minimax_3x3.score(board, "O" if is_maximizing else "X", depth)


def best_move(board: Board) -> Move:
    """Return the first move with the best minimax score."""
    require_classic(board, "best_move")
    _require_a_move(board)
    return _best_moves(board)[0]


def _best_moves(board: Board) -> list[Move]:
    values = minimax_3x3.move_values(board, "O")
    best = max(values.values())
    return [move for move, value in values.items() if value == best]


def opponent(level: str, *, k: int | None = None, game: Game | None = None) -> Player:
    """Return a player: "easy" is random, "medium" wins or blocks, and "hard" searches.

    "hard" is perfect on 3x3. Elsewhere it is perfect only if a second is enough to see the end.
    """
    if level not in LEVELS:
        raise ValueError(f'The level must be "easy", "medium" or "hard", not {level!r}.')
    if k is not None and not (rules.is_whole(k) and k > 0):
        raise ValueError(f"k must be a whole number above 0, not {k!r}.")
    if game is not None:
        game_of(game, k=k)
        if not (game.make_move or game.check_winner):  # a lesson's own rule may not work yet
            from tttlib.game.same_rules import require_same_rules

            require_same_rules(game)

    searched: dict[Hashable, list[AnyMove]] = {}  # `find_loss` asks about a position many times

    def player(board: Position) -> AnyMove:
        return level_move(board, level, game_of(game, board, k=k), searched)

    player.__name__ = level
    return player


def level_move(
    board: Position, level: str, game: Game, searched: dict[Hashable, list[AnyMove]]
) -> AnyMove:
    mark = game.players_mark(board)
    result, moves = game.situation(board, mark)
    rules.require_unfinished(result)
    if level == "easy":
        return random.choice(moves)
    if level == "hard" and game.is_classic:
        return random.choice(_best_moves(board))
    if game.is_k_in_a_row and (urgent := _win_or_block(board, game.k)):
        return urgent
    if game.is_k_in_a_row and level == "medium":
        return random.choice(moves)
    from tttlib.ai.search import LimitedSearch  # 3x3 needs neither of these
    from tttlib.ai.thinking import best_looking

    if level == "hard" and (game.is_k_in_a_row or game is CONNECT_FOUR):
        return best_looking(board, game, THINKING_SECONDS)[0]  # it varies its own games
    if (key := key_of(board)) not in searched:
        if level == "medium":
            search = LimitedSearch(game, inf)
            search.tie_break = 0  # so that it plays at random where nothing is at stake
            searched[key] = search.choose(board, mark, most_moves=2).moves
        else:
            searched[key] = best_looking(board, game, THINKING_SECONDS)
    return random.choice(searched[key])
