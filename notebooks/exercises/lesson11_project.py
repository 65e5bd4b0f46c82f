"""Lesson 11: three in a row loses."""

from dataclasses import replace
from functools import cache

from tttlib import Board, Move
from tttlib.judging import Like, Trial, exercise

from . import oracle
from .judges import one_move
from .lesson06_minimax import best_move
from .oracle import position_in

WORDS = {1: "wins", 0: "draws", -1: "loses"}


@cache
def outcomes(position: str, mark: str) -> dict[Move, int]:
    """What each move leads to for the side that makes it: 1 win, 0 draw, -1 loss."""

    def outcome(child: str) -> int:
        if ending := oracle.result(child):
            return 0 if ending == "draw" else -1
        return -max(outcomes(child, oracle.RIVAL[mark]).values())

    return {move: outcome(child) for move, child in oracle.moves(position, mark).items()}


def _why(trial: Trial) -> str:
    results = outcomes(position_in(trial), "O")
    chosen, best = WORDS[results[tuple(trial.value)]], WORDS[max(results.values())]
    return f"with best play that {chosen}, while O {best} with"


def _worst_move(board: Board) -> list[Move]:
    scores = oracle.move_scores(oracle.text(board))
    return oracle.highest({move: -score for move, score in scores.items()})


@exercise(
    replace(one_move(_why), seeks_the_best=True),
    cases=oracle.o_to_move_late_first,
    scope="all 4,520 positions of the 3x3 board in which it can be asked to move",
    searches=True,
    borrows=["solve", "opponent"],
    wrong=[
        Like("usual_rules", "It plays by the usual rules. Here, a line loses.", best_move),
        Like("usual_rules", "It takes the worst move by the usual rules.", _worst_move),
    ],
)
def misere_move(board: Board) -> list[Move]:
    return oracle.highest(outcomes(oracle.text(board), "O"))
