"""Lesson 5: finding a win, and a player that wins or blocks."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator

from tttlib.checker.convention import Habit
from tttlib.checker.exercise import Evidence, Mistake
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.line_symptoms import Line, false_line, for_the_wrong_side, missing_line
from tttlib.exercises.players import ENOUGH_MOVES, MoveExercise, MoveFlaw
from tttlib.exercises.vocabulary import NEVER_TRUE, OPEN_POSITIONS, Side, free, listing, observed
from tttlib.game.rules import Move
from tttlib.learner_code.inspection import Function, outer_variables, with_helpers
from tttlib.learner_code.source import definitions


class WinFlaw(Flaw):
    NO_WIN = "returned {value} here, but {args.player} has no win, so it is `None`."


class FindWinningMove(MoveExercise):
    """Return a square that wins at once, else None."""

    signature = "find_winning_move(board, player)"
    scope = OPEN_POSITIONS

    def cases(self) -> Iterator[Case]:
        for position in oracle.open_boards():
            for mark in "XO":
                yield Case(position, Side(mark), oracle.winning_moves(position, mark))

    def judge(self, trial: Trial) -> Problem | None:
        if not trial.expected:
            return None if trial.value is None else Problem(WinFlaw.NO_WIN)
        if trial.value is None:
            return Problem(
                MoveFlaw.POOR, reason=self.reason(trial), squares=listing(trial.expected)
            )
        return super().judge(trial)

    def reason(self, trial: Trial) -> str:
        return f"{trial.args.player} wins at"

    def habits_of(self, function: Function) -> list[tuple[Habit, ...]]:
        return []

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: t.value is None):
            return NEVER_TRUE._replace(advice="It finds no win anywhere.")
        if seen.all_failures(lambda t: not t.expected and not t.move):
            return Mistake("wrong_type", "When no square wins, the answer is `None`.")
        if mistake := super().diagnose(seen) or for_the_wrong_side(seen, _finds_the_win):
            return mistake
        if seen.always(lambda t: t.move == _first_line_of_piled_marks(t)):
            advice = "It always answers as if its trial marks stayed, until they make a line."
            return Mistake("marks_pile_up", advice)
        if seen.all_failures(lambda t: t.value is None):
            return _overlooked(seen, lambda t: t.args.player)
        invented = [
            (t, oracle.moves(t.position, t.args.player)[t.move])
            for t in seen.failures
            if t.move and t.move in free(t.position)
        ]
        mistake = false_line(invented) if len(invented) > ENOUGH_MOVES else None
        if mistake and len(mistake.marked) == 3:
            return mistake
        if seen.all_failures(lambda t: not t.expected) and seen.always(lambda t: t.move):
            return Mistake("always_moves", "When no square wins, it has to return `None`.")
        return None


class AiSmartMove(MoveExercise):
    """Win, else block, else take any empty square."""

    signature = "ai_smart_move(board)"

    def cases(self) -> Iterator[Case]:
        return (Case(position, (), smart_moves(position)) for position in oracle.player_boards())

    def reason(self, trial: Trial) -> str:
        return "O wins at" if _urgent_for(trial) == "O" else "O has to block X at"

    def habits_of(self, function: Function) -> list[tuple[Habit, ...]]:
        # Playing X and blocking before winning give the same moves. Only a name tells them apart.
        habits = super().habits_of(function)
        return (
            habits
            if _calls_itself_x(function)
            else [each for each in habits if each != (Habit.PLAYS_X,)]
        )

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if mistake := super().diagnose(seen):
            return mistake
        if seen.all_failures(lambda t: t.move in oracle.winning_moves(t.position, "X")):
            advice = (
                "Whenever it misses a win, it blocks instead. It plays O, and O's win comes first."
            )
            return Mistake("blocks_before_winning", advice)
        if not seen.all_failures(_urgent_for):
            return None
        missed, asked = (Counter(map(_urgent_for, each)) for each in (seen.failures, seen.trials))
        # Even a random move is right some of the time.
        ignored = "".join(mark for mark in "OX" if missed[mark] > asked[mark] / 3)
        counts = (
            f"It misses {missed['O']:,} of {asked['O']:,} wins, "
            f"and {missed['X']:,} of {asked['X']:,} blocks."
        )
        name = {"X": "never_blocks", "O": "never_wins", "OX": "ignores_threats"}.get(ignored)
        if name and len(ignored) == len(missed):
            return _overlooked(seen, _urgent_for) or Mistake(name, counts, is_vague=True)
        return _overlooked(seen, _urgent_for)


def smart_moves(position: str) -> list[Move]:
    return (
        oracle.winning_moves(position, "O") or oracle.winning_moves(position, "X") or free(position)
    )


def _urgent_for(trial: Trial) -> str:
    return next((mark for mark in "OX" if oracle.winning_moves(trial.position, mark)), "")


def _overlooked(seen: Evidence, mark_of: Callable[[Trial], str]) -> Mistake | None:
    """For failures that all overlook a square at which `mark_of(trial)` would win."""
    needed = {trial.expected[0] for trial in seen.failures if len(trial.expected) == 1}
    if len(needed) == 1 and seen.all_failures(lambda t: needed <= set(t.expected)):
        return observed(f"It goes wrong only when {needed.pop()} is a right square.")
    lines = [_lines_completed(trial.position, mark_of(trial)) for trial in seen.failures]
    missed = {each[0] for each in lines if len(each) == 1}
    if len(missed) < 6 and all(missed & set(each) for each in lines):
        return missing_line(missed)
    return None


def _lines_completed(position: str, mark: str) -> list[Line]:
    children = oracle.moves(position, mark).values()
    return [line for child in children for line in oracle.lines_of(child, mark)]


def _finds_the_win(trial: Trial, marks: str) -> bool:
    wins = [move for mark in marks for move in oracle.winning_moves(trial.position, mark)]
    return trial.move in wins if wins else trial.value is None


def _first_line_of_piled_marks(trial: Trial) -> Move | None:
    position, mark = trial.position, trial.args.player
    for square in free(trial.position):
        position = oracle.moves(position, mark)[square]
        if oracle.result(position) == mark:
            return square
    return None


def _calls_itself_x(function: Function) -> bool:
    """True if a variable such as `computer` is given the mark X."""
    sources = [each.statement for each in definitions(function)]
    text = "\n".join(map(ast.unparse, sources))
    for each in with_helpers(function):
        text += "".join(
            f"\n{name} = {value!r}"
            for name, value in outer_variables(each).items()
            if isinstance(value, str)
        )
    own_name = r"\b(comp[a-z]*|cpu|ai|bot|me|my|machine)(_\w+)?"
    return bool(re.search(rf"(?i){own_name}(, \w+)? ?= ?\(?'X'", text))


EXERCISES = [FindWinningMove(), AiSmartMove()]
