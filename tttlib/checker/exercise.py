"""An exercise is its right answer, its cases, and the wrong programs that it knows."""

import contextlib
import inspect
from collections import namedtuple
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Any

from tttlib.checker.edit import Slip
from tttlib.checker.trial import CHANGED_BOARD, FAULT, Case, Mistake, Problem, Trial, shared_board
from tttlib.game.notation import board_code
from tttlib.game.rules import Move
from tttlib.learner_code.clock import WorkClock
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function

WRONG_ANSWER = "returned {value} here, but the right answer is `{right}`."
PLAIN = {bool, int, str, tuple, type(None)}
Cases = Callable[[], Iterable[Sequence[Any]]]
Advice = Callable[["Evidence"], Mistake | None]


class Objection(BaseException):
    """Raised inside the learner's call by a player or the like that `observe` has handed in."""

    def __init__(self, flaw: str, mistake: Mistake | None = None, **facts: Any) -> None:
        self.problem = Problem(flaw, mistake, **facts)


class Exercise:
    """One whose answer has to equal the right one. A subclass is another kind of answer.

    `cases()` gives the arguments of each call, the simplest first: the first that fails is the
    one that the learner sees. A 3x3 board may be given as nine characters. With `observe`,
    a case may also be a Case that has other arguments than the function.
    """

    scope = ""  # follows "It is right on". By default it is the docstring of `cases`
    borrows: Sequence[str] = ()  # tttlib's answers to it, besides the one of its own name
    may_borrow_some = False  # then it is enough that some answers are its own
    returns = True
    works_on = ""  # the parameter whose value it has to change
    keeps_the_board = True
    searches = False  # then its cases come late positions first, and get more time
    is_scripted = False  # then it is handed players or buttons, which cannot be written as code
    is_timed = False  # then its lines are counted already, so no edit is tried
    points = 1  # by default, in grading
    samples_chance = False  # then one attempt is many calls
    enough_failures = 100_000
    steps = 3000  # lines that a right answer may run in one call, while edits are sieved
    causes: dict[Slip, Mistake] = {}  # what a working edit of each kind shows in this exercise
    usual: Sequence[Advice] = ()  # for every exercise of this kind
    # Where the answer is more than a returned value, `observe(function, *args)` makes the call.
    # It gives the answer, or a Problem that it has seen.
    observe: Any = None

    def __init__(
        self, right: Function, cases: Cases, wrong: Sequence[Advice] = (), **settings: Any
    ) -> None:
        if unknown := settings.keys() - {"name", *dir(self)}:
            raise ValueError(f"An exercise has no setting called {min(unknown)}.")
        self.right, self.cases, self.wrong = right, cases, wrong
        self.name, self.scope = right.__name__, self.scope or cases.__doc__ or "all its cases"
        self.parameters = list(inspect.signature(right).parameters)
        vars(self).update(settings)

    @cached_property
    def all_cases(self) -> list[Case]:
        has_board = self.parameters[:1] == ["board"]
        named: Any = namedtuple("Arguments", self.parameters[has_board:])  # type: ignore[misc]
        cases = []
        for case in self.cases():
            if not isinstance(case, Case):
                position, cols = case[0] if has_board else "", 3
                if not isinstance(position, str):
                    position, cols = "".join(map("".join, position)), len(position[0])
                case = Case(position, named._make(case[has_board:]), None, cols)
            position, args, _, cols = case
            cases.append(Case(position, args, self.answer_of(self.right, case), cols))
        return cases

    def answer_of(self, program: Function, case: Case) -> Any:
        """What one of our own programs, right or wrong, makes of a case."""
        args = case.arguments()
        return self.observed(program, *args) if self.observe else program(*args)

    def observed(self, function: Function, *args: Any) -> Any:
        try:
            return self.observe(function, *args)
        except Objection as objection:
            return objection.problem

    def as_answer(self, program: Function) -> Function:
        """One of our programs as a learner would write it."""
        return program

    def setting(self) -> contextlib.AbstractContextManager[object]:
        """What has to be in place during the whole check."""
        return contextlib.nullcontext()

    def attempt(self, examiner: "Examiner", case: Case) -> Trial:
        """Try one case. If that takes several calls, it ends at the first with a problem."""
        return examiner.call(case)

    def is_right(self, trial: Trial, expected: Any) -> bool:
        return type(trial.value) is type(expected) and trial.value == expected

    def problem(self, trial: Trial) -> Problem:
        """What is wrong with an answer that is not right."""
        return Problem(WRONG_ANSWER, right=repr(trial.expected))

    def judge_method(self, examiner: "Examiner") -> Mistake | None:
        """Once all answers are right: is it the kind of function that was asked for?"""
        return None

    def is_decisive(self, trial: Trial) -> bool:
        """False for a failure whose harm shows only once all cases have been tried."""
        return True

    def remarks(self, seen: "Evidence") -> list[str]:
        """On a function that passes."""
        return []

    def diagnose(self, seen: "Evidence") -> Mistake | None:
        first = seen.failures[0].problem
        return seen.first_of([*self.wrong, *self.usual]) or (first.mistake if first else None)

    def diagnose_state(self, earlier: list[Case], case: Case) -> Mistake | None:
        """For a case that goes wrong only after these earlier ones."""
        return None

    def illustrate(self, seen: "Evidence", mistake: Mistake) -> Mistake:
        """Pick the trial that teaches most, and add the scores of its moves, or the like."""
        return mistake

    def squares_to_mark(self, case: Case) -> list[Move]:
        return [(case.args.row, case.args.col)] if "row" in self.parameters else []

    def success_text(self, name: str) -> str:
        return f"`{name}` is right on {self.scope}."

    def call_text(self, name: str, case: Case, board: str = "board") -> str:
        """An argument that is too long for a sentence goes by its parameter's name."""
        texts = [repr(arg).replace("'", '"') for arg in case.args]
        names = self.parameters[bool(case.position) :]
        args = [
            each if len(text) > 40 or each == self.works_on else text
            for each, text in zip(names, texts, strict=False)
        ]
        args = [board, *args] if case.position else args
        return f"{name}({', '.join(self.parameters if self.is_scripted else args)})"

    def code_to_try(self, name: str, case: Case, shown: str = "") -> str:
        """The call as a learner can paste it. `shown` is a parameter to look at afterwards."""
        shown = shown or self.works_on
        given = zip(self.parameters[bool(case.position) :], map(repr, case.args), strict=False)
        lines = [f"{each} = {code}" for each, code in given if len(code) > 40 or each == shown]
        board = board_code(case.board())
        if shown == "board":
            return "\n".join([*lines, f"board = {board}", f"{self.call_text(name, case)}, board"])
        return "\n".join([*lines, self.call_text(name, case, board), shown]).strip()


