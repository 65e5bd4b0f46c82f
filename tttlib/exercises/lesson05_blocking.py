"""Lesson 5: finding a win, and a player that wins or blocks."""

from collections.abc import Iterator

from tttlib.checker.exercise import Evidence, Mistake
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson03_winner import (
    IGNORES_PLAYER,
    Line,
    early_return,
    last_only,
    missing_lines,
    mistyped_line,
)
from tttlib.exercises.players import ZERO_FALSY, MoveExercise, MoveFlaw, diagnose_move
from tttlib.exercises.vocabulary import OPEN_POSITIONS, Side, free, listing
from tttlib.game.rules import Move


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

    def diagnose(self, seen: Evidence) -> Mistake | None:
        def wins_for(trial: Trial, marks: str) -> bool:
            wins = [move for mark in marks for move in oracle.winning_moves(trial.position, mark)]
            return trial.move in wins if wins else trial.value is None

        def piled_up(trial: Trial) -> Move | None:
            position, mark = trial.position, trial.args.player
            for square in free(trial.position):
                position = oracle.moves(position, mark)[square]
                if oracle.result(position) == mark:
                    return square
            return None

        if mistake := diagnose_move(seen):
            return mistake
        if any(all(wins_for(t, marks) for t in seen.trials) for marks in ("X", "O", "XO")):
            return IGNORES_PLAYER
        if seen.always(lambda t: wins_for(t, oracle.RIVAL[t.args.player])):
            return IGNORES_PLAYER
        if seen.always(lambda t: t.move == piled_up(t)):
            return Mistake(
                "marks_pile_up",
                "The trial marks pile up until they make a line. Take each one back before you try "
                "the next square, or make a fresh copy of the board for each.",
            )
        if seen.all_failures(lambda t: t.value is None):
            marks = [trial.args.player for trial in seen.failures]
            if len(set(marks)) == 1:
                return IGNORES_PLAYER
            return _diagnose_overlooked(seen, marks)
        invented = [t for t in seen.failures if t.move in free(t.position)]
        after = [oracle.moves(t.position, t.args.player)[t.move or (0, 0)] for t in invented]
        if (
            len(invented) > 20
            and (mistake := mistyped_line(invented, after))
            and len(mistake.marked) == 3
        ):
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

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if mistake := diagnose_move(seen):
            return mistake
        if seen.all_failures(lambda t: t.move in oracle.winning_moves(t.position, "X")):
            return Mistake(
                "blocks_before_winning",
                "Whenever it misses a win, it blocks instead. A win ends the game, so look at every "
                "square for O's win before you look at any for X's.",
            )
        marks = [_urgent_for(trial) for trial in seen.failures]
        if "" in marks:
            return None
        if mistake := _diagnose_overlooked(seen, marks):
            return mistake
        # Even a random move is right some of the time.
        ignored = [
            m for m in "OX" if marks.count(m) > sum(_urgent_for(t) == m for t in seen.trials) / 4
        ]
        if ignored == ["X"] and "O" not in marks:
            advice = "It takes its wins, but does not block. Does the second step ask about X?"
            return Mistake("never_blocks", advice)
        if ignored == ["O"] and "X" not in marks:
            advice = "It blocks, but does not look for a win of its own. It plays O."
            return Mistake("never_wins", advice)
        if len(ignored) == 2:
            advice = (
                "It neither wins nor blocks on purpose. When a step finds a square, `return` it."
            )
            return Mistake("ignores_threats", advice)
        return None


def smart_moves(position: str) -> list[Move]:
    return (
        oracle.winning_moves(position, "O") or oracle.winning_moves(position, "X") or free(position)
    )


def _urgent_for(trial: Trial) -> str:
    return next((mark for mark in "OX" if oracle.winning_moves(trial.position, mark)), "")


def _lines_completed(trial: Trial, mark: str) -> list[Line]:
    children = oracle.moves(trial.position, mark).values()
    return [line for child in children for line in oracle.lines_of(child, mark)]


def _diagnose_overlooked(seen: Evidence, marks: list[str]) -> Mistake | None:
    """For failures that all overlook a winning square. `marks` says whose, for each failure."""
    needed = {t.expected[0] for t in seen.failures if len(t.expected) == 1}
    if seen.all_failures(lambda t: (0, 0) in t.expected):
        return ZERO_FALSY
    for has_zero in (lambda s: s[0] == 0, lambda s: s[1] == 0, lambda s: 0 in s):
        if needed == set(filter(has_zero, oracle.SQUARES)):
            return ZERO_FALSY
    lines = [_lines_completed(t, mark) for t, mark in zip(seen.failures, marks, strict=True)]
    missed = {each[0] for each in lines if len(each) == 1}
    if len(missed) < 6 and all(missed & set(each) for each in lines):
        return missing_lines(missed)
    for axis, name in enumerate(["row", "column"]):
        if {square[axis] for square in needed} == {1, 2}:
            return early_return(f"the first {name}")
        if {square[axis] for square in needed} == {0, 1}:
            return last_only(f"the last {name}")
    if len(needed) > 6:
        if seen.all_failures(lambda t: free(t.position)[0] not in t.expected):
            return early_return("the first empty square")
        if seen.all_failures(lambda t: free(t.position)[-1] not in t.expected):
            return last_only("the last empty square")
    if needed and all(2 in square for square in needed):
        return Mistake("off_by_one", "It never finds a win in the last row or column.")
    return None


EXERCISES = [FindWinningMove(), AiSmartMove()]
