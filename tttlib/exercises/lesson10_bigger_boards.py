"""Lesson 10: k in a row on any rectangle. There are too many positions, so these are samples."""

import itertools
from collections.abc import Callable, Iterator
from math import inf
from typing import NamedTuple

from tttlib.checker.examiner import Examiner
from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson06_minimax import SEARCH_CAUSES
from tttlib.exercises.oracle_k_in_a_row import (
    DIRECTIONS,
    SHAPES,
    WIN,
    best_at,
    evaluation,
    is_over,
    marks_on_lines,
    played,
    runs,
    search,
)
from tttlib.exercises.players import MoveExercise, MoveFlaw
from tttlib.exercises.vocabulary import (
    SWAPPED,
    NumberExercise,
    as_squares,
    as_truth,
    none_for_false,
    observed,
    one_sided,
)

SAMPLED = f"positions from random games on {len(SHAPES)} kinds of board"


class Size(NamedTuple):
    rows: int
    cols: int
    k: int


class LineFlaw(Flaw):
    NOT_LINES = "returned {value}, but a line is a list of `(row, col)`, and it has to list them."
    NO_LINE = "lists `{line}`, which is not a line of this board."
    TWICE = "lists `{line}` more than once."
    LEFT_OUT = "leaves out `{line}`, which runs {direction}."
    MISJUDGED = "returned {value} here, but {args.player} {has} {args.k} in a row."


class AllLines(Exercise):
    """List every line of k squares once."""

    signature = "all_lines(rows, cols, k)"
    scope = "every board from 3x3 to 7x7, with 3 to 5 in a row"
    has_conventions = False

    def cases(self) -> Iterator[Case]:
        for rows, cols, k in itertools.product(range(3, 8), range(3, 8), range(3, 6)):
            if k <= max(rows, cols):
                yield Case("", Size(rows, cols, k), runs(rows, cols, k))

    def judge(self, trial: Trial) -> Problem | None:
        if not isinstance(trial.value, list | tuple):
            return Problem(LineFlaw.NOT_LINES)
        found = [as_squares(line) for line in trial.value]
        if None in found:
            return Problem(LineFlaw.NOT_LINES)
        for line in found:
            if line not in trial.expected:
                return Problem(LineFlaw.NO_LINE, line=line)
            if found.count(line) > 1:
                return Problem(LineFlaw.TWICE, line=line)
        for run in trial.expected:
            if run not in found:
                (row, col), (next_row, next_col), *_ = run
                direction = DIRECTIONS[next_row - row, next_col - col]
                return Problem(LineFlaw.LEFT_OUT, line=run, direction=direction)
        return None

    def diagnose(self, seen: Evidence) -> Mistake | None:
        def is_right_if_turned(trial: Trial) -> bool:
            turned = runs(trial.args.cols, trial.args.rows, trial.args.k)
            return not self.judge(Trial(trial.case._replace(expected=turned), trial.value))

        if seen.always(is_right_if_turned):
            return SWAPPED._replace(
                advice="It always lists the lines for `rows` and `cols` exchanged."
            )
        problem, size = seen.failures[0].problem, seen.failures[0].args
        if problem and problem.flaw is LineFlaw.NO_LINE:
            if any(
                not (0 <= row < size.rows and 0 <= col < size.cols)
                for row, col in problem.facts["line"]
            ):
                return Mistake("off_the_board", "Every square of a line has to be on the board.")
        if seen.all_failures(lambda t: t.args.rows != t.args.cols):
            return observed("It is right on every square board.")
        return None


class SideAndLength(NamedTuple):
    player: str
    k: int


class HasLine(Exercise):
    """Say whether the player has k in a row."""

    signature = "has_line(board, player, k)"
    scope = f"every single line, and on {SAMPLED}"
    has_conventions = False

    def cases(self) -> Iterator[Case]:
        single_lines = [
            ("".join("X" if divmod(i, cols) in run else " " for i in range(rows * cols)), cols, k)
            for rows, cols, k in SHAPES
            for run in runs(rows, cols, k)
        ]
        from_games = [(position, cols, k) for position, cols, k, _ in played(20)]
        for (position, cols, k), mark in itertools.product(single_lines + from_games, "XO"):
            has_line = mark * k in marks_on_lines(position, cols, k)
            yield Case(position, SideAndLength(mark, k), has_line, cols, k)

    def judge(self, trial: Trial) -> Problem | None:
        if as_truth(trial.value) is trial.expected:
            return None
        return Problem(LineFlaw.MISJUDGED, has="has" if trial.expected else "does not have")

    def remarks(self, seen: Evidence) -> list[str]:
        return none_for_false(seen)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        return one_sided(seen)


class Length(NamedTuple):
    k: int


