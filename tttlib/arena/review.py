"""Finds the move that lost, going backwards over the loser's turns.

If a turn is lost, so was the move before it. The first turn that is not lost has the mistake.
"""

import time
from typing import NamedTuple

from tttlib.ai.solver import solve
from tttlib.ai.thinking import best_looking
from tttlib.arena.record import Record
from tttlib.game.game import AnyMove
from tttlib.game.notation import position_code
from tttlib.game.rules import OTHER

PROOF_SECONDS, MOST_SECONDS = 3, 4.7
GUESSES, GUESS_SECONDS = 4, 0.25


class Review(NamedTuple):
    words: list[str]
    turn: int | None = None  # how many moves lead to the position in question
    code: str = ""  # makes the board that the loser was handed there
    better: AnyMove = None
    is_proved: bool = False


def review(record: Record) -> Review:
    if record.result == "draw":
        return Review([])
    deadline = time.monotonic() + PROOF_SECONDS
    game, positions, loser = record.game, record.positions(), OTHER[record.result]
    end = len(record.moves)

    def code(turn: int) -> str:
        return position_code(game.as_seen_by(positions[turn][0], loser))

    if game.situation(*positions[end]).result != record.result:  # a forfeit
        return Review([], end, code(end)) if positions[end][1] == loser else Review([])
    turns = [turn for turn in range(record.opening, end) if positions[turn][1] == loser]
    while turns:
        turn, seconds = turns[-1], max(0, deadline - time.monotonic())
        try:
            result, better = solve(positions[turn][0], player=loser, seconds=seconds, game=game)
        except TimeoutError:
            break
        if result != "loss":
            words = (
                f"Proved: move {turn + 1} lost the game. After it, {record.result} could force a "
                f"win. With `{better!r}` instead, {loser} could have forced a {result}."
            )
            return Review([words], turn, code(turn), better, is_proved=True)
        turns.pop()
    else:
        since = "after the random opening" if record.opening else "from the start"
        words = f"Proved: {record.result} could force a win {since}, and never let it slip."
        return Review([f"{words} No move of {loser} is to blame."], is_proved=True)
    known = f"The search proved only that {record.result} could force a win after move {turn + 1}."
    for turn in reversed(turns[-GUESSES:]):
        best = best_looking(game.as_seen_by(positions[turn][0], loser), game, GUESS_SECONDS)
        if record.moves[turn] not in best:
            guess = (
                f"An estimate: at move {turn + 1}, `{best[0]!r}` looks better. "
                "But often such a game was lost earlier, and then that loses too."
            )
            return Review([guess, known], turn, code(turn), best[0])
    return Review(["A short search found no better move.", known], turns[-1], code(turns[-1]))
