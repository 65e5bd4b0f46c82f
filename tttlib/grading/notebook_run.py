"""Runs one notebook's cells in order. An exercise passes at one of its checks, or at the end.

A *step* is one top-level statement, or one check. The worker names each step before it starts it.
If the step ends the worker, the next worker runs the notebook again and leaves it out.
"""

import builtins
import contextlib
import gc
import inspect
import re
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import tttlib
from tttlib.checker.check import check, exercise_meant
from tttlib.checker.course import current
from tttlib.checker.examination import examine
from tttlib.checker.verdict import Status, Verdict
from tttlib.grading.results import NO_ATTEMPT, Grade, Result
from tttlib.grading.shell import GradingShell
from tttlib.learner_code.faults import fault_of
from tttlib.learner_code.inspection import Function, is_from_a_library, name_of, names_in
from tttlib.learner_code.source import name_as_written, outdated
from tttlib.learner_code.state import fingerprint, with_helpers
from tttlib.learner_code.unattended import Postponed

# Each check restarts the clock, so a loop around one must not be able to do that for ever.
CHECKS_IN_A_CELL = 10
Judge = Callable[[Function, str], Result]  # of a function, and the name of its exercise


class Step(NamedTuple):
    cell: int
    number: int
    exercise: str = ""  # empty for a statement


@dataclass
class Job:
    """One notebook or script to run."""

    folder: str  # where it lies, in the scratch copy of the learner's files
    cells: list[str]
    exercises: list[str]
    goes_on: bool = False  # after a pass, so that the last version that passes stands
    # The checks made so far, and the steps that ended a worker.
    known: dict[Step, Result] = field(default_factory=dict)
    crashes: set[Step] = field(default_factory=set)
    results: dict[str, Result] = field(default_factory=dict)  # by exercise


def run_notebooks(
    line: Connection, shell: GradingShell, jobs: list[Job], judge: Judge | None = None
) -> None:
    """Sends a step as it starts, a check's step with its result, and each job's results."""
    for job in jobs:
        run = _NotebookRun(job, shell, line, judge or _result_of)
        with shell.as_a_new_kernel(job.folder, run.may_run_statement):
            line.send((None, run.results()))


