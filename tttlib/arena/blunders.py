"""Finds the positions in which a player throws a result away."""

from collections.abc import Iterable
from functools import cache

from tttlib.ai.search import Search
from tttlib.arena.losses import MOST_POSITIONS
from tttlib.arena.referee import Contestant, Referee, as_player
from tttlib.drawing.progress import Progress
from tttlib.game.choice import game_of
from tttlib.game.game import Game
from tttlib.game.notation import board_text
from tttlib.game.rules import Board, Move, Player, copy_board, seen_by
from tttlib.learner_code.faults import NOT_WRITTEN
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import name_of

Question = tuple[Board, list[Move]]  # with O to move, and the moves that keep its result
SOLVING_SECONDS = 20


def find_blunders(
    player: Player | str, boards: Iterable[Board] | None = None, *, game: Game | None = None
) -> list[Board]:
    """Return the positions in which the player's move turns a win or a draw into less.

    It is asked once in each position in which O is to move (4,520 on 3x3), or in `boards`.
    """
    game = game_of(game)
    contestant, blunders, troubles = Contestant(as_player(player, game)), [], []
    with Guard(seed=0) as guard, Progress("Looking for blunders") as progress:
        referee = Referee(game, guard)
        if boards is None and type(game) is Game and game.is_classic:
            questions = _classic_questions()
        else:
            questions = referee.run(_questions, game, boards, seconds=2 * SOLVING_SECONDS)
        for done, (board, sound_moves) in enumerate(questions):
            progress.update(done, len(questions))
            move, _, fault = contestant.ask(referee, board, "O")
            if fault:
                name = name_of(contestant.player)
                troubles.append(f"On {board_text(board)}, `{name}` {fault.account}")
                if fault.was_stopped and fault != NOT_WRITTEN:
                    raise ValueError(troubles[-1])
            if move not in sound_moves:
                blunders.append(copy_board(board))
    if troubles:
        print(f"No legal move in {len(troubles):,} positions. Each counts as a blunder.")
        print(troubles[0])
    return blunders


@cache
def _classic_questions() -> list[Question]:
    return _questions(Game(), None)


def _questions(game: Game, boards: Iterable[Board] | None) -> list[Question]:
    search, questions = Search(game, SOLVING_SECONDS), []
    for board in _every_position(game) if boards is None else boards:
        game_of(game, board).require_unfinished(board, "O")
        results = {m: (v > 0) - (v < 0) for m, v in search.move_values(board, "O").items()}
        if results:
            questions.append((board, [m for m in results if results[m] == max(results.values())]))
    return questions


def _every_position(game: Game) -> list[Board]:
    """Early positions first, each as the side to move sees it."""
    boards, seen = [game.start()], set()
    for board in boards:
        for child in game.children(board, "O").values():
            child = seen_by(child, "X")
            if board_text(child) not in seen and not game.result(child):
                seen.add(board_text(child))
                boards.append(child)
        if len(boards) > MOST_POSITIONS // 10:
            raise TimeoutError("This game has too many positions to try them all. Give `boards`.")
    return boards
