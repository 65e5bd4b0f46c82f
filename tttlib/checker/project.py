"""Lesson 11: three in a row loses."""

from collections.abc import Iterator
from functools import cache

from tttlib.checker import truth
from tttlib.checker.exercise import PLAYER_POSITIONS, Case, Evidence, Exercise, Mistake, Trial
from tttlib.checker.moves import diagnose_move, free, judge_move

WORDS = {1: "wins", 0: "draws", -1: "loses"}


@cache
def outcomes(position: str, mark: str) -> dict[truth.Square, int]:
    """What each move leads to for the side that makes it: 1 win, 0 draw, -1 loss."""
    return {
        move: {mark: -1, "draw": 0}[ending]
        if (ending := truth.result(child))
        else -max(outcomes(child, truth.RIVAL[mark]).values())
        for move, child in truth.moves(position, mark).items()
    }


def _cases() -> Iterator[Case]:
    for position in sorted(truth.player_boards(), key=lambda position: position.count(" ")):
        results = outcomes(position, "O")
        yield Case(position, (), [m for m in results if results[m] == max(results.values())])


def _judge(trial: Trial) -> str | None:
    results = outcomes(trial.case.position, "O")
    if trial.move is None or trial.move not in results:
        return judge_move(trial)
    chosen, best = WORDS[results[trial.move]], WORDS[max(results.values())]
    return judge_move(trial, f"with best play that {chosen}, while O {best} with")


def _diagnose(seen: Evidence) -> Mistake | None:
    def is_best_by_the_usual_rules(trial: Trial) -> bool:
        scores = truth.move_scores(trial.case.position)
        return scores[trial.move or (0, 0)] == max(scores.values())

    if not seen.all_failures(lambda t: t.move in free(t.case)):
        return diagnose_move(seen)
    if seen.always(is_best_by_the_usual_rules):
        return Mistake("usual_rules", "It plays to get three in a row. Here, that loses.")
    return None


EXERCISES = [
    Exercise("misere_move", "board", PLAYER_POSITIONS, _cases, _judge, _diagnose, searches=True)
]