class _NotebookRun:
    def __init__(self, job: Job, shell: GradingShell, line: Connection, judge: Judge) -> None:
        self._job, self._shell, self._line, self._result_of = job, shell, line, judge
        self._cell = self._statement = 0
        self._checks_in_cell: Counter[str] = Counter()
        self._best: dict[str, Result] = {}
        self._checked_under_its_name: set[str] = set()
        self._judged: list[tuple[str, Any, Result]] = []
        self._last_own: dict[str, Function] = {}  # a later import does not undo the work
        self._troubles: dict[int, Result] = {}  # by cell

    def results(self) -> dict[str, Result]:
        tttlib.check = self._check  # type: ignore[assignment]
        for number, cell in enumerate(self._job.cells):
            # A later lesson may import the file that a cell writes.
            if self._open_exercises() or cell.lstrip().startswith("%%writefile"):
                self._start_cell(number)
                self._run(cell)
        self._start_cell(len(self._job.cells))
        for name in self._open_exercises():
            self._judge_at_the_end(name)
        return {name: self._best.get(name, Result(Grade.MISSING)) for name in self._job.exercises}

    def _tell(self, step: Step, found: Result | None = None) -> None:
        self._line.send((step, found))

    def _open_exercises(self) -> list[str]:
        passed = [name for name, result in self._best.items() if result.passed]
        return [name for name in self._job.exercises if name not in passed or self._job.goes_on]

    def _start_cell(self, number: int) -> None:
        self._cell, self._statement = number, 0
        self._checks_in_cell.clear()

    def _run(self, cell: str) -> None:
        if not self.may_run_statement():  # reading the cell is a step too
            return
        outcome = self._shell.run_cell(cell, store_history=True)  # type: ignore[no-untyped-call]
        if error := outcome.error_before_exec or outcome.error_in_exec:
            self._troubles[self._cell] = _trouble(error)
        for name in self._job.exercises:
            value = self._shell.user_ns.get(name)
            if callable(value) and not is_from_a_library(value):
                self._last_own[name] = value

    def may_run_statement(self) -> bool:
        self._statement += 1
        step = Step(self._cell, self._statement)
        if step in self._job.known:
            self._troubles[self._cell] = self._job.known[step]
            return False
        self._tell(step)
        return True

    def _check(
        self, function: Function, exercise: str | None = None, *, against: Function | None = None
    ) -> Verdict | Postponed:
        """Takes the place of `ttt.check`."""
        name = exercise or exercise_meant(function, name_as_written(sys._getframe(1)))
        is_theirs = callable(function) and not is_from_a_library(function)
        is_wanted = name in self._open_exercises() and self._checks_in_cell[name] < CHECKS_IN_A_CELL
        if not (is_theirs and is_wanted) or against is not None:
            return Postponed(lambda: check(function, exercise, against=against))
        result = self._judge(function, name)
        self._tell(Step(self._cell, self._statement))
        self._keep_the_better(name, result, name_of(function))
        return Verdict(Status.FAILED, result.status) if result.verdict is None else result.verdict

    def _keep_the_better(self, name: str, result: Result, function_name: str) -> None:
        """Of two equals the later stands, unless it is a challenge that uses the same check."""
        if function_name == name:
            self._checked_under_its_name.add(name)
        else:
            checked_as = f"This result is for `{function_name}`, which was checked as `{name}`."
            result = result._replace(sentences=[*result.sentences, checked_as])
        earlier = self._best.get(name, result)
        is_a_challenge = function_name != name and name in self._checked_under_its_name
        if is_a_challenge:
            self._best[name] = max(earlier, result, key=_worth)
        else:
            self._best[name] = max(result, earlier, key=_worth)

    def _judge_at_the_end(self, name: str) -> None:
        function = self._shell.user_ns.get(name)
        if is_from_a_library(function):
            function = self._last_own.get(name)
        found = [self._best[name]] if name in self._best else []
        if function is not None:
            last = self._judge(function, name)
            if self._job.goes_on and found and found[0].passed and not last.passed:
                note = f"An earlier version plays. The last one: {last.why}"
                found = [found[0]._replace(sentences=[note])]
            found.append(last)
        if all(result.status in NO_ATTEMPT for result in found):
            is_defined = function is not None and not outdated(function)
            found += self._lost_definitions(name, is_defined)
        if found:
            self._best[name] = max(found, key=_worth)

    def _judge(self, function: Function, name: str) -> Result:
        self._checks_in_cell[name] += 1
        step = Step(self._cell, self._checks_in_cell[name], name)
        state = fingerprint(function), outdated(function)
        for earlier_name, earlier_state, earlier_result in self._judged:
            if (earlier_name, earlier_state) == (name, state):
                return earlier_result
        if step in self._job.known:
            result = self._job.known[step]._replace(source=_source_of(function))
        else:
            self._tell(step)
            result = self._examined(function, name)
            self._tell(step, result)
        self._judged.append((name, state, result))
        return result

    def _examined(self, function: Function, name: str) -> Result:
        """A helper whose definition was lost counts as unwritten, and costs only its own mark."""
        names = self._shell.user_ns
        used = {each for user in with_helpers(function) for each in names_in(user, "LOAD_GLOBAL")}
        used -= set(dir(builtins))
        lost = {each for each in used if each not in names or outdated(names[each]) == each}
        stubs = lost.intersection(self._job.exercises) - {name}
        earlier = {each: names[each] for each in stubs if each in names}
        for each in stubs:
            exec(f"def {each}(*args, **options): pass", names)
        try:
            result = self._result_of(function, name)
        except Exception as error:  # the learner's own errors do not get past the checker
            result = Result(Grade.UNCHECKED, [f"The check itself failed, with `{error!r}`."])
        for each in stubs:
            names.pop(each, None)
        names.update(earlier)
        return self._with_its_cause(result, lost) if result.status == Grade.FAILED else result

    def _lost_definitions(self, name: str, is_defined: bool = False) -> list[Result]:
        """The troubles of the cells that should have defined it, the last one first."""
        lost = []
        for number, trouble in reversed(self._troubles.items()):
            cell = self._job.cells[number]
            if re.search(rf"(?m)^\s*def +{name}\b|^{name} *=", cell):
                if trouble.status == Grade.SYNTAX_ERROR or not is_defined:
                    lost.append(trouble._replace(source=cell.strip()))
        return lost

    def _with_its_cause(self, result: Result, lost: set[str]) -> Result:
        """A function is not to blame for what it needs and does not get."""
        for name in sorted(lost):
            for trouble in self._lost_definitions(name):
                sentences = [f"The cell that makes `{name}` did not finish.", *trouble.sentences]
                is_anothers_slip = name in self._job.exercises or result.is_credited
                if is_anothers_slip and result.verdict is not None:
                    # The verdict on the helper would be that on the stub in its place.
                    verdict = replace(result.verdict, cause=None, details=())
                    return result._replace(sentences=sentences, verdict=verdict)
                if trouble.status in (Grade.SYNTAX_ERROR, Grade.RAISED):
                    return Result(Grade.FAILED, sentences, source=result.source)
                return Result(trouble.status, sentences, source=result.source)
        if lost & self._shell.lacking or "ModuleNotFoundError" in repr(result.verdict):
            sentence = "It needs a module, or an `input()`, that the teacher's computer lacks."
            return Result(Grade.UNCHECKED, [sentence], source=result.source)
        return result


def _result_of(function: Function, exercise: str) -> Result:
    if callable(function):
        verdict = examine(function, current().exercises[exercise])
    else:
        verdict = check(function)  # which says that it is none
    # The checker's tables stay to the end. Searching them for garbage took a fifth of all the time.
    gc.freeze()
    if verdict.mistake in ("borrowed", "cell_failed"):
        return Result(Grade.NOT_ATTEMPTED, [verdict.fact], verdict, _source_of(function))
    return Result(Grade(verdict.status), [], verdict, _source_of(function))


def _source_of(function: Function) -> str:
    if callable(function) and not is_from_a_library(function):
        with contextlib.suppress(OSError, TypeError, ValueError, SyntaxError):
            return inspect.getsource(function).rstrip()
    return ""


def _trouble(error: BaseException) -> Result:
    if isinstance(error, SyntaxError):
        what = f"{error.msg}: {(error.text or '').strip()[:100]}"
        return Result(Grade.SYNTAX_ERROR, [f"Python cannot read it. `{what}`"])
    fault = fault_of(error)
    return Result(Grade.RAISED, [f"Its cell {fault.what}. {fault.where}".strip()])


def _worth(result: Result) -> tuple[bool, bool, bool]:
    """Of two results for one exercise, the one that is worth more stands."""
    return result.passed, result.is_credited, result.status not in NO_ATTEMPT
