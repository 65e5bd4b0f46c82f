"""Lesson 3: who has won, and whether the game is over."""

from collections.abc import Iterator
from typing import Any

from tttlib.checker.convention import Convention, Habit
from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.line_symptoms import (
    false_line,
    for_the_wrong_side,
    missed_lines,
    owned,
    winning_lines,
)
from tttlib.exercises.oracle import lines_of
from tttlib.exercises.vocabulary import (
    EVERY_POSITION,
    NEVER_TRUE,
    Side,
    as_truth,
    none_for_false,
    observed,
    one_sided,
)
from tttlib.learner_code.inspection import Function

BLANK_LINE = "Three empty squares are equal to each other too, but they are no win."
DRAW_BEFORE_WIN = Mistake(
    "draw_before_win",
    "It goes wrong only when the last square wins the game. A full board is a draw only if "
    "nobody has a line.",
)


class ResultFlaw(Flaw):
    WRONG_CLAIM = "returned {value} here, but {truth}."
    WRONG_ANSWER = "returned {value} here, but {truth}, so the answer is `{right}`."


class CheckWinner(Exercise):
    """Say whether the player has three in a row."""

    signature = "check_winner(board, player)"
    scope = EVERY_POSITION

    def cases(self) -> Iterator[Case]:
        for position in oracle.boards():
            for mark in "XO":
                yield Case(position, Side(mark), oracle.result(position) == mark)

    def judge(self, trial: Trial) -> Problem | None:
        if as_truth(trial.value) is trial.expected:
            return None
        truth = f"{trial.args.player} {'has' if trial.expected else 'does not have'} three in a row"
        if isinstance(trial.value, bool):
            return Problem(ResultFlaw.WRONG_CLAIM, truth=truth)
        return Problem(ResultFlaw.WRONG_ANSWER, truth=truth, right=trial.expected)

    def remarks(self, seen: Evidence) -> list[str]:
        return none_for_false(seen)

    def habits_of(self, function: Function) -> list[tuple[Habit, ...]]:
        return [(Habit.SAYS_WHO,)]

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: as_truth(t.value) is False):
            return NEVER_TRUE._replace(advice="It finds no win anywhere.")
        if mistake := one_sided(seen) or for_the_wrong_side(seen, _says_won):
            return mistake
        invented = [trial for trial in seen.failures if trial.value]
        if not invented:
            missed = missed_lines(seen, lambda t: lines_of(t.position, t.args.player))
            return missed or _hidden_by_a_blank_line(seen)
        if seen.always(lambda t: t.value or not lines_of(t.position, " ")) and all(
            lines_of(t.position, " ") or oracle.result(t.position) for t in invented
        ):
            advice = f"It says `True` whenever a line is empty. {BLANK_LINE}"
            return Mistake("blank_line", advice, invented[0])
        if mistake := false_line([(trial, trial.position) for trial in invented]):
            holding = [
                t for t in seen.trials if set(mistake.marked) <= owned(t.position, t.args.player)
            ]
            if all(trial.value for trial in holding):
                return mistake
        if len(invented) > 100 and len(owned(invented[0].position, invented[0].args.player)) < 3:
            advice = "It says `True` for a player who does not even have three marks."
            return Mistake("too_few_marks", advice, invented[0], is_vague=True)
        return None


class IsFull(Exercise):
    """Say whether no square is empty."""

    signature = "is_full(board)"
    scope = EVERY_POSITION

    def cases(self) -> Iterator[Case]:
        return (Case(position, (), " " not in position) for position in oracle.boards())

    def judge(self, trial: Trial) -> Problem | None:
        if as_truth(trial.value) is trial.expected:
            return None
        truth = "no square is empty" if trial.expected else "there is still a square that is empty"
        return Problem(ResultFlaw.WRONG_ANSWER, truth=truth, right=trial.expected)

    def remarks(self, seen: Evidence) -> list[str]:
        return none_for_false(seen)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        parts = {
            "first square": slice(1),
            "top row": slice(3),
            "last row": slice(6, 9),
            "last square": slice(8, 9),
        }
        for name, part in parts.items():
            if all(as_truth(t.value) is (" " not in t.position[part]) for t in seen.trials):
                return observed(f"Its answer depends on the {name} alone.")
        return one_sided(seen)


class GameResult(Exercise):
    """Return "X", "O", "draw", or None while the game goes on."""

    signature = "game_result(board)"
    scope = EVERY_POSITION

    def cases(self) -> Iterator[Case]:
        return (Case(position, (), oracle.result(position)) for position in oracle.boards())

    def judge(self, trial: Trial) -> Problem | None:
        result = trial.expected
        if isinstance(trial.value, str | None) and trial.value == result:
            return None
        if result is None:
            return Problem(ResultFlaw.WRONG_ANSWER, truth="the game is not over", right=None)
        truth = "it is a draw" if result == "draw" else f"{result} has won"
        return Problem(ResultFlaw.WRONG_ANSWER, truth=truth, right=f'"{result}"')

    def translate(self, value: Any, convention: Convention) -> Any:
        return convention.mark(value)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.all_failures(lambda t: t.value == "None" and t.expected is None):
            advice = (
                'That is a text. The value `None` is written without quotes, and is not `"None"`.'
            )
            return Mistake("wrong_type", advice)
        if seen.all_failures(lambda t: t.value == " " and lines_of(t.position, " ")):
            return Mistake("blank_line", f"It goes wrong only when a line is empty. {BLANK_LINE}")
        if odd := next((t for t in seen.failures if t.value not in ("X", "O", "draw", None)), None):
            advice = 'The only answers are `"X"`, `"O"`, `"draw"` and `None`, written just so.'
            return Mistake("wrong_type", advice, odd)
        if seen.all_failures(lambda t: t.value == "draw" and " " not in t.position):
            return DRAW_BEFORE_WIN
        if seen.all_failures(lambda t: t.value == "draw" and t.expected is None):
            return Mistake("early_draw", "A board without a winner is a draw only once it is full.")
        if seen.all_failures(lambda t: t.value is None and t.expected == "draw"):
            return Mistake("no_draw_case", "It is wrong only on full boards that nobody has won.")
        for mark in "XO":
            if seen.failures == [trial for trial in seen.trials if trial.expected == mark]:
                return Mistake("one_mark_only", f"It misses every win of {mark}, and nothing else.")
        return missed_lines(seen, winning_lines) or _hidden_by_a_blank_line(seen)


def _says_won(trial: Trial, marks: str) -> bool:
    return bool(trial.value) == any(lines_of(trial.position, mark) for mark in marks)


def _hidden_by_a_blank_line(seen: Evidence) -> Mistake | None:
    if seen.all_failures(lambda t: lines_of(t.position, " ") and winning_lines(t)):
        advice = f"It misses a win only when another line is empty. {BLANK_LINE}"
        return Mistake("blank_line", advice)
    return None


EXERCISES = [CheckWinner(), IsFull(), GameResult()]
