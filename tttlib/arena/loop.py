"""Plays one game, for a tournament or for the class's league."""

import random
from collections.abc import Callable, Sequence
from statistics import median_low

from tttlib.arena.record import Record
from tttlib.arena.referee import Referee
from tttlib.game.game import AnyMove, Game, Position
from tttlib.game.rules import OTHER

LONGEST_OPENING = 4


class Forfeit(Exception):
    """A player gave no move. The message is a sentence that says why."""


def play_game(
    referee: Referee,
    x: str,
    o: str,
    ask: Callable[[str, Position, str], AnyMove],
    opening: Sequence[AnyMove] = (),
) -> Record:
    """`ask(name, board, side)` gets the real position, and returns a move or raises Forfeit."""
    game, names, moves = referee.game, {"X": x, "O": o}, list[AnyMove]()
    board, side = referee.start()
    while not (result := referee.situation(board, side).result) and len(moves) < game.longest_game:
        if len(moves) < len(opening):
            move = opening[len(moves)]
        else:
            try:
                move, _, fault = referee.judge(ask(names[side], board, side), board, side)
                if fault:
                    raise Forfeit(f"{names[side]} {fault.what}.")
            except Forfeit as forfeit:
                return Record(game, x, o, moves, OTHER[side], len(opening), str(forfeit))
        moves.append(move)
        board, side = referee.run(game.take_move, board, move, side)
    return Record(game, x, o, moves, result or "draw", len(opening))


def random_opening(referee: Referee, length: int, chance: random.Random) -> list[AnyMove]:
    """So many random first moves. Fewer, if any next one would leave a win at once."""
    board, side = referee.start()
    opening: list[AnyMove] = []
    for _ in range(min(length, referee.game.longest_game - 1)):
        moves = referee.situation(board, side).moves
        for move in chance.sample(moves, len(moves)):
            following = referee.run(referee.game.take_move, board, move, side)
            if referee.run(_is_open, referee.game, *following):
                break
        else:
            break
        opening.append(move)
        board, side = following
    return opening


def _is_open(game: Game, board: Position, side: str) -> bool:
    result, moves = game.situation(board, side)
    results = (game.situation(*game.take_move(board, move, side)).result for move in moves)
    return not result and side not in results


def usual_opening_length(referee: Referee) -> int:
    """None for Tic Tac Toe. Else a quarter of a random game at most, so that play decides it."""
    if referee.game.is_classic:
        return 0
    chance, lengths = random.Random(0), []
    for _ in range(9):
        (board, side), length = referee.start(), 0
        while length < 4 * LONGEST_OPENING and (moves := referee.situation(board, side).moves):
            board, side = referee.run(referee.game.take_move, board, chance.choice(moves), side)
            length += 1
        lengths.append(length)
    return median_low(lengths) // 4
