"""Lesson 11: three in a row loses."""

from collections.abc import Iterator
from functools import cache

from tttlib.checker.exercise import Evidence, Mistake
from tttlib.checker.trial import Case, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson06_minimax import SEARCH_CAUSES
from tttlib.exercises.players import MoveExercise
from tttlib.game.rules import Move

WORDS = {1: "wins", 0: "draws", -1: "loses"}


class MisereMove(MoveExercise):
    """Keep the best result when three in a row loses."""

    signature = "misere_move(board)"
    searches = True
    causes = SEARCH_CAUSES

    def cases(self) -> Iterator[Case]:
        for position in oracle.player_boards_late_first():
            results = outcomes(position, "O")
            best = [move for move in results if results[move] == max(results.values())]
            yield Case(position, (), best)

    def reason(self, trial: Trial) -> str:
        results = outcomes(trial.position, "O")
        chosen, best = WORDS[results[trial.move or (0, 0)]], WORDS[max(results.values())]
        return f"with best play that {chosen}, while O {best} with"

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: t.move in oracle.best_moves(t.position)):
            advice = "Each of its moves is best by the usual rules. Here, three in a row loses."
            return Mistake("usual_rules", advice)
        return super().diagnose(seen)


@cache
def outcomes(position: str, mark: str) -> dict[Move, int]:
    """What each move leads to for the side that makes it: 1 win, 0 draw, -1 loss."""
    return {
        move: {mark: -1, "draw": 0}[ending]
        if (ending := oracle.result(child))
        else -max(outcomes(child, oracle.RIVAL[mark]).values())
        for move, child in oracle.moves(position, mark).items()
    }


EXERCISES = [MisereMove()]