EXERCISES: dict[str, Exercise] = {}


def exercise(
    kind: type[Exercise] = Exercise, *, cases: Cases, wrong: Sequence[Advice] = (), **settings: Any
) -> Callable[[Function], Function]:
    """Make the function below the right answer of an exercise that has its name."""

    def declare(right: Function) -> Function:
        declared = kind(right, cases, wrong, **settings)
        EXERCISES[declared.name] = declared
        return right

    return declare


@dataclass(frozen=True)
class Like:
    """Advice for a function that answers every case as this wrong program does."""

    name: str | None
    advice: str
    program: Function
    is_vague: bool = False

    def __call__(self, seen: "Evidence") -> Mistake | None:
        exercise = seen.examiner.exercise

        def agrees(trial: Trial) -> bool:
            answer = exercise.answer_of(self.program, trial.case)
            if Problem in (type(answer), type(trial.value)):
                return type(answer) is type(trial.value) and answer.flaw == trial.value.flaw
            return exercise.is_right(trial, answer)

        is_like = seen.always(agrees)
        return Mistake(self.name, self.advice, is_vague=self.is_vague) if is_like else None


@dataclass(frozen=True)
class Only:
    """Advice for a function whose failures all pass this test."""

    name: str | None
    advice: str
    test: Callable[[Trial], Any]
    is_vague: bool = False

    def __call__(self, seen: "Evidence") -> Mistake | None:
        fits = seen.all_failures(lambda trial: not trial.fault and self.test(trial))
        return Mistake(self.name, self.advice, is_vague=self.is_vague) if fits else None


@dataclass(frozen=True)
class Examiner:
    """Puts one case to a function, and has the answer judged."""

    guard: Guard
    clock: WorkClock
    exercise: Exercise
    function: Function
    seconds: float  # for one call
    writes: float = inf
    effort: float = 1  # less than 1 while sieving, when a smaller sample of chance will do

    def attempt(self, case: Case) -> Trial:
        return self.exercise.attempt(self, case)

    def call(self, case: Case) -> Trial:
        exercise, args = self.exercise, case.arguments()
        called = (exercise.observed, (self.function, *args)) if exercise.observe else None
        function, given = called or (self.function, args)
        value, printed, fault = self.guard.call(function, given, self.seconds, self.writes)
        trial = Trial(case, value if type(value) in PLAIN else _plain(value), printed, fault)
        if case.position and _differs(args[0], case):
            trial.changed_board = args[0]
        if fault:
            trial.problem = Problem(FAULT)
        elif trial.changed_board is not None and exercise.keeps_the_board:
            trial.problem = Problem(CHANGED_BOARD)
        elif type(value) is Problem:
            trial.problem = value
        elif not exercise.is_right(trial, case.expected):
            trial.problem = exercise.problem(trial)
        return trial


@dataclass
class Evidence:
    """All the trials of one check, and the means to make more."""

    examiner: Examiner
    trials: list[Trial]

    @cached_property
    def failures(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.problem]

    def all_failures(self, test: Callable[[Trial], Any]) -> bool:
        return all(map(test, self.failures))

    def always(self, test: Callable[[Trial], Any]) -> bool:
        """True if no call crashed, and the test holds for every trial, right or wrong."""
        return self.all_failures(lambda t: not t.fault and test(t)) and all(map(test, self.trials))

    def first_of(self, advice: Iterable[Advice]) -> Mistake | None:
        return next(filter(None, (each(self) for each in advice)), None)

    def where(self, test: Callable[[Trial], Any]) -> "Evidence":
        return Evidence(self.examiner, list(filter(test, self.trials)))


def _plain(value: Any) -> Any:
    """NumPy's arrays refuse `==` and `if`, which the judges use freely."""

    def from_numpy(item: Any) -> Any:
        is_numpy = type(item).__module__ == "numpy" and hasattr(item, "tolist")
        return item.tolist() if is_numpy else item

    return list(map(from_numpy, value)) if type(value) is list else from_numpy(value)


def _differs(board: Any, case: Case) -> bool:
    try:
        return bool(board != shared_board(case.position, case.cols))
    except ValueError:  # a row was replaced by a NumPy array
        return True
