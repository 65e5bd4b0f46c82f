"""An exercise is data: its right answer, its cases, a judge, wrong programs and points."""

import inspect
import io
import itertools
import sys
from collections import namedtuple
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tttlib.checker.boards import search_size
from tttlib.checker.trial import Case, Mistake, Objection, Problem, Trial
from tttlib.checker.values import is_same, packed, without_numpy
from tttlib.drawing.markup import brief
from tttlib.learner_code.guard import Guard
from tttlib.learner_code.inspection import Function, accepts

if TYPE_CHECKING:
    from tttlib.checker.examiner import Evidence, Examiner

MOST_CASES, SECONDS_FOR_ALL = 200_000, 60
Cases = Iterable[Any] | Callable[[], Iterable[Any]]
Advice = Callable[["Evidence"], Mistake | None]


@dataclass(frozen=True)
class Judge:
    """How a function is tried and judged. Most judges need only `accepts`."""

    # Is this answer as good as the right one? The answer is what the call returns. If the right
    # answer never returns anything, it is the arguments afterwards, or else what the call prints.
    accepts: Callable[[Any, Any], bool] = is_same
    # What is wrong with an answer that was not accepted.
    complain: Callable[[Trial], Problem] | None = None
    # For every exercise that it judges, before that exercise's own.
    advice: Sequence[Advice] = ()
    # For programs that list the good answers: makes such a program give one, as a learner's does.
    as_answer: Callable[[Function], Function] | None = None
    # `observe(function, *args)` makes the call, and gives the answer or a Problem that it has seen.
    observe: Function | None = None
    # The same for the exercise's own programs, if `observe` does not suit them.
    ask: Function | None = None
    # `code(name, *args)` repeats a call, if the cases have the parameters of `observe`.
    code: Callable[..., str] | None = None
    # Tries one case, if that takes more than one `examiner.call`.
    attempt: Callable[["Examiner", Case], Trial] | None = None
    # Once all answers are right: a Mistake in the method, which fails, or a remark.
    afterwards: Callable[["Examiner"], Mistake | str | None] | None = None
    # Picks the trial that teaches most, and adds to the advice.
    explain: Callable[["Evidence", Mistake], Mistake] | None = None
    is_guarded: bool = False  # then `accepts` has a time limit, which slows the check a little
    seeks_the_best: bool = False  # then a start value or a cut can be named as the cause
    enough_failures: int = MOST_CASES
    steps: int = 3000  # lines that one call may run while edits are tried. With 0, none are


EQUAL = Judge()


@dataclass(frozen=True)
class Like:
    """Advice for a function that answers every case as this wrong program does."""

    name: str | None
    advice: str
    program: Function
    is_vague: bool = False

    def __call__(self, seen: "Evidence") -> Mistake | None:
        is_like = seen.is_like(self.program)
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
class Pattern:
    """Advice from a function that looks at all the trials."""

    find: Advice

    def __call__(self, seen: "Evidence") -> Mistake | None:
        return self.find(seen)


