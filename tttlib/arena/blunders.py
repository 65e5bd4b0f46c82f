"""Finds the positions in which a player throws a result away."""

from collections.abc import Iterable
from functools import cache

from tttlib.ai.search import Search, sign
from tttlib.arena.referee import Referee, admit
from tttlib.drawing.progress import Progress
from tttlib.game.choice import game_of
from tttlib.game.game import AnyMove, Game, Position, key_of
from tttlib.game.notation import position_text
from tttlib.game.positions import every_turn
from tttlib.game.rules import Player
from tttlib.learner_code.faults import NOT_WRITTEN
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import name_of

Question = tuple[Position, str, list[AnyMove]]  # the side to move, and what keeps its result
SOLVING_SECONDS, MOST_POSITIONS = 20, 10_000


def find_blunders(
    player: Player | str, boards: Iterable[Position] | None = None, *, game: Game | None = None
) -> list[Position]:
    """Return the positions in which the player's move turns a win or a draw into less.

    It is asked once in each position that it can be handed (4,520 on 3x3), or in `boards`.
    """
    game, blunders, troubles = game_of(game), [], []
    with Guard(seed=0) as guard, Progress("Looking for blunders") as progress:
        referee = Referee(game, guard)
        [contestant] = admit([player], referee)
        if boards is None and type(game) is Game and game.is_classic:
            questions = _classic_questions()
        else:
            questions = referee.run(_questions, game, boards, seconds=2 * SOLVING_SECONDS)
        for done, (board, side, sound_moves) in enumerate(questions):
            progress.update(done, len(questions))
            move, _, fault = contestant.ask(referee, board, side)
            if fault:
                name = name_of(contestant.player)
                troubles.append(f"On {position_text(board)}, `{name}` {fault.account}")
                if fault.was_stopped and fault != NOT_WRITTEN:
                    raise ValueError(troubles[-1])
            if move not in sound_moves:
                blunders.append(game.as_seen_by(board, side))
    if troubles:
        print(f"No legal move in {len(troubles):,} positions. Each counts as a blunder.")
        print(troubles[0])
    return blunders


@cache
def _classic_questions() -> list[Question]:
    return _questions(Game(), None)


def _questions(game: Game, boards: Iterable[Position] | None) -> list[Question]:
    search, questions = Search(game, SOLVING_SECONDS), []
    for board in _every_position(game) if boards is None else boards:
        side = game_of(game, board).players_mark(board)
        game.require_unfinished(board, side)
        values = search.move_values(board, side)
        best = sign(max(values.values()))
        questions.append((board, side, [move for move in values if sign(values[move]) == best]))
    return questions


def _every_position(game: Game) -> list[Position]:
    """Early positions first, each as the side to move sees it."""
    boards, start = {}, game.start()
    for board, side in every_turn(game, start, game.whose_turn(start)):
        if not game.situation(board, side).result:
            handed = game.as_seen_by(board, side)
            boards[key_of(handed)] = handed
        if len(boards) > MOST_POSITIONS:
            raise TimeoutError("This game has too many positions to try them all. Give `boards`.")
    return list(boards.values())
