"""Lesson 11: three in a row loses."""

from functools import cache

from tttlib.checker.exercise import Like, exercise
from tttlib.checker.trial import Trial
from tttlib.exercises import oracle
from tttlib.exercises.kinds import SEARCH_CAUSES, OneMove
from tttlib.exercises.lesson06_minimax import best_move
from tttlib.game.rules import Board, Move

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
    results = outcomes(trial.position, "O")
    chosen, best = WORDS[results[trial.move or (0, 0)]], WORDS[max(results.values())]
    return f"with best play that {chosen}, while O {best} with"


def _worst_move(board: Board) -> list[Move]:
    scores = oracle.move_scores(oracle.text(board))
    return oracle.highest({move: -score for move, score in scores.items()})


@exercise(
    OneMove,
    cases=oracle.o_to_move_late_first,
    scope="all 4,520 positions of the 3x3 board in which it can be asked to move",
    searches=True,
    causes=SEARCH_CAUSES,
    reason=_why,
    borrows=["solve", "level_move"],
    wrong=[
        Like("usual_rules", "It plays by the usual rules. Here, a line loses.", best_move),
        Like("usual_rules", "It takes the worst move by the usual rules.", _worst_move),
    ],
)
def misere_move(board: Board) -> list[Move]:
    return oracle.highest(outcomes(oracle.text(board), "O"))