class FaultyCheck(Exception):
    """The exercise is at fault, and not the function that is checked."""


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    right: Function
    cases: Cases
    judge: Judge = EQUAL
    wrong: Sequence[Advice] = ()
    points: float = 1
    scope: str = ""
    searches: bool = False
    borrows: Sequence[str] = ()
    may_borrow_some: bool = False
    file: str = ""  # the name of the one that declares it

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.right).parameters)

    @cached_property
    def returns(self) -> bool:
        return any(case.value is not None for case in self.all_cases)

    @cached_property
    def changes(self) -> list[str]:
        """The arguments that a function has to change. It has to leave the others as they are."""
        names: dict[str, None] = {}
        for case in self.all_cases:
            if case.left:
                names |= dict.fromkeys(case.changed_in(case.left))
        return list(names)

    @cached_property
    def prints(self) -> bool:
        has_printed = any(case.printed for case in self.all_cases)
        return has_printed and not (self.returns or self.changes)

    @property
    def what_was_tried(self) -> str:
        if self.scope:
            return self.scope
        if inspect.isfunction(self.cases) and (described := inspect.getdoc(self.cases)):
            return described
        count = len(self.all_cases)
        return "its one case" if count == 1 else f"all {count:,} cases"

    @property
    def all_cases(self) -> list[Case]:
        """The first that fails is the one that the learner sees."""
        if isinstance(self._cases_or_fault, Exception):
            raise self._cases_or_fault
        return self._cases_or_fault

    @cached_property
    def _cases_or_fault(self) -> list[Case] | Exception:
        def attempt() -> list[Case] | Exception:
            try:
                return self._answer_the_cases()
            except Exception as error:
                return error

        with Guard(seed=0) as guard:
            found, _, fault = guard.call(attempt, [], SECONDS_FOR_ALL)
        return FaultyCheck(f"Its right answer {fault.what}.") if fault else found

    def _answer_the_cases(self) -> list[Case]:
        given = self.cases() if callable(self.cases) else self.cases
        listed = list(itertools.islice(given, MOST_CASES + 1))
        if not 0 < len(listed) <= MOST_CASES:
            raise FaultyCheck(f"It needs from 1 to {MOST_CASES:,} cases.")
        for length, example in {len(_as_tuple(each)): each for each in listed}.items():
            if not (self.judge.code or isinstance(example, Case) or accepts(self.right, length)):
                raise FaultyCheck(
                    f"The case {brief(example)} does not fit the parameters "
                    f"({', '.join(self.parameters)}). A case is a tuple of all the arguments."
                )
        cases = [each if isinstance(each, Case) else self.case(*_as_tuple(each)) for each in listed]
        does_something = any(case.value is not None or case.printed or case.left for case in cases)
        if not (does_something or self.judge.observe or self.judge.attempt):
            raise FaultyCheck("Its right answer never returns, prints or changes anything.")
        return sorted(cases, key=lambda case: case.size)

    def case(self, *args: Any) -> Case:
        """These arguments, and what the right answer makes of them."""
        named = _named_tuple(self._names_in_a_case[: len(args)])._make(args)
        size = search_size(named) if self.searches else 0
        return self.answer_of(self.right, Case(named, None, "", None, size, packed(args)))

    @cached_property
    def _names_in_a_case(self) -> tuple[str, ...]:
        if self.judge.code and self.judge.observe:
            return tuple(inspect.signature(self.judge.observe).parameters)[1:]
        return tuple(self.parameters)

    def answer_of(self, program: Function, case: Case) -> Case:
        """What one of the exercise's own programs, right or wrong, does."""
        given, ask = case.arguments(), self.judge.ask or self.judge.observe
        stdout, printed = sys.stdout, io.StringIO()
        sys.stdout = printed  # `redirect_stdout` would take longer than most answers
        try:
            value = observed(ask, program, *given) if ask else program(*given)
        finally:
            sys.stdout = stdout
        left = case.left_in(given)
        return Case(
            case.args, without_numpy(value), printed.getvalue(), left, case.size, case.packed
        )

    def as_answer(self, program: Function) -> Function:
        """One of its own programs, as a learner would write it."""
        return self.judge.as_answer(program) if self.judge.as_answer else program

    def answer_in(self, call: Case | Trial) -> Any:
        if self.returns:
            return call.value
        if self.prints:  # spaces at the end of a line cannot be seen
            return "\n".join(line.rstrip() for line in call.printed.rstrip().splitlines())
        return call.left or call.args


def observed(observe: Function, function: Function, *args: Any) -> Any:
    try:
        return observe(function, *args)
    except Objection as objection:
        return objection.problem


def _as_tuple(case: Any) -> tuple[Any, ...]:
    return case if isinstance(case, tuple) else (case,)


@cache
def _named_tuple(names: tuple[str, ...]) -> Any:
    return namedtuple("Arguments", names, rename=True)


DECLARED: list[Exercise] = []  # a course takes its own out again


def exercise(
    judge: Judge | Callable[[Any, Any], bool] = EQUAL,
    *,
    cases: Cases,
    wrong: Sequence[Like | Only | Pattern | Function] = (),
    points: float = 1,
    scope: str | None = None,
    name: str = "",
    searches: bool = False,
    borrows: Sequence[str] = (),
    may_borrow_some: bool = False,
) -> Callable[[Function], Function]:
    """Make the function below the right answer of an exercise that has its name.

    A case is a tuple of arguments, or else the only argument. Each `wrong` program's docstring is
    the advice that it earns. `scope` follows "is right on"; by default it is the docstring of
    `cases`. A function that `searches` gets more time, and small positions first. It must not
    hand its work to the functions of `tttlib` in `borrows`, unless it `may_borrow_some`.
    """
    if not isinstance(points, int | float) or not 0 <= points < 1e6:
        raise ValueError(f"points must be a number, 0 or more, not {points!r}.")
    if callable(wrong):
        raise ValueError("wrong must be a list of programs, as in wrong=[my_program].")
    if not (isinstance(judge, Judge) or (callable(judge) and accepts(judge, 2))):
        raise ValueError(f"A judge is a function of (answer, right), and not {brief(judge)}.")
    file = Path(sys._getframe(1).f_code.co_filename).name

    def declare(right: Function) -> Function:
        declared = Exercise(
            name=name or right.__name__,
            right=right,
            cases=cases,
            judge=judge if isinstance(judge, Judge) else Judge(judge, is_guarded=True),
            wrong=list(map(_as_advice, wrong)),
            points=points,
            scope=scope or "",
            searches=searches,
            borrows=borrows,
            may_borrow_some=may_borrow_some,
            file=file,
        )
        DECLARED.append(declared)
        return right

    return declare


def _as_advice(wrong: Function) -> Advice:
    if isinstance(wrong, Like | Only | Pattern):
        return wrong
    if not (callable(wrong) and (advice := inspect.getdoc(wrong))):
        raise ValueError("A wrong program is a function whose docstring is the advice it earns.")
    return Like(None, advice, wrong)
