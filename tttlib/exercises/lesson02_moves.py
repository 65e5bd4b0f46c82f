"""Lesson 2: which moves are legal, and making one."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.trial import Case, Flaw, Problem, Trial
from tttlib.exercises import oracle
from tttlib.exercises.lesson01_board import SWAPPED
from tttlib.exercises.vocabulary import EVERY_POSITION, Square, as_truth, none_for_false
from tttlib.game.rules import Move

OFF_THE_BOARD = [(-1, 0), (0, -1), (3, 0), (0, 3)]


class Placing(NamedTuple):
    row: int
    col: int
    player: str


class RuleFlaw(Flaw):
    MISJUDGED = "returned {value} here, but that square is {state}, so the answer is `{expected}`."
    OVERWROTE = "changed the board here, but that square is taken, so nothing may change."
    NOT_PLACED = (
        "left the board as it was here, but should put {args.player} on ({args.row}, {args.col})."
    )
    MISPLACED = (
        "should put {args.player} on ({args.row}, {args.col}) here, and change nothing else."
    )


class IsValidMove(Exercise):
    """Say whether a square is empty."""

    signature = "is_valid_move(board, row, col)"
    scope = f"every square of {EVERY_POSITION}"
    enough_failures = 2000

    def cases(self) -> Iterator[Case]:
        squares = [Square(*square) for square in oracle.SQUARES]
        for position in oracle.boards():
            for square, held in zip(squares, position, strict=True):
                yield Case(position, square, held == " ")

    def judge(self, trial: Trial) -> Problem | None:
        if as_truth(trial.value) is trial.expected:
            return None
        return Problem(RuleFlaw.MISJUDGED, state="empty" if trial.expected else "taken")

    def squares_to_mark(self, case: Case) -> list[Move]:
        return [(case.args.row, case.args.col)]

    def remarks(self, seen: Evidence) -> list[str]:
        for row, col in OFF_THE_BOARD:
            args = seen.trials[0].args._replace(row=row, col=col)
            trial = seen.examiner.call(Case(oracle.START, args, False))
            if trial.problem:
                does = trial.fault.what if trial.fault else "does not reject it"
                remark = (
                    f"Given {row, col}, which is off the board, it {does}. That passes, but returning "
                    "`False` is safer. Remember that Python reads index -1 as the last one."
                )
                return [remark, *none_for_false(seen)]
        return none_for_false(seen)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        return _diagnose_validity(seen)


class MakeMove(IsValidMove):
    """Place the mark and return True, or change nothing and return False."""

    signature = "make_move(board, row, col, player)"

    def cases(self) -> Iterator[Case]:
        placings = {mark: [Placing(*square, mark) for square in oracle.SQUARES] for mark in "XO"}
        for position, mark in oracle.turns():
            for placing, held in zip(placings[mark], position, strict=True):
                yield Case(position, placing, held == " ")

    def judge(self, trial: Trial) -> Problem | None:
        return Problem(RuleFlaw.NOT_PLACED) if trial.expected else super().judge(trial)

    def judge_changed_board(self, trial: Trial) -> Problem | None:
        if not trial.expected:
            return Problem(RuleFlaw.OVERWROTE)
        if not _lands(trial, *trial.args):
            return Problem(RuleFlaw.MISPLACED)
        return super().judge(trial)

    def code_to_try(self, name: str, case: Case) -> str:
        return self.code_to_see_the_board(name, case)

    def diagnose(self, seen: Evidence) -> Mistake | None:
        def lands(trial: Trial, *move: Any) -> bool:
            row, col, mark = move
            board = trial.case.board()
            board[row][col] = mark
            return bool(trial.changed_board == board)

        changes = [trial for trial in seen.failures if trial.changed_board is not None]
        if seen.always(lambda t: t.changed_board is None):
            if not any(trial.value for trial in seen.trials):
                return _diagnose_validity(seen)
            return Mistake(
                "mark_not_placed",
                "The board that it is given never changes. `==` compares and `=` assigns; and a mark "
                "put in a copy of the board, or in a variable, is not on the board.",
            )
        if seen.all_failures(lambda t: not t.expected) and changes:
            return Mistake(
                "overwrites_square",
                "It writes over marks that are already there. Test the square before you place the "
                "mark, and make sure that the test is really called, with brackets and arguments.",
            )
        if changes and all(lands(t, t.args[1], t.args[0], t.args[2]) for t in changes):
            return SWAPPED
        if changes and all(lands(t, *t.args[:2], oracle.RIVAL[t.args[2]]) for t in changes):
            return Mistake(
                "ignores_player", "It places the wrong mark. Use the `player` it is given."
            )
        if seen.all_failures(lambda t: t.expected and t.value is None and lands(t, *t.args)):
            return Mistake("no_return", "The mark is placed, but then it has to `return True`.")
        if seen.all_failures(lambda t: not t.expected and t.value is True):
            return Mistake("always_true", "It reports `True` even when it has made no move.")
        return _diagnose_range(seen)


def _lands(trial: Trial, row: int, col: int, mark: str) -> bool:
    board = trial.case.board()
    board[row][col] = mark
    return bool(trial.changed_board == board)


def _held(case: Case, transposed: bool = False) -> str:
    row, col = case.args[1::-1] if transposed else case.args[:2]
    return case.position[int(3 * row + col)]


def _diagnose_validity(seen: Evidence) -> Mistake | None:
    if seen.always(lambda t: as_truth(t.value) is False):
        return Mistake(
            "never_true",
            'It rejects every square. An empty square holds `" "`, with one space between '
            "the quotes. Check that, and any test of the range.",
        )
    if seen.always(lambda t: as_truth(t.value)):
        return Mistake(
            "always_true",
            'It accepts every square, taken or not. A test such as `a != "X" or a != "O"` is '
            "always true, and a test of the range alone never looks at the square.",
        )
    if seen.always(lambda t: as_truth(t.value) is (not t.expected)):
        return Mistake("inverted", "Every answer is the opposite of the right one.")
    if seen.always(lambda t: as_truth(t.value) is (_held(t.case, transposed=True) == " ")):
        return SWAPPED
    for mark in "XO":
        if all(as_truth(t.value) is (_held(t.case) != mark) for t in seen.trials):
            return Mistake(
                "one_mark_only",
                f"It rejects squares that hold {mark}, but not those of the other player.",
            )
    return _diagnose_range(seen)


def _diagnose_range(seen: Evidence) -> Mistake | None:
    for edge in (0, 2):
        if all(t.expected and not t.value and edge in t.args[:2] for t in seen.failures):
            return Mistake(
                "off_by_one",
                f"Every square that it wrongly rejects has a row or column of {edge}. Rows and "
                "columns run from 0 to 2, both included. Compare `<` with `<=`, and remember "
                "that `if row:` is false for 0.",
            )
    return None


EXERCISES = [IsValidMove(), MakeMove()]
