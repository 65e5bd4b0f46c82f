"""What the exercises that return a move have in common."""

from tttlib.arena.referee import move_problem
from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson01_board import SWAPPED
from tttlib.exercises.vocabulary import PLAYER_POSITIONS, expected_squares, free, listing
from tttlib.game.rules import Move

# A square with one chance in a hundred is missed in this many draws once in 10**13 checks.
DRAWS = 3000
ZERO_FALSY = Mistake(
    "zero_falsy",
    "It goes wrong only when the right square has a 0 in it. Python counts 0 as false, so "
    '`if square:` or `if row:` takes it for "nothing". Test with `is not None`.',
)


class MoveFlaw(Flaw):
    ILLEGAL = "returned {value} here, but {reason}."
    POOR = "returned {value} here, but {reason} {squares}."
    NEVER_PICKED = "was asked {draws:,} times here, and never picked {squares}."


class MoveExercise(Exercise):
    """The answer is any one of the squares that the case expects."""

    scope = PLAYER_POSITIONS

    def judge(self, trial: Trial) -> Problem | None:
        if trial.move in trial.expected:
            return None
        if reason := move_problem(trial.case.board(), trial.value):
            return Problem(MoveFlaw.ILLEGAL, reason=reason)
        return Problem(MoveFlaw.POOR, reason=self.reason(trial), squares=listing(trial.expected))

    def reason(self, trial: Trial) -> str:
        """Why a legal move is wrong. The right squares follow it in the sentence."""
        return "the move to make is"

    def is_decisive(self, trial: Trial) -> bool:
        # It takes all positions to tell whether a poor move lets the player be beaten.
        return trial.flaw is not MoveFlaw.POOR

    def squares_to_mark(self, case: Case) -> list[Move]:
        return [] if case.k else expected_squares(case)


def draw_until_all_come_up(examiner: Examiner, case: Case) -> Trial:
    """Ask a random player again and again. If a square never comes, the value is those that did."""
    picked = set()
    for _ in range(DRAWS):
        trial = examiner.call(case)
        picked.add(trial.move)
        if trial.problem or len(picked) == len(case.expected):
            return trial
    never = listing(square for square in case.expected if square not in picked)
    return Trial(case, picked, problem=Problem(MoveFlaw.NEVER_PICKED, draws=DRAWS, squares=never))


def diagnose_move(seen: Evidence) -> Mistake | None:
    """The mistakes that any function that returns a square can make."""
    answers = [trial for trial in seen.trials if trial.value is not None]
    if odd := next((t for t in seen.failures if t.value is not None and not t.move), None):
        return Mistake(
            "wrong_type",
            "A move is one row and one column, as in `return row, col`: not a score, a square's "
            "number or a list of moves. Where there may be no move, that is `None`.",
            odd,
        )
    moves = [(trial.move, trial.case) for trial in answers if trial.move]
    if not any(trial.move for trial in seen.failures):
        return None
    if all((col, row) in case.expected for (row, col), case in moves):
        return SWAPPED
    if all((row - 1, col - 1) in case.expected for (row, col), case in moves):
        return Mistake("off_by_one", "It counts rows and columns from 1. They start at 0.")
    for trial in seen.failures:
        if trial.move in oracle.SQUARES and trial.move not in free(trial.position):
            advice = "It considers squares that already hold a mark. Only empty squares are moves."
            return Mistake("taken_square", advice, trial)
    return None