class Evaluate(NumberExercise):
    """Add up the squares of O's marks on lines without an X, less the same for X."""

    signature = "evaluate(board, k)"
    scope = SAMPLED
    has_conventions = False

    def cases(self) -> Iterator[Case]:
        for position, cols, k, _ in played(20):
            yield Case(position, Length(k), evaluation(marks_on_lines(position, cols, k)), cols, k)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: t.value == -t.expected):
            return Mistake("sign_flipped", "Every sign is wrong. O's lines count up, and X's down.")
        return None


class Horizon(NamedTuple):
    moves_left: int
    is_maximizing: bool
    k: int


class LimitedSearch(NumberExercise):
    """Minimax that evaluates when no moves are left. A win scores 1000 + moves_left."""

    signature = "limited_search(board, moves_left, is_maximizing, k)"
    scope = f"{SAMPLED}, up to 3 moves deep"
    enough_failures = 1
    has_conventions = False
    causes = SEARCH_CAUSES

    def cases(self) -> Iterator[Case]:
        for moves_left in range(4):
            for position, cols, k, mark in played(20 if moves_left == 0 else 4):
                if position.count(" ") ** moves_left < 150:
                    score = search(position, cols, k, moves_left, mark)
                    yield Case(position, Horizon(moves_left, mark == "O", k), score, cols, k)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        (first,) = seen.failures
        if abs(first.expected) >= WIN and is_over(first.position, first.case.cols, first.args.k):
            advice = (
                "This game is won. That scores `1000 + moves_left` for O, and minus that for X."
            )
            return Mistake("base_case", advice)
        if first.args.moves_left == 0 or " " not in first.position:
            advice = "With no moves left, or no empty square, the score is the evaluation."
            return Mistake("base_case", advice)
        return None


class Clock(NamedTuple):
    """A `time_is_up` that counts the questions, so that no check depends on speed."""

    times_false: float

    def started(self) -> Callable[[], bool]:
        asked = itertools.count()
        return lambda: next(asked) >= self.times_false

    def __repr__(self) -> str:
        if self.times_false == 1:
            return "iter([False] + [True] * 9999).__next__"
        return f"lambda: {self.times_false == 0}"


NO_TIME, TIME_FOR_ONE_MORE, ALL_THE_TIME = Clock(0), Clock(1), Clock(inf)


class Timed(NamedTuple):
    k: int
    time_is_up: Clock


class DeepeningMove(MoveExercise):
    """Search one move deeper each time, and return the last move found when the time is up."""

    signature = "deepening_move(board, k, time_is_up)"
    scope = f"{SAMPLED} with no time, and on tricky ones with little or plenty"
    enough_failures = 1
    has_conventions = False
    steps = 60_000

    def cases(self) -> Iterator[Case]:
        for position, cols, k, mark in played(4):
            if mark == "O" and not is_over(position, cols, k):
                yield Case(position, Timed(k, NO_TIME), best_at(position, cols, k, 1), cols, k)
        for depth in (1, 2, 3):
            yield from itertools.islice(_too_deep_for(depth), 3)
        yield from itertools.islice(_shows_a_search_past_the_time(), 3)

    def attempt(self, examiner: Examiner, case: Case) -> Trial:
        board = case.board()
        args = (board, case.args.k, case.args.time_is_up.started())
        return examiner.run(case, examiner.function, args, board)

    def reason(self, trial: Trial) -> str:
        return {
            NO_TIME: "with no time to spare it has to give the best move at depth 1,",
            TIME_FOR_ONE_MORE: "`time_is_up()` is `False` only once, so it has to stop early, with",
            ALL_THE_TIME: "with all the time it wants it has to find the best result, with",
        }[trial.args.time_is_up]

    def diagnose(self, seen: Evidence) -> Mistake | None:
        (first,) = seen.failures
        if first.flaw is MoveFlaw.POOR and first.args.time_is_up == ALL_THE_TIME:
            if any(first.move in best_at(first.position, 3, 3, depth) for depth in (1, 2, 3)):
                advice = "That is the move of a shallow search, although the time is never up."
                return Mistake("cut_off", advice, is_vague=True)
        return super().diagnose(seen)


def _too_deep_for(depth: int) -> Iterator[Case]:
    """Positions in which a search of this depth throws away a win or a draw."""
    for position in oracle.player_boards_late_first():
        results = {m: (s > 0) - (s < 0) for m, s in oracle.move_scores(position).items()}
        best = [move for move in results if results[move] == max(results.values())]
        if len(best) < len(results) < 7 and not set(best) & set(best_at(position, 3, 3, depth)):
            yield Case(position, Timed(3, ALL_THE_TIME), best, 3, 3)


def _shows_a_search_past_the_time() -> Iterator[Case]:
    """Positions in which a search to the end picks none of the moves of a shallow one."""
    for case in _too_deep_for(3):
        shallow = {move for depth in (1, 2, 3) for move in best_at(case.position, 3, 3, depth)}
        if shallow.isdisjoint(case.expected):
            yield case._replace(args=Timed(3, TIME_FOR_ONE_MORE), expected=sorted(shallow))


EXERCISES = [AllLines(), HasLine(), Evaluate(), LimitedSearch(), DeepeningMove()]
